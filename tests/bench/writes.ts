import { must, setHands, startCombat } from "../e2e/module";
import { openTable } from "./kit";

/** Counts the writes of a deal, a use, and messages that are none of the module's business. */
export async function writes(browser) {
  const table = await openTable(browser, { users: [5, 6, 7, 8].map((n) => `Player ${n}`) });
  const gm = await table.join("Gamemaster");
  const player = await table.join("Player 1");
  await gm.getByText("Which house rules").waitFor();
  const rows = [];
  const count = async (what, limit, act) => {
    await table.settle();
    table.network.clearLog();
    await act();
    await table.settle();
    const { length } = table.network.writes.filter(({ user }) => user === "Gamemaster");
    rows.push({ what, result: String(length), target: String(limit), met: length <= limit });
  };
  const reroll = async (what, limit) => {
    await player.scriptDice(8);
    const message = await player.act("Skill");
    await count(what, limit, () => must(player, "use", "@Maren", "reroll", { message }));
  };
  await count("Writes to deal to eight seats", 2, () =>
    gm.evaluate(() =>
      game.modules.get("fate-shards").api.startSession({ seats: game.actors.filter((a) => a.hasPlayerOwner) }),
    ),
  );
  await must(gm, "setStock", { minor: 30 });
  await setHands(gm, { Maren: { minor: 2 } });
  await count("Writes for a line of chat and a roll", 0, () => player.chat("Hello").then(() => player.act("Save")));
  await reroll("Writes for a shard on a check", 2);
  await startCombat(table, gm, "Maren", "Foe 1");
  await reroll("Writes for a shard on a check, in combat", 3);
  await table.close();
  return rows;
}
