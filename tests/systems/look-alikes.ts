/**
 * Messages of our own making in the shapes that real worlds hold, each with what it must read as. They follow the index
 * of the real ones, so the same checks run where those are absent.
 */
import { card, d20, damageRoll, otherCards, rollCard } from "./dnd5e/fixtures";
import { die, number, operator, plain, roll } from "./generic/fixtures";
import { cards as pf1 } from "./pf1/fixtures";
import { cards as pf2e } from "./pf2e/fixtures";

const entry = (file, systemVersion, kind, message, expected) => ({
  file,
  system: file.startsWith("core/") ? "dnd5e" : file.split("/")[0],
  systemVersion,
  kind,
  message: { speaker: {}, ...message },
  expected: { keptNatural: null, d20Count: expected.keptNatural ? 1 : 0, isReroll: false, ...expected },
});

/** Version 5.2 rolls advantage as `2d20kh`, and leaves its operators unevaluated. */
const keepHighest = {
  ...roll(
    "2d20kh + 3",
    19,
    { ...die(20, [6, 16], ["kh"], [0]), class: "D20Die" },
    { ...operator("+"), evaluated: false },
    number(3),
  ),
  class: "D20Roll",
  options: { advantageMode: 1, configured: true },
};

const lucky = d20(12, {
  modifiers: ["r1=1"],
  results: [
    { result: 1, active: false, rerolled: true },
    { result: 12, active: true },
  ],
});

const reliable = d20(10, { modifiers: ["min10"], results: [{ result: 7, count: 10, rerolled: true, active: true }] });

/** Dice So Nice leaves a mark on the results that it has shown. */
const animated = d20(9, { target: 13, results: [{ result: 9, active: true, hidden: true }] });

/** Version 3 used core's own class of die, with other names for its thresholds. */
const oldAttack = {
  ...roll(
    "3d20kh + 4",
    15,
    { ...die(20, [3, 11, 8], ["kh"], [0, 2]), options: { critical: 20, fumble: 1 } },
    operator("+"),
    number(4),
  ),
  class: "D20Roll",
};

const initiative = card([d20(12, { bonus: 2 })], { core: { initiativeRoll: true } }, "14");
const twoTypes = rollCard("damage", [damageRoll(6, "slashing"), damageRoll(2, "fire", 4)]);
const basic = { ...roll("1d20 + 6", 9, die(20, [3]), operator("+"), number(6)), class: "BasicRoll" };

export const lookAlikes = [
  entry("dnd5e/attack", "5.3.0", "attack", rollCard("attack", [d20(6, { target: 14 })]), {
    keptNatural: 6,
    total: 11,
    dc: 14,
  }),
  entry("dnd5e/save", "5.2.5", "save", rollCard("save", [animated]), { keptNatural: 9, total: 14, dc: 13 }),
  entry("dnd5e/advantage", "5.2.5", "advantage", rollCard("ability", [keepHighest]), { keptNatural: 16, total: 19 }),
  entry("dnd5e/lucky", "5.3.0", "skill", rollCard("skill", [lucky]), { keptNatural: 12, total: 17 }),
  entry("dnd5e/minimum", "5.3.0", "skill", rollCard("tool", [reliable]), { keptNatural: 7, countedAs: 10, total: 15 }),
  entry("dnd5e/initiative", "5.3.0", "initiative", initiative, { keptNatural: 12, total: 14 }),
  entry("dnd5e/damage", "5.3.0", "damage-multi-part", twoTypes, { total: 8 }),
  entry("dnd5e/healing", "5.3.0", "healing", otherCards.healing, { total: 5 }),
  entry("dnd5e/non-roll", "5.3.0", "non-roll", otherCards.usage, {}),
  entry("dnd5e/old-attack", "3.3.1", "attack", rollCard("attack", [oldAttack]), { keptNatural: 11, total: 15 }),
  entry("dnd5e/midi-qol", "4.3.8", "midi-qol", otherCards.midi, { keptNatural: 4, total: 9 }),
  entry("core/system-class", "5.2.0", "d20", plain(basic), { keptNatural: 3, total: 9 }),
  entry("core/several-d20", "5.2.0", "several-d20", plain(roll("2d20", 21, die(20, [8, 13]))), {}),
  entry("pf2e/attack", "7.2.0", "attack", pf2e.attack, { keptNatural: 8, total: 15, outcome: "success" }),
  entry("pf1/save", "11.11", "save", pf1.save, { keptNatural: 9, total: 13, dc: 15 }),
];
