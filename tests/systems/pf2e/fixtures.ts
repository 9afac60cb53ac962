import type { MessageData } from "../../../src/systems/adapter";
import english from "../../../lang/en.json" with { type: "json" };
import lang from "../../practice-table/systems/pf2e/lang.json" with { type: "json" };
import { Predicate } from "../../practice-table/systems/pf2e/predicate";
import { at } from "../../../src/util/unknown";

export const HERO = "Actor.hero";
export const FOE = "Scene.field.Token.wolf.Actor.wolf";
export const SWORD = `${HERO}.Item.sword`;

/** The part of `game` that reading and rewriting a card need. */
export function gameFor(system = "pf2e"): object {
  const localize = (key: string): string => ((at(lang, key) ?? at(english, key)) as string | undefined) ?? key;
  const format = (key: string, data: Record<string, string>): string =>
    localize(key).replace(/\{(\w+)\}/g, (_, name: string) => String(data[name]));
  return { system: { id: system }, messages: new Map(), pf2e: { Predicate }, i18n: { localize, format } };
}

const term = { options: {}, evaluated: true };

interface CheckOptions {
  type?: string;
  /** Two faces are a fortune roll; none is Assurance. */
  faces?: number[];
  modifier?: number;
  /** The DC, the outcome that the system gave, and its label. */
  against?: [dc: number, outcome: string, label: string];
  hidden?: ("dc" | "result" | "breakdown")[];
  notes?: { text: string; outcome: string[] }[];
  context?: object;
  flags?: object;
  content?: string;
  system?: string;
}

/** A check's card, shaped as the system posts it. */
export function check(options: CheckOptions = {}): MessageData {
  const { type = "skill-check", faces = [8], modifier = 7, against, hidden = [], notes = [] } = options;
  const natural = faces.length ? Math.max(...faces) : 10;
  const total = natural + modifier;
  const twice = faces.length > 1;
  const dice = twice ? "2d20kh" : faces.length ? "1d20" : "10";
  const results = faces.map((result) => ({ result, active: result === natural, discarded: result !== natural }));
  const head = faces.length
    ? { class: "Die", number: faces.length, faces: 20, modifiers: twice ? ["kh"] : [], results }
    : { class: "NumericTerm", number: natural };
  const tail = [
    { class: "OperatorTerm", operator: "+" },
    { class: "NumericTerm", number: modifier },
  ];
  const attack = type === "attack-roll";
  const [dc, outcome = null, label] = against ?? [];
  const roll = {
    class: "CheckRoll",
    options: {
      type,
      dice,
      isReroll: false,
      totalModifier: modifier,
      showBreakdown: !hidden.includes("breakdown"),
      ...(attack && { damaging: true, action: "strike", identifier: "sword.longsword.melee" }),
      ...(outcome && {
        degreeOfSuccess: ["criticalFailure", "failure", "success", "criticalSuccess"].indexOf(outcome),
      }),
    },
    formula: modifier ? `${dice} + ${String(modifier)}` : dice,
    terms: [head, ...(modifier ? tail : [])].map((part) => ({ ...term, ...part })),
    total,
    evaluated: true,
  };
  const gm = (part: "dc" | "result"): string => (hidden.includes(part) ? ' data-visibility="gm"' : "");
  const margin = new Intl.NumberFormat("en", { signDisplay: "always" }).format(total - (dc ?? 0));
  const result = `<div class="target-dc-result"><div class="target-dc"><span${gm("dc")} data-whose="opposer">DC ${String(dc)}</span></div>
<div class="result degree-of-success"${gm("result")}>Result: <span${gm("result")} class="${String(outcome)}">${String(label)}</span> <span${gm("dc")} data-whose="opposer">by ${margin}</span></div></div>`;
  const list = `<ul class="notes">${notes.map(({ text }) => `<li class="roll-note">${text}</li>`).join("")}</ul>`;
  const context = {
    type,
    origin: { actor: HERO },
    target: attack ? { actor: FOE } : null,
    dc: against ? { value: dc, ...(attack && { scope: "attack", slug: "armor" }) } : null,
    outcome,
    unadjustedOutcome: outcome,
    dosAdjustments: {},
    options: [],
    notes,
    substitutions: faces.length ? [] : [{ slug: "assurance", value: 10, selected: true, effectType: "fortune" }],
    contextualOptions: { postRoll: [`check:total:${String(total)}`] },
    isReroll: false,
    ...options.context,
  };
  return {
    _id: "checkxxxxxxxxxxx",
    content: options.content ?? String(total),
    flavor: `<h4 class="action"><strong>Check</strong></h4>${against ? result : ""}<hr><div class="tags modifiers"></div>${notes.length ? list : ""}`,
    rolls: [JSON.stringify(roll)],
    flags: {
      [options.system ?? "pf2e"]: {
        context,
        modifiers: [],
        ...(attack && { origin: { uuid: SWORD } }),
        ...options.flags,
      },
    },
  };
}

