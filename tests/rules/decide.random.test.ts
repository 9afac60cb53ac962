import fc from "fast-check";
import { expect, test } from "vitest";
import { EFFECT_IDS } from "../../src/rules/model/effect-ids";
import { ENTRY_TYPES } from "../../src/rules/model/entry";
import { evenings } from "./evening";

test("S10 B8 random evenings keep every count in range, honour every offer, and can be undone", () => {
  const counts = {};
  fc.assert(evenings(counts), { seed: 1, numRuns: 60 });
  // Evenings in which nothing much happened would prove nothing.
  const everything = [
    ...EFFECT_IDS,
    ...ENTRY_TYPES.filter((type) => !["use", "strip", "import", "restore"].includes(type)),
  ];
  expect(everything.filter((kind) => !counts[`accepted ${kind}`])).toEqual([]);
  expect(counts.restored).toBeGreaterThan(100);
}, 120_000);
