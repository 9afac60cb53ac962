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
console.log(`Chromium ${browser.version()}, ${cpus().length} cores, ${process.arch}`);
for (const [name, run] of Object.entries(PARTS)) {
  if (asked.length && !asked.includes(name)) continue;
  console.log(`\n${name}`);
  const rows: Row[] = await run(browser);
  for (const { what, result, target, met } of rows) {
    console.log(`  ${what}: ${result}${target ? `; target ${target}, ${met ? "met" : "MISSED"}` : ""}`);
  }
}
await browser.close();
