import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/harness/browser";
import { clicks, gmClicks, uplink } from "./clicks";
import { memory, size } from "./footprint";
import type { Row } from "./kit";
import { log } from "./log";
import { combat, join, scale } from "./scale";
import { traffic } from "./traffic";

const PARTS = { size, traffic, uplink, clicks, gm: gmClicks, log, combat, join, scale, memory };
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
    const rows: Row[] = await run(browser);
    for (const row of rows) console.log(lineOf(part, row));
    if (rows.some(({ target, met }) => target && !met)) process.exitCode = 1;
    console.error(`(${part} took ${Math.round((Date.now() - start) / 1000)} s)`);
  }
} finally {
  await browser.close();
}
