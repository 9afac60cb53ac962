import { readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { summary, tallyPlaywright, tallyVitest, withExit } from "../../scripts/tally";
import { node, scratchFolders, writeTree } from "./support";

const scratch = scratchFolders();

/** Runs a real test runner on a tiny project, so that a change in its report format shows here. */
function report(files: Record<string, string>, args: string[]) {
  const cwd = writeTree(scratch(), files);
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  node(args, { cwd, env: { PLAYWRIGHT_JSON_OUTPUT_FILE: join(cwd, "report.json") } });
  return JSON.parse(readFileSync(join(cwd, "report.json"), "utf8"));
}

const suite = (runner: string) => `import { test } from "${runner}";
  test("passes", () => {});
  test("passes too", () => {});
  test("fails", () => { throw new Error("no"); });
  test.skip("is skipped", () => {});`;
const BROKEN = 'import "./missing.js";';

test("a Vitest file that fails to load is a failure", () => {
  const args = ["node_modules/vitest/vitest.mjs", "run", "--no-cache", "--reporter=json", "--outputFile=report.json"];
  const tally = tallyVitest(report({ "a.test.js": suite("vitest"), "b.test.js": BROKEN }, args));
  expect(summary(tally)).toBe("2 passed, 2 failed, 1 skipped");
});

test.each([
  ["a run", {}, [], "2 passed, 1 failed, 1 skipped"],
  ["a listing", {}, ["--list"], "0 passed, 0 failed, 4 skipped"],
  ["a file that fails to load", { "b.spec.js": BROKEN }, [], "0 passed, 1 failed"],
])("Playwright's count of %s", (_, files, flags, line) => {
  const args = ["node_modules/@playwright/test/cli.js", "test", "--reporter=json", ...flags];
  expect(summary(tallyPlaywright(report({ "a.spec.js": suite("@playwright/test"), ...files }, args)))).toBe(line);
});

test.each([
  [{ passed: 3, failed: 0, skipped: 0 }, 0, "3 passed, 0 failed"],
  [{ passed: 3, failed: 2, skipped: 0 }, 1, "3 passed, 2 failed"],
  [{ passed: 3, failed: 0, skipped: 0 }, 1, "3 passed, 1 failed"],
  [undefined, null, "0 passed, 1 failed"],
  [undefined, 0, "0 passed, 1 failed"],
])("%j with exit status %j is %s", (tally, status, line) => {
  expect(summary(withExit(tally, status))).toBe(line);
});
