import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { must } from "../e2e/module";
import { kB, openTable, playUses } from "./kit";

/** The entry script and the part that it imports at once. A GM's windows are other parts, loaded on demand. */
export function size() {
  const dir = process.env.MODULE_DIR ?? "dist";
  const parts = readdirSync(join(dir, "parts")).filter((name) => name.endsWith(".js"));
  const gzipped = (...paths: string[]) =>
    paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dir, path))).length, 0);
  const partsThat = (atStart: boolean) =>
    parts.filter((name) => name.startsWith("start-") === atStart).map((name) => join("parts", name));
  const atStart = gzipped("module.js", ...partsThat(true));
  return [
    {
      what: "The script that a player loads at start, gzipped",
      result: kB(atStart),
      target: "100 kB",
      met: atStart <= 100_000,
    },
    { what: "The parts loaded on demand, gzipped", result: kB(gzipped(...partsThat(false))) },
  ];
}

/** Clears the log after every hundred uses, which is as many messages as Foundry keeps drawn. */
async function playHundreds(gm, hundreds) {
  for (let i = 0; i < hundreds; i++) {
    await playUses(gm, 100);
    await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)));
  }
}

async function weigh(table, gm, seats) {
  await table.settle();
  for (const seat of seats)
    await seat.locator(".fate-shards-dismiss").evaluateAll((all) => all.forEach((one) => one.click()));
  // Past the timers that hold on to a message's element.
  await gm.waitForTimeout(3500);
  return Promise.all(
    seats.map(async (seat) => {
      const devtools = await seat.context().newCDPSession(seat);
      await devtools.send("Performance.enable");
      for (let i = 0; i < 3; i++) await devtools.send("HeapProfiler.collectGarbage");
      const { metrics } = await devtools.send("Performance.getMetrics");
      return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    }),
  );
}

/** Weighs the GM's page and a player's before and after 300 uses. The first 100 only warm the code up. */
export async function memory(browser) {
  const table = await openTable(browser);
  const seats = [await table.join("Gamemaster"), await table.join("Player 1")];
  const [gm] = seats;
  await must(gm, "startSession");
  await playHundreds(gm, 1);
  const before = await weigh(table, gm, seats);
  await playHundreds(gm, 3);
  const after = await weigh(table, gm, seats);
  await table.close();
  const growth = (name) => Math.max(...after.map((metrics, i) => metrics[name] - before[i][name]));
  const [heap, listeners] = [growth("JSHeapUsedSize") / 1e6, growth("JSEventListeners")];
  const when = "after 300 uses and a cleared log";
  return [
    { what: `More heap ${when}`, result: `${heap.toFixed(2)} MB` },
    { what: `More listeners ${when}`, result: String(listeners), target: "0", met: listeners <= 0 },
  ];
}
