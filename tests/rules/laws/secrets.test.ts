import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMANDS } from "./acts";
import { plans, play, runsOr } from "./histories";
import { secretsLaw } from "./secrets";

/** Each step is decided four times over, so the long run stops sooner than that of the other laws. */
const MOST_RUNS = 10_000;

test("B5 B7 the law Secrets holds for every command", { timeout: 3_600_000 }, () => {
  const counts = {};
  const { numRuns, seed } = runsOr(250);
  fc.assert(
    fc.property(plans, (plan) => void play(plan, [secretsLaw], counts)),
    { numRuns: Math.min(numRuns, MOST_RUNS), seed },
  );
  // Histories in which nothing much happened would prove nothing. Only a long run is sure to meet the rarest commands.
  const missed = Object.keys(COMMANDS).filter((type) => !counts[`compared ${type}`]);
  expect(missed.length, missed.join()).toBeLessThanOrEqual(numRuns < 2000 ? 5 : 0);
  expect(counts["compared on a blind roll"]).toBeGreaterThan(0);
});
