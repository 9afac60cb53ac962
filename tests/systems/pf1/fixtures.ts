import type { MessageData } from "../../../src/systems/adapter";
import {
  type ActionCard,
  actionHtml,
  checkHtml,
  type StoredAttack,
  type StoredRoll,
} from "../../practice-table/systems/pf1/markup";

export const TARGET = "Scene.scene00000000001.Token.token00000000001";

function roll(name: string, faces: number, result: number, bonus: number, options: StoredRoll["options"]): StoredRoll {
  const terms = [
    { class: "Die", options: {}, number: 1, faces, modifiers: [], results: [{ result, active: true }] },
    { class: "OperatorTerm", options: {}, operator: "+" },
    { class: "NumericTerm", options: { flavor: "Base" }, number: bonus },
  ].map((term) => ({ ...term, evaluated: true }));
  const formula = `1d${faces} + ${bonus}[Base]`;
  return Object.assign({ class: name, options, formula, terms, total: result + bonus }, { evaluated: true });
}

export const d20 = (natural: number, bonus: number, options: StoredRoll["options"] = {}): StoredRoll =>
  roll("D20RollPF", 20, natural, bonus, { critical: 20, ...options });

const damage = (total: number, type = "slashing"): StoredRoll =>
  roll("DamageRoll", 8, total - 3, 3, { damageType: [type], type: "normal" });

export function check(data: StoredRoll, system: { subject?: object; dc?: number; reference?: string }): MessageData {
  const content = checkHtml(data);
  return { _id: "check00000000001", content, flavor: "", rolls: [JSON.stringify(data)], flags: {}, system };
}

export function action(attacks: StoredAttack[], card: Partial<ActionCard> = {}): MessageData {
  const targets = [{ uuid: TARGET, img: "", ac: 15 }];
  return {
    _id: "action0000000001",
    content: actionHtml({ name: "Longsword", attacks, targets, ...card }),
    flavor: "",
    rolls: [],
    flags: {},
    system: { actor: "Actor.actor00000000001", targets: [TARGET], rolls: { attacks }, save: card.save },
  };
}

/** An attack that threatens on 19. With a `confirm`, it has a critical column. */
export const swing = (number: number, natural: number, confirm?: number): StoredAttack => ({
  attack: d20(natural, 6, { critical: 19, flavor: `Attack #${number}` }),
  damage: [damage(7)],
  ...(confirm && {
    critConfirm: d20(confirm, 6, { critical: 19, flavor: "Critical Confirmation" }),
    critDamage: [damage(9)],
  }),
});

/** Sample cards, in the shapes that pf1 11 writes. */
export const cards = {
  attack: action([swing(1, 8)]),
  fullAttack: action([swing(1, 19, 11), swing(2, 4)]),
  save: check(d20(9, 4, { flavor: "Reflex Saving Throw", dc: 15, staticRoll: null }), {
    subject: { save: "ref" },
    dc: 15,
    reference: "ChatMessage.action0000000001",
  }),
  skill: check(d20(12, 5, { flavor: "Stealth Check", staticRoll: null }), { subject: { skill: "ste" } }),
  ability: check(d20(7, 2, { flavor: "Strength Check" }), { subject: { ability: "str" } }),
  take20: check(d20(20, 5, { flavor: "Perception Check", staticRoll: 20 }), { subject: { skill: "per" } }),
  initiative: check(d20(5, 3.03, { flavor: "Initiative Check" }), { subject: { core: "init" } }),
  spell: action([{ attack: null, damage: [damage(10, "fire")] }], { save: { type: "ref", dc: 15 } }),
  healing: action([{ attack: null, damage: [damage(6, "positive")] }], { healing: true }),
} satisfies Record<string, MessageData>;

/** One card for each sort that real tables post, with the totals of its d20s. */
export const lookAlikes: Record<string, { message: MessageData; totals: number[] }> = {
  attack: { message: cards.attack, totals: [14] },
  attackWithoutTarget: { message: action([swing(1, 8)], { targets: [] }), totals: [14] },
  naturalOne: { message: action([swing(1, 1)]), totals: [7] },
  naturalTwenty: { message: action([swing(1, 20, 3)]), totals: [26, 9] },
  threatBelowTwenty: { message: cards.fullAttack, totals: [25, 17, 10] },
  twoThreats: { message: action([swing(1, 19, 20), swing(2, 4), swing(3, 20, 1)]), totals: [25, 26, 10, 26, 7] },
  save: { message: cards.save, totals: [13] },
  skill: { message: cards.skill, totals: [17] },
  initiative: { message: cards.initiative, totals: [5 + 3.03] },
  damageWithSave: { message: cards.spell, totals: [] },
};
