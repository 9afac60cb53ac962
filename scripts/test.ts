// Runs the unit tests and then the browser tests, and closes with one count of both.
// Browser tests tagged `@long` are left out. With `--long`, only those run, after the laws on 100,000 histories each.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { JSONReport } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/reporters";
import { findChromium } from "../tests/e2e/harness/browser.ts";
import { withScratch } from "./scratch.ts";
import { add, NOTHING, summary, type Tally, tallyPlaywright, tallyVitest, withExit } from "./tally.ts";

const VITEST = "node_modules/vitest/vitest.mjs";
const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

const NO_BROWSER = `No browser was found, so the browser tests did not run. To get one, run
  npx playwright install chromium
or install Chromium with your package manager, or set CHROME_PATH to a Chrome or Chromium that you have.`;

/** Runs a test runner that writes a JSON report to the file it is given, and counts what the report says. */
function run(args: (report: string) => string[], count: (report: unknown) => Tally): Promise<Tally> {
  return withScratch((folder) => {
    const report = join(folder, "report.json");
    const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
    const { status } = spawnSync(process.execPath, args(report), { stdio: "inherit", env });
    return withExit(existsSync(report) ? count(JSON.parse(readFileSync(report, "utf8"))) : undefined, status);
  });
}

const { values } = parseArgs({ options: { "require-browser": { type: "boolean" }, long: { type: "boolean" } } });
// The laws are the test files that have that word in their path. Each reads its number of histories from LAW_RUNS.
const unitFiles = values.long ? ["laws"] : [];
if (values.long) process.env.LAW_RUNS ??= "100000";
const hasBrowser = findChromium() !== undefined;

const runUnitTests = (): Promise<Tally> =>
  run(
    (report) => [VITEST, "run", ...unitFiles, "--reporter=default", "--reporter=json", `--outputFile.json=${report}`],
    (report) => tallyVitest(report as JsonTestResults),
  );

function runBrowserTests(): Promise<Tally> {
  const selection = values.long ? "--grep=@long" : "--grep-invert=@long";
  // Listing loads every file without a browser, and reports each test as skipped.
  const mode = hasBrowser ? ["--reporter=list,json"] : ["--list", "--reporter=json"];
  return run(
    () => [PLAYWRIGHT, "test", selection, ...mode],
    (report) => tallyPlaywright(report as JSONReport),
  );
}

const unit = await runUnitTests();
const browser = await runBrowserTests();

if (!hasBrowser) console.log(`\n${NO_BROWSER}`);
const missing = { ...NOTHING, failed: !hasBrowser && values["require-browser"] ? 1 : 0 };
const total = [unit, browser, missing].reduce(add);
console.log(`\n${summary(total)}`);
process.exitCode = total.failed ? 1 : 0;
