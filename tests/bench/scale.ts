import { must } from "../e2e/module";
import { median, openTable, playUses, ratioRow } from "./kit";

/** A world with these many actors, messages and past uses, and a player who has just joined it. */
async function worldOf(browser, actors, messages, uses) {
  const table = await openTable(browser, { bulk: { actors, messages } });
  const first = await table.join("Gamemaster");
  await must(first, "startSession", { seats: ["@Maren"] });
  await playUses(first, uses, false);
  await table.leave(first);
  await table.join("Gamemaster");
  const player = await table.join("Player 1");
  await player.evaluate(() => {
    CONFIG.Dice.randomUniform = () => 0.5;
    // The module redraws in a timer with no delay, and nothing else on the page sets one.
    const later = window.setTimeout;
    globalThis.drawing = 0;
    window.setTimeout = (run, delay, ...rest) =>
      later(
        delay
          ? run
          : () => {
              const start = performance.now();
              run();
              globalThis.drawing += performance.now() - start;
            },
        delay,
        ...rest,
      );
  });
  return { table, player, times: [], redraws: [], bytes: [] };
}

async function oneUse(world) {
  const { table, player } = world;
  // Every other roll is left as it is, so that there are trays to refresh.
  await player.evaluate(async () => {
    const speaker = ChatMessage.getSpeaker({ actor: game.user.character });
    for (let i = 0; i < 2; i++) await new Roll("1d20 + 5").toMessage({ speaker });
  });
  await table.settle();
  table.network.clearLog();
  const time = await player.evaluate(async () => {
    const message = game.messages.contents.at(-1);
    globalThis.drawing = 0;
    const start = performance.now();
    const result = await game.modules.get("fate-shards").api.use(game.user.character, "reroll", { message });
    if (!result.ok) throw new Error(result.reason);
    return performance.now() - start;
  });
  await table.settle();
  world.times.push(time);
  world.redraws.push(await player.evaluate(() => globalThis.drawing));
  world.bytes.push([...table.network.writes, ...table.network.emits].reduce((sum, { bytes }) => sum + bytes, 0));
}

const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Plays the same uses in a small, a usual and a large world, turn about, with no added latency. */
export async function scale(browser) {
  const worlds = [
    await worldOf(browser, 200, 100, 500),
    await worldOf(browser, 200, 1000, 500),
    await worldOf(browser, 2000, 10_000, 5000),
  ];
  for (let round = 0; round < 72; round++) for (const world of worlds) await oneUse(world);
  for (const { table } of worlds) await table.close();
  const [small, usual, large] = worlds;
  const times = "with 10× the actors, messages and past uses";
  return [
    ratioRow(
      "Refreshing the open trays, at 10,000 messages against 100",
      median(large.redraws),
      median(small.redraws),
      1.1,
    ),
    ratioRow(`Time per use, ${times}`, median(large.times), median(usual.times), 1.2),
    ratioRow(`Bytes per use, ${times}`, mean(large.bytes), mean(usual.bytes), 1.2, "B"),
  ];
}
