import * as v from "valibot";
import { expect, test } from "vitest";
import { invert, Write } from "../../../src/rules/model/writes";

const doc = "doc";
const event = { type: "expend", id: "e" };
const swap = (to, from) => [
  { to, from },
  { to: from, from: to },
];

test.each([
  [{ type: "roll", id: "e", index: 0, change: { type: "first" } }, { remove: false }, { remove: true }],
  [{ type: "child", name: "Item", data: { _id: "i" } }, { remove: true }, { remove: false }],
  [{ type: "hero" }, { add: [event], remove: [] }, { add: [], remove: [event] }],
  [
    { type: "hits", leaves: { hp: 3, life: "up" } },
    ...swap({ items: [{ type: "edit", id: "e" }], seen: {} }, { items: [], seen: {} }),
  ],
  [{ type: "initiative" }, { by: 4 }, { by: -4 }],
  [{ type: "life" }, ...swap({ dying: 0 }, { dying: 2 })],
  [{ type: "lock", lock: "shard" }, ...swap(1, null)],
  [{ type: "patch" }, ...swap({ "a.b": 1 }, { "a.b": 2 })],
])("B8 a step of type $type has an opposite", (common, forth, back) => {
  const write = v.parse(Write, { doc, ...common, ...forth });
  expect(invert([write])).toEqual([{ doc, ...common, ...back }]);
});

test("B8 steps are taken back last first, and cards and saves stay in chat", () => {
  const [first, second] = [1, 2].map((by) => ({ type: "initiative", doc, by }));
  const writes = [first, { type: "save", doc, save: "will" }, second, { type: "card", doc }];
  expect(invert(writes).map(({ by }) => by)).toEqual([-2, -1]);
});
