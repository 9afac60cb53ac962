import { expect, test } from "vitest";
import { allOf, historyOf, since } from "../../../src/rules/model/history";

const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, message: id === "b" ? undefined : "m", touches: ["key"] }));

test("entries are found by id, by key and by message, oldest first", () => {
  const history = historyOf([a, b, c]);
  expect([history.get("b"), history.get("x")]).toEqual([b, undefined]);
  expect(["key", "m", "x"].map(history.touching)).toEqual([[a, b, c], [a, c], []]);
  expect([since(history, "b"), since(history, "x")]).toEqual([
    [b, c],
    [a, b, c],
  ]);
});

test("an entry that is archived but not yet trimmed counts once", () => {
  const history = historyOf([b, c], () => historyOf([a, b]));
  expect([history.get("a"), allOf(history), history.touching("key")]).toEqual([a, [a, b, c], [a, b, c]]);
});

test("the recent end of the ledger is read without the archive", () => {
  const history = historyOf([b, c], () => expect.unreachable());
  expect(since(history, b.id)).toEqual([b, c]);
});
