import { must, startCombat } from "../e2e/module";
import { inTurn, median, openTable, ratioRow } from "./kit";
import { campaignOf, worldOf } from "./worlds";

/** Adds up the time of the module's redraws, which run in timers with no delay. Nothing else on the page sets one. */
function timeRedraws() {
  CONFIG.Dice.randomUniform = () => 0.5;
  const later = window.setTimeout;
  const timed = (run) => () => {
    const start = performance.now();
    run();
    globalThis.drawing += performance.now() - start;
  };
  window.setTimeout = (run, delay, ...rest) => later(delay ? run : timed(run), delay, ...rest);
}

/** Times a call of the API on a page. The message is always the newest. */
const timeCall = (seat, name) =>
  seat.evaluate(async (name) => {
    const { api } = game.modules.get("fate-shards");
    const actor = game.actors.getName("Maren");
    const message = game.messages.contents.at(-1);
    const call = {
      use: () => api.use(actor, "reroll", { message }),
      undo: () => api.undo(globalThis.last.id),
      deal: () => api.startSession({ seats: [actor] }),
    }[name];
    globalThis.drawing = 0;
    const start = performance.now();
    globalThis.last = await call();
    if (!globalThis.last.ok) throw new Error(globalThis.last.reason);
    return performance.now() - start;
  }, name);

/** Every other roll is left as it is, so that there are trays to refresh. */
async function rollTwo({ table, player }) {
  await player.evaluate(async () => {
    const speaker = ChatMessage.getSpeaker({ actor: game.user.character });
    for (let i = 0; i < 2; i++) await new Roll("1d20 + 5").toMessage({ speaker });
  });
  await table.settle();
}

async function oneUse(world) {
  const { table, player } = world;
  await rollTwo(world);
  table.network.clearLog();
  const use = await timeCall(player, "use");
  await table.settle();
  const bytes = table.network.bytesSent.get(player.peer.tab);
  return { use, bytes, redraw: await player.evaluate(() => globalThis.drawing) };
}

/** What a GM does now and then. */
async function chores(world) {
  const { table, gm } = world;
  const whenQuiet = (time) => table.settle().then(time);
  const timeTab = (tab) =>
    gm.evaluate(async (tab) => {
      const start = performance.now();
      const pouch = foundry.applications.instances.get("fate-shards-pouch");
      const drawn = new Promise((resolve) => pouch.addEventListener("render", resolve, { once: true }));
      pouch.element.querySelector(`.tabs [data-tab="${tab}"]`).click();
      await drawn;
      document.body.getBoundingClientRect();
      return performance.now() - start;
    }, tab);
  const deal = await whenQuiet(() => timeCall(gm, "deal"));
  await must(gm, "adjust", "@Maren", { shards: { minor: 1 } });
  await rollTwo(world);
  await timeCall(gm, "use");
  const undo = await whenQuiet(() => timeCall(gm, "undo"));
  await gm.evaluate(() => game.modules.get("fate-shards").api.openPouch());
  await gm.locator("#fate-shards-pouch").waitFor();
  const ledger = await whenQuiet(() => timeTab("ledger"));
  const seats = await whenQuiet(() => timeTab("session"));
  await gm.evaluate(async () => void (await foundry.applications.instances.get("fate-shards-pouch").close()));
  return { deal, undo, ledger, seats };
}

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Compares a small, a usual and a large world, with no added latency. */
export async function scale(browser) {
  const worlds = [
    await worldOf(browser, 200, 100, 500),
    await worldOf(browser, 200, 1000, 500),
    await worldOf(browser, 2000, 10_000, 5000),
  ];
  for (const { player } of worlds) await player.evaluate(timeRedraws);
  const [small, usual, large] = await inTurn(worlds, 25, oneUse);
  const [usualChores, largeChores] = await inTurn(worlds.slice(1), 9, chores);
  for (const { table } of worlds) await table.close();
  const of = (key, lists, average = median) => lists.map((list) => average(list.map((result) => result[key])));
  const tenfold = (what, figures, unit?) => ratioRow(`${what}, in a world of 10× the size`, ...figures, 1.2, unit);
  const chore = (what, key) => tenfold(what, of(key, [largeChores, usualChores]));
  return [
    ratioRow("Refreshing the open trays, at 10,000 messages against 100", ...of("redraw", [large, small]), 1.1),
    tenfold("Time per use", of("use", [large, usual])),
    tenfold("Bytes per use", of("bytes", [large, usual], mean), "B"),
    chore("An undo", "undo"),
    chore("A deal, with the last session's recap", "deal"),
    chore("The pouch window's seats", "seats"),
    chore("The pouch window's ledger", "ledger"),
  ];
}

async function fightOf(browser, combatants) {
  const world = await worldOf(browser, 0, 0, 50);
  const names = await world.gm.evaluate(async (count) => {
    const foe = canvas.scene.tokens.getName("Foe 1").toObject();
    const tokens = Array.from({ length: count }, (_, i) => ({ ...foe, name: `Extra ${i + 1}` }));
    return (await canvas.scene.createEmbeddedDocuments("Token", tokens)).map(({ name }) => name);
  }, combatants - 1);
  await startCombat(world.table, world.gm, "Maren", ...names);
  await world.player.evaluate(timeRedraws);
  return world;
}

/** Times a reroll, with its lock, in a large combat and a small one. */
export async function combat(browser) {
  const fights = [await fightOf(browser, 60), await fightOf(browser, 6)];
  const times = await inTurn(fights, 21, async (world) => {
    const { use } = await oneUse(world);
    await must(world.gm, "undo", await world.player.evaluate(() => globalThis.last.id));
    return use;
  });
  for (const { table } of fights) await table.close();
  return [ratioRow("A use with 60 combatants, against 6", ...times.map(median), 1.1)];
}

/** Loads a player's page until it is ready and, with the module on, shows the hand. */
async function timeJoining({ table, player }) {
  await table.settle();
  await player.reload({ waitUntil: "domcontentloaded" });
  return player.evaluate(async () => {
    await practiceTable.started;
    while (game.modules.get("fate-shards")?.active && !document.querySelector(".fate-shards-hand"))
      await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  });
}

/** Both worlds have the same hundred rolls in chat, so that the page has to look each up in the ledger. */
async function compareJoining(browser, options = {}) {
  const common = { ...options, bulk: { messages: 100 } };
  const tables = [
    await openTable(browser, { ...common, seed: await campaignOf(browser, 5000) }),
    await openTable(browser, common),
  ];
  const worlds = [];
  for (const table of tables) worlds.push({ table, player: await table.join("Player 1") });
  const times = await inTurn(worlds, 9, timeJoining);
  for (const table of tables) await table.close();
  return times.map(median);
}

export async function join(browser) {
  const [on, off] = [await compareJoining(browser), await compareJoining(browser, { modules: [] })];
  return [
    ratioRow("Joining after 100 sessions and 5,000 uses, against none", ...on, 1.1),
    ratioRow("For comparison, the same two worlds with the module off", ...off),
  ];
}
