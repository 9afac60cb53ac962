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

/** Cards with no d20 to change, and Midi-QOL's, which is only read. */
export const otherCards = {
  damage: rollCard("damage", [damageRoll(3, "piercing"), damageRoll(6, "fire")]),
  healing: rollCard("healing", [damageRoll(5, "healing")]),
  usage: card([], { dnd5e: { targets } }, '<div class="chat-card activation-card"></div>'),
  initiativeScore: card(
    [{ class: "BasicRoll", formula: "12", terms: plus(12).slice(1), total: 12, evaluated: true }],
    { core: { initiativeRoll: true } },
    "12",
  ),
  midi: card(
    [d20(4, { target: 15, options: { rollType: "attack" } }), damageRoll(5, "slashing")],
    { dnd5e: { messageType: "usage", targets }, "midi-qol": { isHit: false } },
    '<div class="midi-chat-card"><h4 class="dice-total">9</h4></div>',
  ),
};
