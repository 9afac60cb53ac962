/** Writes and bytes. Load on the machine changes neither. */
import { must, setHands, startCombat } from "../e2e/module";
import { isArchiving } from "../e2e/foundry/support";
import { shift } from "../e2e/ui/map/support";
import { kB, median, openTable, type Row } from "./kit";

const EXTRA_BYTES = 8000;

/** The writes of every client while something is done, and the most bytes that any client was sent. */
async function during(table, act) {
  await table.settle();
  table.network.clearLog();
  await act();
  await table.settle();
  return { writes: [...table.network.writes], bytes: Math.max(...table.network.bytesSent.values()) };
}

/** `expected` writes are the user's own doing, such as the message that they post. */
async function writesRow(table, what, limit, act, expected = 0): Promise<Row> {
  const { writes } = await during(table, act);
  const later = writes.filter(isArchiving).length;
  const count = writes.length - later - expected;
  const result = later ? `${count}, and ${later} to the journal that nobody waits for` : String(count);
  return { what, result, target: String(limit), met: count <= limit };
}

async function rollFor(player, label = "Skill") {
  await player.scriptDice(8);
  return player.act(label);
}

async function writes(browser) {
  const table = await openTable(browser, { users: [5, 6, 7, 8].map((n) => `Player ${n}`) });
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  const deal = () =>
    gm.evaluate(() =>
      game.modules.get("fate-shards").api.startSession({ seats: game.actors.filter((actor) => actor.hasPlayerOwner) }),
    );
  const reroll = async (what, limit) => {
    const message = await rollFor(player);
    return writesRow(table, what, limit, () => must(player, "use", "@Maren", "reroll", { message }));
  };
  const rows = [await writesRow(table, "Writes to deal to eight seats", 2, deal)];
  await must(gm, "setStock", { minor: 30 });
  await setHands(gm, { Maren: { minor: 2 } });
  const talk = () => player.chat("Hello").then(() => player.act("Save"));
  rows.push(await writesRow(table, "Writes added to a line of chat and a roll", 0, talk, 2));
  rows.push(await writesRow(table, "Writes added to a token's move", 0, () => shift(table, player, "Maren", 1), 1));
  rows.push(await reroll("Writes for a shard on a check", 2));
  await startCombat(table, gm, "Maren", "Foe 1");
  rows.push(await reroll("Writes for a shard on a check, in combat", 3));
  await table.close();
  return rows;
}

/** A session with four seats, in which Maren has shards to spare. */
async function evening(browser, options) {
  const table = await openTable(browser, options);
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await must(gm, "startSession", { seats: ["@Maren", "@Tobrin", "@Isolde", "@Quill"] });
  await must(gm, "setStock", { minor: 100 });
  await setHands(gm, { Maren: { minor: 60 }, gm: {} });
  const reroll = (message) => during(table, () => must(player, "use", "@Maren", "reroll", { message }));
  return { table, player, reroll };
}

/** Enough uses to fill a page of the ledger and begin the next. */
async function ordinaryChecks(browser) {
  const { table, player, reroll } = await evening(browser, {});
  const sent = [];
  for (let i = 0; i < 52; i++) {
    const message = await player.evaluate(async () => {
      practiceTable.scriptDice([8]);
      const speaker = ChatMessage.getSpeaker({ actor: game.user.character });
      return (await new Roll("1d20 + 5").toMessage({ speaker })).id;
    });
    const { writes, bytes } = await reroll(message);
    sent.push(bytes - writes.find(({ documentName }) => documentName === "ChatMessage").bytes);
  }
  await table.close();
  const worst = Math.max(...sent);
  return {
    what: "Bytes to each client for a use on a check, the rewritten card aside",
    result: `median ${kB(median(sent))}; worst ${kB(worst)}`,
    target: "8 kB",
    met: worst <= EXTRA_BYTES,
  };
}

async function twelveAttacks(browser) {
  function seed(world) {
    const { items } = world.Actor.find(({ name }) => name === "Maren");
    items.find(({ name }) => name === "Longsword").system.actions[0].attacks = Array(12).fill(5);
  }
  const { table, player, reroll } = await evening(browser, { system: "pf1", seed });
  // Each critical threat adds rolls to the card, so the dice are the same in every run, and evenly spread.
  await player.evaluate(() => {
    let chance = 0;
    CONFIG.Dice.randomUniform = () => (chance = (chance + 0.618) % 1);
  });
  const message = await player.act("Full attack");
  const card = Buffer.byteLength(JSON.stringify(table.world().ChatMessage.find(({ _id }) => _id === message)));
  const { bytes } = await reroll(message);
  await table.close();
  const what = "Bytes to each client for a reroll on a card of 12 attacks";
  return {
    what,
    result: `${kB(bytes)}, for a card of ${kB(card)}`,
    target: "the card and 8 kB",
    met: bytes <= card + EXTRA_BYTES,
  };
}

export const traffic = async (browser) => [
  ...(await writes(browser)),
  await ordinaryChecks(browser),
  await twelveAttacks(browser),
];
