import { expect, test } from "vitest";
import { Command } from "../../src/rules/decide";
import { playing } from "./game";

const EXAMPLES = [
  { type: "startSession", seats: [] },
  { type: "endSession" },
  { type: "swapMiraculous", tier: "minor" },
  { type: "addMiraculous", deed: "" },
  { type: "dealShards" },
  { type: "reward", actors: ["ann"], shards: 1 },
  { type: "renameDeed", deed: "", to: "" },
  { type: "removeDeed", deed: "" },
  { type: "setRules", rules: {} },
  { type: "setStock", stock: {} },
  { type: "adjust", changes: [] },
  { type: "moveHand", from: "ann" },
  { type: "restore", from: "ann" },
  { type: "fire", id: "x", message: "x" },
  { type: "milestone", actor: "ann", from: 0 },
  ...["dealIn", "unlock", "confirmDeath", "injury", "returnPoint"].map((type) => ({ type, actor: "ann" })),
  ...["undo", "judge", "outOfRange", "landed", "rollDeleted"].map((type) => ({ type, id: "x" })),
];

test("every command but six is the GM's alone", () => {
  const game = playing();
  const refused = EXAMPLES.filter((command) => game.send(command, "p1") === "not-allowed").map(({ type }) => type);
  const all = Command.options.map(({ entries }) => entries.type.literal);
  expect(all.filter((type) => !refused.includes(type)).sort()).toEqual([
    "disarm",
    "endTurn",
    "narrate",
    "rest",
    "settleDamage",
    "use",
  ]);
});

test("with shards off, the commands about the pouch are refused", () => {
  const game = playing({}, { shards: false });
  const refused = EXAMPLES.filter((command) => game.send(command) === "rules-off").map(({ type }) => type);
  expect(refused).toEqual([
    "swapMiraculous",
    "addMiraculous",
    "dealShards",
    "reward",
    "renameDeed",
    "removeDeed",
    "setStock",
    "moveHand",
  ]);
});
