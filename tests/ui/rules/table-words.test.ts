import * as v from "valibot";
import { expect, test } from "vitest";
import english from "../../../lang/en.json";
import { RuleSet } from "../../../src/rules/model/rule-set";
import { inTableWords } from "../../../src/ui/rules/table-words";

const STRINGS = english["fate-shards"];
const CHIPS = { names: { shards: "chips", shard: "chip" }, tiers: { miraculous: { name: "Legend" } } };

const said = (text: string, rules: object, strings: object = STRINGS) =>
  inTableWords({ ...strings, text }, v.parse(RuleSet, rules)).text;

test.each([
  ["No shard but a Miraculous one", CHIPS, "No chip but a Legend one"],
  ["Shards wait. Use Fate Shards", CHIPS, "Chips wait. Use chips"],
  ["{shards} and {shard} are values", CHIPS, "{shards} and {shard} are values"],
  ["Sharding is no shard.", CHIPS, "Sharding is no chip."],
  ["One shard", { names: { shards: "Luck" } }, "One Luck"],
  ["A hero point, 3 hit points", { names: { heroPoints: "favours", heroPoint: "favour" } }, "A favour, 3 hit points"],
  ["Minor, Major", { tiers: { minor: { name: "Major" }, major: { name: "Grand" } } }, "Major, Grand"],
  [
    "Points: spend 1 point, 2 hit points",
    { names: { heroPoints: "favours", heroPoint: "favour" } },
    "Favours: spend 1 favour, 2 hit points",
  ],
  [
    "A Miraculous shard, a Major",
    { tiers: { miraculous: { name: "Epic" }, major: { name: "Unique" } } },
    "An Epic shard, a Unique",
  ],
  ["Use a shard", { names: { shards: "\u202Eomen" } }, "Use an omen"],
  ["A Minor shard", { tiers: { minor: { name: "\u202E" } } }, "A Minor shard"],
  ["Two shards", { names: { shards: "<b>{n}</b> $&" } }, "Two ‹b›(n)‹/b› $&"],
])("%s", (text, rules, expected) => expect(said(text, rules)).toBe(expected));

test("a translation names its own words, in any script", () => {
  const strings = { words: { shards: "осколки, осколков", shard: "осколок" } };
  expect(said("Осколки: пять осколков", { names: { shards: "фишки" } }, strings)).toBe("Фишки: пять фишки");
});

test("a table that renames everything meets the old names only where the module speaks of itself", () => {
  const tiers = { minor: { name: "W" }, moderate: { name: "R" }, major: { name: "B" }, miraculous: { name: "L" } };
  const rules = v.parse(RuleSet, { names: { shards: "chips", heroPoints: "favours" }, tiers });
  const { title, words, editor, ownPoints, unknownVersion, ...rest } = inTableWords(STRINGS, rules);
  const texts = (value): string[] => (typeof value === "string" ? [value] : Object.values(value).flatMap(texts));
  const old = /shard|(?<!hit )\bpoints?\b|minor|moderate|major|miraculous/i;
  expect(texts(rest).filter((text) => old.test(text.replace(/\{\w+\}/g, "")))).toEqual([]);
  expect([title, ownPoints]).toEqual([STRINGS.title, STRINGS.ownPoints]);
});