/** A damage card. Each roll is a list of parts, as an amount and its comma-separated types. */
export function damage(...rolls: [number, string][][]): MessageData {
  const stored = rolls.map((parts) => ({
    class: "DamageRoll",
    formula: `{${parts.map(([total, types]) => `${String(total)}[${types}]`).join(",")}}`,
    terms: [
      { class: "InstancePool", ...term, rolls: parts.map(([total, flavor]) => ({ options: { flavor }, total })) },
    ],
    total: parts.reduce((sum, [total]) => sum + total, 0),
    evaluated: true,
  }));
  return {
    _id: "damagexxxxxxxxxx",
    content: String(stored[0]?.total),
    rolls: stored.map((roll) => JSON.stringify(roll)),
    flags: { pf2e: { context: { type: "damage-roll", target: { actor: FOE } }, origin: { uuid: SWORD } } },
  };
}

/** The module's record of a check's notes, each given as its text and its outcomes. */
export const recorded = (...notes: [text: string, ...outcomes: string[]][]): object => ({
  notes: notes.map(([text, ...outcome]) => ({ note: { text, outcome } })),
  adjustments: [],
});

/** One card of each kind. */
export const cards = {
  attack: check({ type: "attack-roll", against: [15, "success", "Hit"], hidden: ["dc"] }),
  save: check({
    type: "saving-throw",
    against: [18, "failure", "Failure"],
    context: { origin: { actor: FOE }, target: { actor: HERO } },
  }),
  skill: check(),
  fortune: check({ faces: [1, 14] }),
  assurance: check({ faces: [], against: [15, "success", "Success"] }),
  initiative: check({ type: "initiative" }),
  flat: check({ type: "flat-check", modifier: 0, against: [5, "success", "Success"] }),
  recovery: check({
    type: "flat-check",
    modifier: 0,
    against: [11, "failure", "Failure"],
    notes: [{ text: "Dying rises by 1.", outcome: ["failure"] }],
    context: {
      options: ["check:statistic:dying-recovery"],
      fateShards: recorded(["Dying rises by 1.", "failure"], ["Dying falls by 1.", "success"]),
    },
  }),
  rerolled: check({
    against: [15, "success", "Success"],
    context: { isReroll: true },
    content: '<div class="reroll-discard">9</div><div class="reroll-second">15</div>',
  }),
  damage: damage([
    [3, "fire"],
    [7, "slashing"],
  ]),
} satisfies Record<string, MessageData>;

const attack = (face: number, outcome: string, label: string): MessageData =>
  check({ type: "attack-roll", faces: [face], against: [15, outcome, label], hidden: ["dc"] });

/** One check for each sort that real tables post, with what the system made of it. */
export const lookAlikes: Record<string, { message: MessageData; expected: Expected }> = Object.fromEntries(
  (
    [
      ["attack", cards.attack, 8, 15, "success"],
      ["naturalOne", attack(1, "criticalFailure", "Critical Miss"), 1, 8, "criticalFailure"],
      ["naturalTwenty", attack(20, "criticalSuccess", "Critical Hit"), 20, 27, "criticalSuccess"],
      ["attackWithoutTarget", check({ type: "attack-roll", context: { target: null } }), 8, 15, null],
      ["save", cards.save, 8, 15, "failure"],
      ["hiddenResult", check({ against: [15, "success", "Success"], hidden: ["dc", "result"] }), 8, 15, "success"],
      ["skillWithoutDC", cards.skill, 8, 15, null],
      ["rolledTwice", cards.fortune, 14, 21, null],
      ["initiative", cards.initiative, 8, 15, null],
      ["flat", cards.flat, 8, 8, "success"],
      ["recovery", cards.recovery, 8, 8, "failure"],
      ["rerolled", cards.rerolled, 8, 15, "success"],
    ] as const
  ).map(([name, message, keptNatural, total, outcome]) => [
    name,
    { message, expected: { keptNatural, total, outcome, isReroll: name === "rerolled" } },
  ]),
);

export interface Expected {
  keptNatural: number;
  total: number;
  outcome: string | null;
  isReroll: boolean;
}
