/** From a click to every screen, as a multiple of one bare update of a message. */
import { api, markVillain, must, setHands, startCombat } from "../e2e/module";
import { openTable, type Row } from "./kit";
import { bareUpdate, clickOn, repeated, timed } from "./stopwatch";

const SYSTEMS = ["generic", "pf2e"];
const SIX_CLIENTS = ["Gamemaster", ...[1, 2, 3, 4, 5].map((n) => `Player ${n}`)];
/** Bits a second, which all that the server sends must share. */
const HOME_UPLINK = 5_000_000;

/** A session in which Maren and the GM can pay for anything. `network` holds while something is timed. */
async function openEvening(browser, system, users, network) {
  const table = await openTable(browser, { system, users: ["Player 5"] });
  const seats = [];
  for (const user of users) seats.push(await table.join(user));
  const [gm, player] = seats;
  await must(gm, "startSession");
  const others = ["Tobrin", "Isolde", "Quill", "Oswin"].slice(0, users.length - 2);
  const hands = Object.fromEntries(others.map((name) => [name, { minor: 2 }]));
  await setHands(gm, { ...hands, gm: { minor: 2 }, Maren: { minor: 2, moderate: 2, major: 2 } });
  await must(gm, "adjust", "@Maren", { heroPoints: 3 });
  await markVillain(gm, "Foe 1");
  await gm.selectToken("Foe 1");
  await player.selectToken("Maren");
  return { table, seats, gm, player, system, bare: await player.act("Skill"), ...network };
}

async function rollSave(seat) {
  await seat.scriptDice(8);
  return seat.act("Save");
}

async function killMaren({ table, gm, player }) {
  await player.getByLabel("Amount of damage").fill("99");
  // The offer after a fall may cover the table's button.
  await player.locator('#table-actions [data-action="applyDamage"]').dispatchEvent("click");
  await table.settle();
  await gm.evaluate(() => game.actors.getName("Maren").toggleStatusEffect("dead", { active: true }).then(Boolean));
  await table.settle();
}

/** The usable button of an effect, under a message or else anywhere. What is folded under the message is unfolded. */
async function buttonFor({ table, system }, seat, effect, message) {
  const surface = message ? seat.card(message) : seat.locator("body");
  const button = surface.locator(`button[data-effect="${effect}"]:not([aria-disabled])`).first();
  const folded = surface.locator('.fate-shards button[aria-expanded="false"]').first();
  if (message && !(await button.count()) && (await folded.count())) {
    await folded.evaluate((element) => element.click());
    await table.settle();
  }
  if (!(await button.count())) throw new Error(`No button offers ${effect} in ${system}`);
  return button;
}

/** Clicks an effect and has the GM take it back again, several times. Gives each sight as a multiple of the baseline. */
async function timeEffect(evening, { seat = evening.player, effect, message, rounds }) {
  const { table, gm, system } = evening;
  const ratios = await repeated(rounds, async () => {
    const baseline = await bareUpdate(evening);
    const { length } = await api(gm, "ledger");
    const times = await timed(evening, message, await clickOn(await buttonFor(evening, seat, effect, message)));
    const line = (await api(gm, "ledger"))[length];
    if (!line) throw new Error(`${effect} was refused in ${system}: ${(await seat.notices()).at(-1)?.message}`);
    await must(gm, "undo", line.id);
    await table.settle();
    return Object.fromEntries(Object.entries(times).map(([sight, time]) => [sight, time / baseline]));
  });
  return { ...ratios, name: `${effect} in ${system}` };
}

/** The worst of several results. */
function worstRow(what, results, sight, limit?): Row {
  const unseen = results.find((result) => Number.isNaN(result[sight]));
  if (unseen) throw new Error(`${unseen.name} never showed "${sight}" on every page`);
  const [worst] = results.toSorted((a, b) => b[sight] - a[sight]);
  const result = `${worst[sight].toFixed(2)}×${results.length > 1 ? ` (${worst.name})` : ""}`;
  return { what, result, ...(limit && { target: `${limit}×`, met: worst[sight] <= limit }) };
}

