import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/harness/browser";
import { distant, gm, player } from "./clicks";
import { memory, size } from "./footprint";
import { join } from "./join";
import type { Row } from "./kit";
import { log } from "./log";
import { scale } from "./scale";
import { traffic } from "./traffic";

const PARTS = { size, traffic, gm, player, distant, log, scale, join, memory };
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const lineOf = (part: string, { what, result, target = "", met }: Row) =>
  `| \`${part}\` | ${what} | ${result} | ${target} | ${target ? (met ? "yes" : "**no**") : ""} |`;

// The report goes to standard output, as the table of docs/performance.md. Progress goes to standard error.
const browser = await chromium.launch(launchOptions());
console.log(`One run of headless Chromium ${browser.version()} on ${cpus().length} ${process.arch} cores.\n`);
console.log("| Part | What | Result | Target | Met |\n| --- | --- | --- | --- | --- |");
try {
  for (const [part, run] of Object.entries(PARTS).filter(([name]) => !asked.length || asked.includes(name))) {
    const start = Date.now();
    // A part that breaks fails the run, but does not cost the figures of the others.
    const rows: Row[] = await (async () => run(browser))().catch((error) => {
      console.error(error);
      return [{ what: "This part broke", result: String(error).split("\n")[0], target: "runs", met: false }];
    });
    for (const row of rows) console.log(lineOf(part, row));
    if (rows.some(({ target, met }) => target && !met)) process.exitCode = 1;
    console.error(`(${part} took ${Math.round((Date.now() - start) / 1000)} s)`);
  }
} finally {
  await browser.close();
}
// A part that broke has left its table open.
process.exit();
