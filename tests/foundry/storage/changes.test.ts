import fc from "fast-check";
import { expect, it } from "vitest";
import { changesBetween, withChanges } from "../../../src/foundry/storage/changes";
import { stored } from "../../rules/game";

it("the changes between any two pieces of data turn the one into the other", () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, null, "a"),
      fc.array(tie("any"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b.c"), tie("any")),
    ),
  })).any;
  fc.assert(
    fc.property(value, value, (a, b) => {
      const [from, to] = stored([{ a }, { a: b }]);
      expect(withChanges(from, stored(changesBetween(from, to)))).toEqual(to);
      expect(from).toEqual(stored({ a }));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("a change inside a list names only that field", () => {
  const hands = (minor: number) => ({ hands: [{ minor: 1 }, { minor, major: 2 }] });
  expect(changesBetween(hands(2), hands(3))).toEqual([[["hands", "1", "minor"], 3]]);
});
