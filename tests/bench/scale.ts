import { must } from "../e2e/module";
import { gmSide } from "./gm-side";
import { inTurn, median, ratioRow } from "./kit";
import { worldOf } from "./worlds";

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
  return { use, bytes };
}

/** What a GM does now and then. */
async function chores(world) {
  const { table, gm } = world;
  const whenQuiet = (time) => table.settle().then(time);
  const deal = await whenQuiet(() => timeCall(gm, "deal"));
  await must(gm, "adjust", "@Maren", { shards: { minor: 1 } });
  await rollTwo(world);
  await timeCall(gm, "use");
  const undo = await whenQuiet(() => timeCall(gm, "undo"));
  return { deal, undo };
}

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Compares a usual and a large world, with no added latency but for the GM's side. */
export async function scale(browser) {
  const worlds = [await worldOf(browser, 200, 1000, 500), await worldOf(browser, 2000, 10_000, 5000)];
  for (const { player } of worlds) await player.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0.5));
  // One of these short timings can be three times the next, so a median needs many.
  const [usual, large] = await inTurn(worlds, 75, oneUse);
  const [usualChores, largeChores] = await inTurn(worlds, 121, chores);
  const clicks = await gmSide(worlds);
  for (const { table } of worlds) await table.close();
  const of = (key, lists, average = median) => lists.map((list) => average(list.map((result) => result[key])));
  const tenfold = (what, figures, unit?) => ratioRow(`${what}, in a world of 10× the size`, ...figures, 1.2, unit);
  const chore = (what, key) => tenfold(what, of(key, [largeChores, usualChores]));
  return [
    tenfold("Time per use", of("use", [large, usual])),
    tenfold("Bytes per use", of("bytes", [large, usual], mean), "B"),
    chore("An undo", "undo"),
    chore("A deal, with the last session's recap", "deal"),
    ...clicks,
  ];
}
