// @vitest-environment happy-dom
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { Change } from "../../../src/rules/model/writes";
import type { MessageData } from "../../../src/systems/adapter";
import { parseRoll, type RollData } from "../../../src/systems/d20/roll-data";
import { dnd5e } from "../../../src/systems/dnd5e";
import { drawShift } from "../../../src/systems/dnd5e/draw";
import { parseMessage } from "../../../src/systems/changes";
import { at } from "../../../src/util/unknown";
import {
  attack,
  card,
  d20,
  d20Cards,
  damageRoll,
  FOE,
  otherCards,
  rollCard,
  typedCard,
  typedCards,
  USAGE,
} from "./fixtures";
import { edit, reading, reroll, shift, stubGame } from "./helpers";

beforeEach(() => stubGame({}));
afterEach(() => vi.unstubAllGlobals());

const rewritten = (message: MessageData, ...changes: Change[]): RollData | undefined =>
  parseRoll(at(dnd5e.rewrite(message, edit(message, ...changes)), "patch.rolls.0"));

describe("reading", () => {
  it("tells the kinds of d20 test apart", () => {
    const kinds = Object.values(d20Cards).map((message) => reading(message).kind);
    expect(kinds).toEqual(["attack", "attack", "save", "skill", "skill", "check", "death", "initiative"]);
  });

  it("S34: an attack misses, hits or is critical, and a natural 1 always misses", () => {
    const { degree } = reading(attack(7, { criticalSuccess: 19 }));
    expect([degree?.(9, 14), degree?.(10, 15), degree?.(19, 3), degree?.(1, 40)]).toEqual([1, 2, 3, 1]);
  });

  it("gives a save no critical, and no outcome without a DC", () => {
    const { degree } = reading(d20Cards.save);
    expect([degree?.(20, 12), degree?.(1, 13)]).toEqual([1, 2]);
    expect(reading(d20Cards.skill).degree).toBeUndefined();
  });

  it("B2: an initiative score has no die", () => {
    expect(reading(otherCards.initiativeScore).fixed).toBe(true);
    expect(reading(d20Cards.initiative).fixed).toBe(false);
  });

  it("links an attack, its damage and the saves against it, and sums the damage", () => {
    expect(reading(d20Cards.attack)).toMatchObject({ action: USAGE, against: [FOE] });
    expect(reading(d20Cards.save).action).toBe(USAGE);
    expect(dnd5e.read(otherCards.damage)).toMatchObject({
      d20s: [],
      damage: [{ total: 9, kind: "fire", action: USAGE, against: [FOE] }],
    });
  });

  it("takes neither healing for damage nor a d20 of damage for a test", () => {
    expect(dnd5e.read(otherCards.healing)).toEqual({ d20s: [], damage: [] });
    expect(dnd5e.read(rollCard("damage", [damageRoll(17, "cold", 20)]))?.d20s).toEqual([]);
  });

  it.each(["generic", "hitDie", "hitPoints"])("takes no die of type %s for damage, in any language", (type) => {
    const die = { ...damageRoll(4, ""), class: "BasicRoll", options: {} };
    expect(parseMessage(dnd5e, { ...rollCard(type, [die]), flavor: "Trefferwürfel werfen" }).damage).toEqual([]);
  });

  it("leaves a utility activity's d20 open to a reroll", () => {
    expect(parseMessage(dnd5e, rollCard("generic", [d20(3)])).d20s).toMatchObject([{ kind: "unknown" }]);
  });

  it("S15: a save is against whoever used the item, but not against whoever asked for it", () => {
    const speakerActor = { uuid: "Actor.caster" };
    stubGame({}, { [USAGE]: { speakerActor, flags: { dnd5e: { item: { type: "spell" } } } } });
    expect(reading(d20Cards.save).against).toEqual(["Actor.caster"]);
    stubGame({}, { [USAGE]: { speakerActor, flags: {} } });
    expect(reading(d20Cards.save).against).toEqual([]);
  });

  it.each([
    ["none", false, false],
    ["hideAC", false, true],
    ["all", true, true],
  ])("B5: with attack visibility %s, shown is %s and outcomeShown %s", (attackRollVisibility, shown, outcomeShown) => {
    stubGame({ attackRollVisibility, challengeVisibility: "all" });
    for (const message of [d20Cards.attack, typedCards.typedAttack])
      expect(reading(message)).toMatchObject({ shown, outcomeShown });
  });

  it.each([
    ["player", true, false],
    ["player", false, true],
    ["none", false, false],
    ["all", true, true],
  ])("B5: with challenge visibility %s and a GM asking %s, shown is %s", (challengeVisibility, isGM, shown) => {
    stubGame({ challengeVisibility }, { [USAGE]: { author: { isGM } } });
    for (const message of [d20Cards.save, typedCards.typedSave])
      expect(reading(message)).toMatchObject({ shown, outcomeShown: shown });
  });

  it("B5: a DC stays hidden once the card that asked for it is deleted", () => {
    stubGame({ challengeVisibility: "player" });
    expect(reading(d20Cards.save).shown).toBe(false);
  });

  it("reads version 6's typed messages", () => {
    const kinds = Object.values(typedCards).map((message) => reading(message).kind);
    expect(kinds).toEqual(["attack", "save", "save", "skill", "skill", "check", "death", "initiative"]);
    expect(reading(typedCards.typedAttack)).toMatchObject({ action: USAGE, against: [FOE] });
    const rolls = [damageRoll(5, "fire")];
    expect(dnd5e.read(typedCard("damage", rolls, { onSave: "none" }))?.damage).toMatchObject([
      { total: 5, action: USAGE, against: [FOE], onSave: 0 },
    ]);
    expect(dnd5e.read(typedCard("healing", rolls))?.damage).toEqual([]);
    expect(dnd5e.read(typedCard("hitDie", [{ ...rolls[0], class: "BasicRoll" }]))?.damage).toEqual([]);
  });

  it("leaves alone what it does not understand", () => {
    const odd = [
      otherCards.usage,
      rollCard("hitDie", [d20(3)]),
      rollCard("constructor", [d20(3)]),
      rollCard("attack", [{ terms: [null] }]),
      card([d20(3)], { dnd5e: 7 }),
      { rolls: "{", flags: null } as unknown as MessageData,
    ];
    for (const message of odd) expect(dnd5e.read(message)).toBeUndefined();
  });
});

