import fc from "fast-check";
import { expect, test } from "vitest";
import { Command } from "../../../src/rules/decide";
import { EFFECT_IDS } from "../../../src/rules/model/effect-ids";
import { COMMANDS } from "./acts";
import { plans, play, runsOr } from "./histories";
import { CYCLE_NAMES, nothingFromNothingLaw } from "./nothing-from-nothing";
import { readyLaw } from "./ready";
import { undoLaw } from "./undo";

const TYPES = Command.options.map(({ entries }) => entries.type.literal);

test("every command takes part in the histories", () => {
  expect(Object.keys(COMMANDS).sort()).toEqual(TYPES.toSorted());
});

test("B8 S10 H2 B3 the laws Undo, Nothing from nothing and Ready means ready hold", { timeout: 3_600_000 }, () => {
  const counts = {};
  const laws = [undoLaw, readyLaw, nothingFromNothingLaw];
  const holds = fc.property(plans, (plan) => void play(plan, laws, counts));
  const runs = runsOr(500);
  fc.assert(holds, runs);
  if (process.env.LAW_RUNS) console.log(counts);

  // Histories in which nothing much happened would prove nothing, so more are played until all has happened.
  const checks = [
    "undo refused",
    "undo that took more along",
    "ready effects fired",
    "armed effects that could not fire",
  ];
  const expected = [...TYPES, ...EFFECT_IDS, "import", ...checks, ...CYCLE_NAMES];
  const missing = () => expected.filter((key) => !counts[key]);
  for (let more = 1; more <= 50 && missing().length; more++) fc.assert(holds, { numRuns: 100, seed: runs.seed + more });
  expect(missing()).toEqual([]);
});
