import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { must } from "../e2e/module";
import { kB, openTable, playUses } from "./kit";

/** The module's scripts that a player's page has fetched by the time it is ready, as paths inside the module. */
async function scriptsAtStart(browser, system): Promise<string[]> {
  const table = await openTable(browser, { system });
  const player = await table.join("Player 1");
  await table.settle();
  const urls = await player.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  await table.close();
  return urls.flatMap((url) => /modules\/fate-shards\/(.*\.js)$/.exec(url)?.[1] ?? []);
}

/** Weighs them in the game system where they are largest. */
export async function size(browser) {
  const dir = process.env.MODULE_DIR ?? "dist";
  const gzipped = (paths: string[]) =>
    paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(dir, path))).length, 0);
  let atStart = 0;
  for (const system of ["pf2e", "pf1", "dnd5e"])
    atStart = Math.max(atStart, gzipped(await scriptsAtStart(browser, system)));
  const all = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
  return [
    {
      what: "The script that a player loads at start, gzipped",
      result: kB(atStart),
      target: "100 kB",
      met: atStart > 0 && atStart <= 100_000,
    },
    { what: "Every script, with the parts loaded on demand, gzipped", result: kB(gzipped(all)) },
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
