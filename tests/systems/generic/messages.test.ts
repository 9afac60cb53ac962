import { expect, test, vi } from "vitest";
import { generic } from "../../../src/systems/generic";
import { registerWords } from "../../../src/systems/generic/words";
import { gameFor } from "../pf2e/fixtures";
import { die, plain, roll } from "./fixtures";

const values = new Map();
vi.stubGlobal("game", {
  ...gameFor("generic"),
  settings: { register: (_, key, config) => values.set(key, config.default), get: (_, key) => values.get(key) },
});
registerWords();

const dice = roll("2d6", 7, die(6, [3, 4]));
const kindOf = (flavor) => generic.read(plain(roll("1d20", 5, die(20, [5])), flavor)).d20s[0].kind;

test("other dice are damage, unless they heal or come from a table", () => {
  expect(generic.read(plain(dice, "Fire damage")).damage).toMatchObject([{ total: 7, unsure: false }]);
  expect(generic.read(plain(dice, "Healing potion")).damage).toEqual([]);
  expect(generic.read(plain(dice, "", { core: { RollTable: "table" } })).damage).toEqual([]);
});

test.each(["", "Heiltrank", "Gold found"])("dice labelled %j may be damage, but are not known to be", (flavor) => {
  expect(generic.read(plain(dice, flavor)).damage).toMatchObject([{ total: 7, unsure: true }]);
});

test("the first known word of a label gives a d20 its kind, and markup is no word", () => {
  const flavors = ["Attack against Lifesaver", "Save against an attack", "Flat check", '<b class="check">Luck</b>'];
  expect(flavors.map(kindOf)).toEqual(["attack", "save", "flat", "unknown"]);
});

test("the GM's own words replace the English ones", () => {
  values.set("attackWords", " Angriff,, 攻撃、АТАКА ").set("harmlessWords", "heil");
  expect(["Schwertangriff", "剣で攻撃する", "Атака", "Attack"].map(kindOf)).toEqual([
    "attack",
    "attack",
    "attack",
    "unknown",
  ]);
  expect(generic.read(plain(dice, "Heiltrank")).damage).toEqual([]);
});
