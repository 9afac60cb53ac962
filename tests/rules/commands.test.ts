import * as v from "valibot";
import { expect, test } from "vitest";
import { Command } from "../../src/rules/decide";
import { explain } from "../../src/rules/model/fields";

const use = (more) => ({ type: "use", actor: "ann", effect: "reroll", ...more });
const adjust = (more) => ({ type: "adjust", changes: [{ holder: "ann", ...more }] });

test.each([
  ["narration", (n) => use({ narration: "x".repeat(n) }), 500],
  ["actor", (n) => use({ actor: "x".repeat(n) }), 200],
  ["roll", (roll) => use({ roll }), 1000],
  ["seats", (n) => ({ type: "startSession", seats: Array(n).fill("ann") }), 100],
  ["stock.minor", (minor) => ({ type: "setStock", stock: { minor } }), 10_000],
  ["changes.0.heroPoints", (heroPoints) => adjust({ heroPoints }), 10],
  ["changes.0.mythicTier", (mythicTier) => adjust({ mythicTier }), 10],
  ["changes.0.mythicBurned", (mythicBurned) => adjust({ mythicBurned }), 22],
])("%s is accepted up to its limit, and named past it", (field, command, limit) => {
  expect(v.is(Command, command(limit))).toBe(true);
  expect(explain(v.safeParse(Command, command(limit + 1)).issues)).toMatch(`${field}: Invalid`);
});

test.each([
  null,
  { type: "import" },
  use({ effect: "wish" }),
  use({ actor: "" }),
  use({ total: 20 }),
  ...[0, 1.5, "20"].map((face) => use({ face })),
  use({ pay: ["huge"] }),
  use({ kind: "initiative" }),
  ...[-1, 1.5, NaN, "1"].map((minor) => adjust({ shards: { minor } })),
  adjust({ shards: { huge: 1 } }),
])("%j is no command", (input) => {
  expect(v.is(Command, input)).toBe(false);
});

test("an explanation is short, whatever was sent", () => {
  expect(explain(v.safeParse(Command, use({ effect: "x".repeat(1000) })).issues)).toHaveLength(200);
  expect(explain(v.safeParse(Command, null).issues)).toMatch(/^Invalid type/);
});
