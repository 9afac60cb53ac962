import * as v from "valibot";
import { expect, test } from "vitest";
import { sitesNamedBy, withoutWebPictures } from "../../../src/foundry/transfer/web-pictures";
import { AS_WRITTEN, RuleSet } from "../../../src/rules/model/rule-set";

const withPicture = (picture: string) => ({ tiers: { minor: { picture }, major: { picture: "icons/gem.webp" } } });

test.each([
  "https://pictures.example/a.png",
  " HTTP://pictures.example/a.png",
  "//pictures.example/a.png",
  "///pictures.example/a.png",
  "https://foundry.example@pictures.example/a.png",
])("%s is told as on its site, and left out", (picture) => {
  const rules = v.parse(RuleSet, withPicture(picture));
  expect(sitesNamedBy(rules, AS_WRITTEN)).toEqual(["pictures.example"]);
  expect(withoutWebPictures(rules, AS_WRITTEN)).toEqual(v.parse(RuleSet, withPicture("")));
});

test("a picture that the table shows already needs no second word", () => {
  const rules = v.parse(RuleSet, withPicture("https://pictures.example/a.png"));
  expect([sitesNamedBy(rules, rules), withoutWebPictures(rules, rules)]).toEqual([[], rules]);
});

test.each([
  "javascript:alert(1)//.png",
  "java\tscript:alert(1)//.png",
  "data:image/svg+xml,a.svg",
  "file:///a.png",
  "http:pictures.example/a.png",
  "/\\pictures.example/a.png",
])("%s is no picture", (picture) => expect(v.is(RuleSet, withPicture(picture))).toBe(false));
