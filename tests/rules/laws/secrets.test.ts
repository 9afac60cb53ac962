import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMANDS } from "./acts";
import { plans, play, runsOr } from "./histories";
import { secretsLaw } from "./secrets";

test("B5 B7 the law Secrets holds for every command", { timeout: 3_600_000 }, () => {
  const counts = {};
  fc.assert(
    fc.property(plans, (plan) => void play(plan, [secretsLaw], counts)),
    runsOr(300),
  );
  // Histories in which nothing much happened would prove nothing.
  const expected = [...Object.keys(COMMANDS), "on a blind roll"];
  expect(expected.filter((what) => !counts[`compared ${what}`])).toEqual([]);
});
