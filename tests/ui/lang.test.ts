import { expect, test } from "vitest";
import english from "../../lang/en.json";

const groupsIn = (value) => (typeof value === "string" ? [] : [value, ...Object.values(value).flatMap(groupsIn)]);
const placeholders = (text) => [...text.matchAll(/\{(\w+)\}/g)].map(([, name]) => name).sort();

test("a singular takes the same values as its plural", () => {
  const counted = groupsIn(english).filter((group) => "one" in group);
  expect(counted).not.toEqual([]);
  for (const { one, other } of counted) expect(placeholders(one), one).toEqual(placeholders(other));
});
