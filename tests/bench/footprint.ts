import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { must } from "../e2e/module";
import { openTable, playUses } from "./kit";

export function size() {
  const bytes = gzipSync(readFileSync(join(process.env.MODULE_DIR ?? "dist", "module.js"))).length;
  return [
    {
      what: "The whole script, gzipped",
      result: `${(bytes / 1000).toFixed(1)} kB`,
      target: "40 kB",
      met: bytes <= 40_000,
    },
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
  // Past the module's longest timer, so that nothing is still held for one.
  await gm.waitForTimeout(7000);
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

/** Weighs the GM's page and a player's before and after 1,000 uses. The first 100 only warm the code up. */
export async function memory(browser) {
  const table = await openTable(browser);
  const seats = [await table.join("Gamemaster"), await table.join("Player 1")];
  const [gm] = seats;
  await must(gm, "startSession");
  await playHundreds(gm, 1);
  const before = await weigh(table, gm, seats);
  await playHundreds(gm, 10);
  const after = await weigh(table, gm, seats);
  await table.close();
  const growth = (name) => Math.max(...after.map((metrics, i) => metrics[name] - before[i][name]));
  const [heap, listeners] = [growth("JSHeapUsedSize") / 1e6, growth("JSEventListeners")];
  const when = "after 1,000 uses and a cleared log";
  return [
    { what: `More heap ${when}`, result: `${heap.toFixed(2)} MB`, target: "under 1 MB", met: heap < 1 },
    { what: `More listeners ${when}`, result: String(listeners), target: "0", met: listeners <= 0 },
  ];
}
