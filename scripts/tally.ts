import type { JSONReport } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/reporters";

export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

export const NOTHING: Tally = { passed: 0, failed: 0, skipped: 0 };

/** A file that fails to load, or whose hook throws, has no failed test to its name, so it counts as one. */
export function tallyVitest({ testResults }: JsonTestResults): Tally {
  const tests = testResults.flatMap((file) => file.assertionResults);
  const passed = tests.filter(({ status }) => status === "passed").length;
  const failed = tests.filter(({ status }) => status === "failed").length;
  const broken = testResults.filter(
    (file) => file.status === "failed" && !file.assertionResults.some(({ status }) => status === "failed"),
  );
  return { passed, failed: failed + broken.length, skipped: tests.length - passed - failed };
}

/** A test that passes only when retried counts as failed, and so does each error outside a test. */
export function tallyPlaywright({ stats, errors }: JSONReport): Tally {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky + errors.length, skipped: stats.skipped };
}

/** A runner that crashed, or left no report, has failed whatever it had counted by then. */
export function withExit(tally: Tally | undefined, status: number | null): Tally {
  if (tally && status === 0) return tally;
  return { ...NOTHING, ...tally, failed: Math.max(1, tally?.failed ?? 0) };
}

export const add = (a: Tally, b: Tally): Tally => ({
  passed: a.passed + b.passed,
  failed: a.failed + b.failed,
  skipped: a.skipped + b.skipped,
});

export const summary = ({ passed, failed, skipped }: Tally): string =>
  `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`;