describe("rewriting", () => {
  it("B1: keeps one active die, and the thresholds that make a critical", () => {
    const roll = rewritten(d20Cards.advantage, reroll(20));
    expect(roll).toMatchObject({ class: "D20Roll", total: 25, options: { target: 15, advantageMode: 1 } });
    expect(roll?.terms[0]?.results?.filter((result) => result.active)).toEqual([{ result: 20, active: true }]);
    expect(roll?.terms[0]?.options).toMatchObject({ criticalSuccess: 20, criticalFailure: 1 });
  });

  it("rewrites the total that initiative keeps in its content", () => {
    const { initiative } = d20Cards;
    expect(dnd5e.rewrite(initiative, edit(initiative, reroll(3))).patch?.content).toBe("5.14");
  });

  it("B3: the advantage mode follows dice that were added or cancelled", () => {
    expect(rewritten(d20Cards.attack, { type: "die", face: 2, keep: "low" })?.options?.advantageMode).toBe(-1);
    expect(rewritten(d20Cards.advantage, { type: "first" })?.options?.advantageMode).toBe(0);
  });

  it.each([
    ["a miss up", 7, 1, { success: true, critical: false, fumble: false }],
    ["a fumble up", 1, 1, { success: true, critical: false, fumble: false }],
    ["a hit up", 12, 1, { success: true, critical: true, fumble: false }],
    ["a hit down", 12, -1, { success: false, critical: false, fumble: false }],
    ["a critical down", 20, -1, { success: true, critical: false, fumble: false }],
  ])("S29: shifts %s without touching the total", (_, face, by, expected) => {
    const roll = rewritten(attack(face), shift(by));
    expect(roll?.total).toBe(face + 5);
    expect({
      success: face + 5 >= Number(roll?.options?.target),
      critical: face >= Number(at(roll, "terms.0.options.criticalSuccess")),
      fumble: face <= Number(at(roll, "terms.0.options.criticalFailure")),
    }).toEqual(expected);
  });

  it("S29: legendary resistance is a success, which a shift can take away", () => {
    const resisted = rollCard("save", [d20(2, { target: 15 })], { forceSuccess: true });
    const flag = "flags.dnd5e.roll.forceSuccess";
    expect(dnd5e.rewrite(resisted, edit(resisted, reroll(3))).patch).not.toHaveProperty([flag]);
    expect(dnd5e.rewrite(resisted, edit(resisted, shift(-1))).patch).toHaveProperty([flag], false);
  });

  it("takes a legendary resistance off a version 6 save, and says when concentration should have held", () => {
    const resisted = typedCard("save", [d20(2, { target: 15 })], { resisted: true });
    expect(dnd5e.rewrite(resisted, edit(resisted, shift(-1))).patch).toHaveProperty(["system.resisted"], false);
    const broken = typedCards.typedConcentration;
    expect([3, 15].map((face) => dnd5e.rewrite(broken, edit(broken, reroll(face))).caveats)).toEqual([
      [],
      ["concentration"],
    ]);
  });
});

describe("drawing a shifted attack", () => {
  function draw(face: number, html: string): HTMLElement {
    const source = attack(face);
    const element = document.createElement("li");
    element.innerHTML = html;
    const message = { _source: source, rolls: [rewritten(source, shift(1))] };
    drawShift(message as unknown as ChatMessage.Implementation, element);
    return element;
  }
  const critical = '<h4 class="dice-total critical">17<div class="icons"><i></i></div></h4>';

  it("marks the target as hit", () => {
    stubGame({ attackRollVisibility: "hideAC" });
    const element = draw(7, '<ul class="targets-tray"><li class="target miss"><i class="fas fa-times"></i></li></ul>');
    expect(element.querySelector(".target.hit[data-miss=false] .fa-check")).not.toBeNull();
  });

  it("B5: shows the critical only to those who may know that it had hit", () => {
    stubGame({ attackRollVisibility: "none" });
    expect(draw(12, critical).innerHTML).toBe('<h4 class="dice-total">17<div class="icons"></div></h4>');
    stubGame({ attackRollVisibility: "none" }, {}, true);
    expect(draw(12, critical).innerHTML).toBe(critical);
  });
});

it.each([
  ["5.2.5", true],
  ["5.3.3", false],
  ["6.0.6", false],
])("in version %s, that damage is applied without its card's name is %s", (version, appliedUnnamed) => {
  stubGame();
  game.system.version = version;
  expect(dnd5e.read(rollCard("damage", [damageRoll(5, "slashing")])).damage).toMatchObject([{ appliedUnnamed }]);
});
