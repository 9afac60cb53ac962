import { expect, test } from "vitest";
import { extended, takenBack } from "../../../src/foundry/annotate/path";

const at = (x: number) => ({ x, y: 0, elevation: 0 });
const along = (...xs: number[]) => xs.map(at);

test("a move joins the path where it ended, or by a straight line if one went unrecorded", () => {
  expect(extended([], along(0, 1, 1))).toEqual(along(0, 1));
  expect(extended(along(0, 1), along(1, 2))).toEqual(along(0, 1, 2));
  expect(extended(along(0, 1), along(3, 4))).toEqual(along(0, 1, 3, 4));
});

test.each([
  ["its last move", along(0, 1, 2), 2, 1, along(0, 1)],
  ["a move with a turn in it", along(0, 1, 2, 3), 3, 1, along(0, 1)],
  ["a move back over its own steps", along(0, 1, 0, 1), 1, 0, along(0, 1, 0)],
  ["a move from before it set out", along(1), 1, 0, []],
  ["the first move after it was used up", along(0, 1), 2, 1, along(0, 1)],
  ["a later move after it was used up", along(0, 1), 3, 2, along(0, 1)],
])("a path after the undo of %s", (_, path, from, to, left) => {
  expect(takenBack(path, at(from), at(to))).toEqual(left);
});
