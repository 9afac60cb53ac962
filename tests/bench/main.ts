import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/harness/browser";
import { clicks } from "./clicks";
import { memory, size } from "./footprint";
import type { Row } from "./kit";
import { log } from "./log";
import { scale } from "./scale";
import { writes } from "./writes";

const PARTS = { size, writes, log, scale, memory, clicks };
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const browser = await chromium.launch(launchOptions());
const rows: Row[] = [];
for (const [name, run] of Object.entries(PARTS)) {
  if (asked.length && !asked.includes(name)) continue;
  console.error(`Measuring ${name}…`);
  rows.push(...(await run(browser)));
}
console.log(`\nChromium ${browser.version()}, ${cpus().length} cores, ${process.arch}\n`);
console.log("| What | Result | Target | Met |\n| --- | --- | --- | --- |");
for (const { what, result, target = "", met } of rows) {
  console.log(`| ${what} | ${result} | ${target} | ${met === undefined ? "" : met ? "yes" : "**no**"} |`);
}
await browser.close();