/** Pathfinder 2e's own reroll with a Hero Point, as the practice table imitates it. */
function timeSystemReroll(evening) {
  const { gm, player } = evening;
  const reroll = (id) => {
    const start = performance.timeOrigin + performance.now();
    void game.pf2e.Check.rerollFromMessage(game.messages.get(id), { resource: "hero-points" });
    return start;
  };
  return repeated(3, async () => {
    await gm.evaluate(() =>
      game.actors.getName("Maren").update({ "system.resources.heroPoints.value": 1 }).then(Boolean),
    );
    const baseline = await bareUpdate(evening);
    const message = await rollSave(player);
    const { written } = await timed(evening, undefined, () => player.evaluate(reroll, message));
    return { written: written / baseline };
  });
}

/** Plays a fight of six clients on a home uplink in each system, and gathers what `play` gives. */
async function inEachFight(browser, latency, play) {
  const results = [];
  for (const system of SYSTEMS) {
    const evening = await openEvening(browser, system, SIX_CLIENTS, { latency, uplink: HOME_UPLINK });
    await startCombat(evening.table, evening.gm, "Foe 1", "Maren");
    results.push(await play(evening));
    await evening.table.close();
  }
  return results;
}

/** A shard and then a hero point, each on a roll of its own. */
async function timeUsesOnRolls(evening, rounds) {
  const results = [];
  for (const effect of ["reroll", "bonusAfter"])
    results.push(await timeEffect(evening, { effect, message: await rollSave(evening.player), rounds }));
  return results;
}

/** A player's click, at 50 ms each way. */
export async function player(browser) {
  const fights = await inEachFight(browser, 50, async (evening) => ({
    uses: await timeUsesOnRolls(evening, 7),
    own: evening.system === "pf2e" ? [await timeSystemReroll(evening)] : [],
  }));
  const [uses, own] = [fights.flatMap(({ uses }) => uses), fights.flatMap(({ own }) => own)];
  return [
    worstRow("A player's click, to the new die, on the shared uplink", uses, "die", 2.2),
    worstRow("For comparison, pf2e's own reroll", own, "written"),
  ];
}

/** What takes three trips, at a delay that makes the trips count for more than the drawing. */
export async function distant(browser) {
  const fights = await inEachFight(browser, 250, async (evening) => {
    const uses = await timeUsesOnRolls(evening, 3);
    await killMaren(evening);
    return { uses, rescue: await timeEffect(evening, { effect: "cheatDeath", rounds: 3 }) };
  });
  const [uses, rescues] = [fights.flatMap(({ uses }) => uses), fights.map(({ rescue }) => rescue)];
  return [
    worstRow("Card, point and lock in place, at 250 ms each way", uses, "all", 3.2),
    worstRow("Cheat Death to its card, at 250 ms each way", rescues, "card", 3.4),
  ];
}

/** The GM's own clicks, with three pages at 50 ms each way. */
export async function gm(browser) {
  const evening = await openEvening(browser, "generic", SIX_CLIENTS.slice(0, 3), { latency: 50 });
  const { gm, player } = evening;
  const click = await timeEffect(evening, { seat: gm, effect: "reroll", message: await rollSave(gm), rounds: 15 });
  const message = await rollSave(player);
  const undo = await repeated(15, async () => {
    await must(player, "use", "@Maren", "reroll", { message });
    // After the use, so that its banner is on the screen for both.
    const baseline = await bareUpdate(evening);
    const { card } = await timed(evening, message, await clickOn(gm.card(message).locator('[data-action="undo"]')));
    return { card: card / baseline };
  });
  await evening.table.close();
  return [
    worstRow("The GM's own click, to the new die on every screen", [{ ...click, name: "reroll" }], "die", 1.2),
    worstRow("The GM's Undo, to the restored roll", [{ ...undo, name: "undo" }], "card", 2.2),
  ];
}
