import type { MessageData } from "../../../src/systems/adapter";
import type { DieResult, RollData, Term } from "../../../src/systems/d20/roll-data";

export const FOE = "Scene.scene00000000001.Token.token00000000001.Actor.actor00000000002";
export const USAGE = "usage00000000001";

interface D20Options {
  bonus?: number;
  target?: number;
  modifiers?: string[];
  results?: DieResult[];
  criticalSuccess?: number;
  options?: Record<string, unknown>;
}

const plus = (number: number): Term[] => [
  { class: "OperatorTerm", options: {}, evaluated: true, operator: "+" },
  { class: "NumericTerm", options: { flavor: null }, evaluated: true, number },
];

/** A D20Roll whose die is worth `face`. */
export function d20(face: number, settings: D20Options = {}): RollData {
  const { bonus = 5, target, modifiers = [], results = [{ result: face, active: true }], options } = settings;
  const advantageMode = modifiers.includes("adv") ? 1 : modifiers.includes("dis") ? -1 : 0;
  const thresholds = { advantageMode, criticalSuccess: settings.criticalSuccess ?? 20, criticalFailure: 1, target };
  const number = advantageMode ? 2 : 1;
  const die = { class: "D20Die", options: thresholds, evaluated: true, number, faces: 20, modifiers, results };
  const roll = {
    class: "D20Roll",
    options: { ...thresholds, configured: true, ...options },
    formula: `${String(number)}d20${modifiers.join("")} + ${String(bonus)}`,
    terms: [die, ...plus(bonus)],
    total: face + bonus,
    evaluated: true,
  };
  return roll;
}

export function damageRoll(face: number, type: string, faces = 8): RollData {
  const results = [{ result: face, active: true }];
  const roll = {
    class: "DamageRoll",
    options: { type, properties: [], isCritical: false, configured: true },
    formula: `1d${String(faces)}`,
    terms: [{ class: "Die", options: {}, evaluated: true, number: 1, faces, modifiers: [], results }],
    total: face,
    evaluated: true,
  };
  return roll;
}

const targets = [{ name: "Ogre", img: "icons/svg/mystery-man.svg", uuid: FOE, ac: 15 }];

export const card = (rolls: object[], flags: object, content = ""): MessageData => ({
  _id: "message000000001",
  content,
  flavor: "",
  rolls: rolls.map((roll) => JSON.stringify(roll)),
  flags,
  system: {},
  author: "player",
});

/** A message of one of version 6's types, made from the card `USAGE`. */
export const typedCard = (type: string, rolls: object[], system: object = {}): MessageData => ({
  ...card(rolls, { core: { canPopout: true } }),
  type,
  system: { origin: USAGE, targets: [{ name: "Ogre", actor: FOE, token: "Scene.a.Token.b", ac: 15 }], ...system },
});

/** A roll of one of the system's types, made from the card `USAGE`. */
export const rollCard = (type: string, rolls: object[], details: object = {}): MessageData =>
  card(rolls, { dnd5e: { messageType: "roll", roll: { type, ...details }, originatingMessage: USAGE, targets } });

export const attack = (face: number, settings?: D20Options): MessageData =>
  rollCard("attack", [d20(face, { target: 15, ...settings })]);

export const deathSave = (face: number, success = 0, failure = 0): MessageData =>
  card([d20(face, { bonus: 0, target: 10, options: { fateShards: { success, failure } } })], {
    dnd5e: { messageType: "roll", roll: { type: "death" } },
  });

export const typedDeathSave = (face: number, success: number, failure: number, system: object): MessageData =>
  typedCard(
    "save",
    deathSave(face, success, failure).rolls.map((roll) => JSON.parse(roll) as object),
    { type: "death", origin: null, ...system },
  );

/** An item's card to which RSReforged has added these rolls. */
export const quickCard = (rolls: object[], flags: object = {}): MessageData => ({
  ...card(
    [],
    { dnd5e: { targets }, rsreforged: { quickRoll: true, isCritical: false, rolls, ...flags } },
    '<div class="chat-card"></div>',
  ),
  type: "usage",
});

export const attackRoll = (face: number, settings?: D20Options): RollData =>
  d20(face, { target: 15, options: { rollType: "attack" }, ...settings });

/** The same sorts as `d20Cards`, as version 6 stores them. */
export const typedCards = {
  typedAttack: typedCard("attack", [attackRoll(7)]),
  typedSave: typedCard("save", [d20(8, { target: 13 })], { type: "ability", ability: "dex", resisted: false }),
  typedConcentration: typedCard("save", [d20(2, { target: 10 })], { type: "concentration", outcome: "broken" }),
  typedSkill: typedCard("check", [d20(11)], { type: "ability", skill: "ath", tool: null }),
  typedTool: typedCard("check", [d20(11)], { type: "ability", skill: null, tool: "thief" }),
  typedCheck: typedCard("check", [d20(9)], { type: "ability", skill: null, tool: null }),
  typedDeath: typedDeathSave(6, 1, 2, { outcome: "death", deltas: { actor: [] } }),
  typedInitiative: typedCard("check", [d20(12)], { type: "initiative" }),
};

/** One card of each sort that has a d20 and is rewritten in place. */
export const d20Cards = {
  attack: attack(7),
  advantage: attack(14, {
    modifiers: ["adv"],
    results: [
      { result: 1, active: false, discarded: true },
      { result: 14, active: true },
    ],
  }),
  save: rollCard("save", [d20(8, { bonus: 2, target: 13 })], { ability: "dex" }),
  skill: rollCard("skill", [d20(11)], { skillId: "ath" }),
  reliableTalent: rollCard("tool", [
    d20(10, { modifiers: ["min10"], results: [{ result: 4, count: 10, rerolled: true, active: true }] }),
  ]),
  check: rollCard("ability", [d20(9)], { ability: "str" }),
  death: deathSave(6, 1, 1),
  initiative: card([d20(12, { bonus: 2.14 })], { core: { initiativeRoll: true } }, "14.14"),
};

/** Cards with no d20 to change, and those of other modules. */
export const otherCards = {
  damage: rollCard("damage", [damageRoll(3, "piercing"), damageRoll(6, "fire")]),
  healing: rollCard("healing", [damageRoll(5, "healing")]),
  usage: card([], { dnd5e: { targets } }, '<div class="chat-card activation-card"></div>'),
  initiativeScore: card(
    [{ class: "BasicRoll", formula: "12", terms: plus(12).slice(1), total: 12, evaluated: true }],
    { core: { initiativeRoll: true } },
    "12",
  ),
  quick: quickCard([attackRoll(12), damageRoll(5, "slashing")]),
  midi: card(
    [attackRoll(4), damageRoll(5, "slashing")],
    { dnd5e: { messageType: "usage", targets }, "midi-qol": { isHit: false } },
    '<div class="midi-chat-card"><h4 class="dice-total">9</h4></div>',
  ),
};
