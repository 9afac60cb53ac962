import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { dnd5e } from "../../../src/systems/dnd5e";
import { attackRoll, card, d20Cards, damageRoll, otherCards, quickCard, USAGE } from "./fixtures";
import { edit, reading, reroll, stubGame } from "./helpers";

beforeEach(() => stubGame());
afterEach(() => vi.unstubAllGlobals());

describe("Midi-QOL", () => {
  const midiCard = (face: number) => ({ ...otherCards.midi, rolls: [JSON.stringify(attackRoll(face))] });

  it("has its attack and damage read from one card", () => {
    expect(dnd5e.read(otherCards.midi)).toMatchObject({
      d20s: [{ kind: "attack" }],
      damage: [{ total: 5, attack: 0 }],
    });
  });

  it.each([
    [4, 15, "left.hit"],
    [15, 4, "left.miss"],
    [15, 20, "left.critical"],
    [20, 15, "left.plainHit"],
    [4, 5, "left.nothing"],
  ])("an attack of %i rerolled into %i leaves the card alone and says %s", (face, next, caveat) => {
    expect(dnd5e.rewrite(midiCard(face), edit(midiCard(face), reroll(next)))).toEqual({ caveats: [caveat] });
  });

  it("is known on version 6, where its card has no markup and no flags", () => {
    const typed = { ...card([attackRoll(4)], {}), type: "usage", system: { midi: { hasAttack: true } } };
    expect(dnd5e.rewrite(typed, edit(typed, reroll(15)))).toEqual({ caveats: ["left.hit"] });
  });

  it("has a save that it posted rewritten, with what is left to do", () => {
    stubGame({}, { [USAGE]: otherCards.midi });
    const { patch, caveats } = dnd5e.rewrite(d20Cards.save, edit(d20Cards.save, reroll(18)));
    expect([Object.keys(patch ?? {}), caveats]).toEqual([["rolls"], ["left.saved"]]);
  });

  it("has the hidden copy of a private attack passed over", () => {
    const copy = card([attackRoll(4)], { dnd5e: { roll: { type: "attack" } }, "midi-qol": { gmHide: true } });
    expect(dnd5e.read(copy)).toEqual({ d20s: [], damage: [] });
  });

  it.each([
    [{}, { shown: true, outcomeShown: true }],
    [{ autoCheckHit: "whisper" }, { shown: false, outcomeShown: false }],
    [{ gmAttackDisplay: "full" }, { veiled: false, gmOnly: false }],
    [{ gmAttackDisplay: "hideFormula" }, { veiled: true, gmOnly: false }],
    [{ gmAttackDisplay: "attackTotal" }, { veiled: true, gmOnly: false }],
    [{ gmAttackDisplay: "d20Only" }, { veiled: true, gmOnly: true }],
    [{ gmAttackDisplay: "hitMiss" }, { veiled: true, gmOnly: true }],
    [{ gmAttackDisplay: "a choice that is yet to come" }, { veiled: true, gmOnly: true }],
    [{ hideRollDetails: "hitDamage" }, { veiled: true, gmOnly: true }],
  ])("B5: with its settings %j, a GM's attack reads as %j", (ConfigSettings, expected) => {
    stubGame({ attackRollVisibility: "all", ConfigSettings });
    expect(reading({ ...otherCards.midi, author: "gm" })).toMatchObject(expected);
  });

  it.each([
    ["allShow", "all", false, { outcomeShown: true, veiled: false, gmOnly: false }],
    ["all", "all", false, { outcomeShown: true, veiled: true, gmOnly: false }],
    ["allNoRoll", "all", false, { gmOnly: true }],
    ["allShow", "none", false, { gmOnly: true }],
    ["whisper", "all", false, { outcomeShown: false, gmOnly: true }],
    ["whisper", "all", true, { shown: false, outcomeShown: false }],
  ])(
    "B5: with saves shown as %s, challenges to %s and a player's roller %s, a save reads as %j",
    (autoCheckSaves, challengeVisibility, hasPlayerOwner, expected) => {
      const messages = { [USAGE]: otherCards.midi, [d20Cards.save._id]: { speakerActor: { hasPlayerOwner } } };
      stubGame({ challengeVisibility, ConfigSettings: { autoCheckSaves } }, messages);
      expect(reading(d20Cards.save)).toMatchObject(expected);
      if (hasPlayerOwner) expect(reading(d20Cards.save).gmOnly).toBeUndefined();
    },
  );

  it("leaves a critical hit to be rolled again where it has rules of its own for one", () => {
    const otherTotal = () => dnd5e.read(otherCards.midi)?.damage[0]?.otherTotal;
    expect(otherTotal()).toEqual({ fixed: 5, dice: [8] });
    stubGame({ ConfigSettings: { criticalDamage: "maxCrit" } });
    expect(otherTotal()).toBeNull();
  });
});

describe("RSReforged", () => {
  const isCritical = (message: ReturnType<typeof quickCard>, face: number): unknown =>
    dnd5e.rewrite(message, edit(message, reroll(face))).patch?.["flags.rsreforged.isCritical"];

  it("a new critical hit reaches the Damage button, but does not relabel damage that is rolled", () => {
    expect(isCritical(quickCard([attackRoll(4)]), 20)).toBe(true);
    expect(isCritical(quickCard([attackRoll(20)], { isCritical: true }), 4)).toBe(false);
    expect(isCritical(quickCard([attackRoll(12), damageRoll(5, "slashing")]), 20)).toBe(false);
  });

  it("counts the first of the dice that it always rolls", () => {
    const results = [4, 18].map((result) => ({ result, active: true }));
    const dual = quickCard([{ ...attackRoll(22, { results }), formula: "2d20 + 5" }], { dual: true });
    expect(reading(dual).data).toMatchObject({ total: 9, formula: "1d20 + 5" });
    expect(edit(dual, reroll(11))).toMatchObject({ natural: 11, degree: 2 });
  });

  it("has an attack passed over that it is about to move into the item's card", () => {
    stubGame({ enableVanillaQuickRoll: true }, { [USAGE]: quickCard([], { quickRoll: false }) });
    expect(dnd5e.read(d20Cards.attack)?.d20s).toEqual([]);
    expect(dnd5e.read(d20Cards.save)?.d20s).toHaveLength(1);
  });
});

it("promises no reduction by itself where a module applies the damage without naming its card", () => {
  const unnamed = [otherCards.damage, otherCards.midi, otherCards.quick].map(
    (message) => dnd5e.read(message)?.damage[0]?.appliedUnnamed,
  );
  expect(unnamed).toEqual([false, true, true]);
});
