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
  ])("case 56: an attack of %i rerolled into %i leaves the card alone and says %s", (face, next, caveat) => {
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
    [{ hideRollDetails: "details" }, { veiled: true, gmOnly: false }],
    [{ hideRollDetails: "hitDamage" }, { veiled: true, gmOnly: true }],
  ])("B5: with its settings %j, a GM's attack reads as %j", (ConfigSettings, expected) => {
    stubGame({ attackRollVisibility: "all", ConfigSettings });
    expect(reading({ ...otherCards.midi, author: "gm" })).toMatchObject(expected);
  });
});

describe("Ready Set Roll", () => {
  const isCritical = (message: ReturnType<typeof quickCard>, face: number): unknown =>
    dnd5e.rewrite(message, edit(message, reroll(face))).patch?.["flags.rsr5e.isCritical"];

  it("case 56: a new critical hit reaches the Damage button, but does not relabel damage that is rolled", () => {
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
