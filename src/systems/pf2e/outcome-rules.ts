/**
 * The notes and adjustments of a check, for any die. The system keeps only those that fit the result it rolled, so a
 * failed Trip has lost the note for a success, and a 12 has lost Keen's "a 19 is a critical hit". They are therefore
 * recorded before the roll, and picked from again when the roll changes.
 */
import { type Adjustments, adjustmentsAt, type DieTest, type Note, noteOf, type OutcomeRules, systemApi } from "./data";
import { outcomeAt, type CheckResult, resultOf } from "./degree";
import type { CheckContext } from "./system";

/** What is known of a check apart from its die and total. */
export interface Check {
  dc: number;
  /** The notes and adjustments that the system stored. They stand in where nothing was recorded before the roll. */
  notes: Note[];
  adjustments: Adjustments;
  rules?: OutcomeRules;
}

/** The roll options that the system adds once the die is thrown. */
export const postRollOptions = (natural: number, total: number, dc?: number): string[] => [
  `check:total:${total}`,
  `check:total:natural:${natural}`,
  `check:roll:total:natural:${natural}`,
  ...(dc === undefined ? [] : [`check:total:delta:${total - dc}`]),
];

const holds = ({ statements, options }: DieTest, postRoll: string[]): boolean =>
  new (systemApi().Predicate)(statements).test([...options, ...postRoll]);

/** Settles a predicate now if the die has no bearing on it. Otherwise returns what it takes to settle it later. */
function dieTestOf(predicate: object | undefined, options: string[]): DieTest | boolean {
  const text = JSON.stringify(predicate ?? []);
  // A comparison such as "at least level 5" names an option without its last part.
  const asked = options.filter((option) => text.includes(option.replace(/:[^:]*$/, "")));
  const condition = { statements: [JSON.parse(text) as unknown].flat(), options: asked };
  return /check:(roll:)?total/.test(text) ? condition : holds(condition, []);
}

/** An entry with its condition. One that can never apply is left out. */
const conditional = <T extends object>(entry: T, when: DieTest | boolean): (T & { when: DieTest | undefined })[] =>
  when ? [{ ...entry, when: when === true ? undefined : when }] : [];

/** Records what a check that is about to be rolled could come to. */
export function recordOutcomeRules({ notes = [], dosAdjustments = [], options = [] }: CheckContext): OutcomeRules {
  return {
    notes: notes.flatMap((note) => {
      const ofItem = note.rule?.item.getRollOptions("parent") ?? [];
      return conditional({ note: noteOf(note) }, dieTestOf(note.predicate, [...options, ...ofItem]));
    }),
    adjustments: dosAdjustments.flatMap((entry) => {
      const when = dieTestOf(entry.predicate, [...(entry.options ?? options)]);
      return conditional({ adjustments: adjustmentsAt(entry, "adjustments") }, when);
    }),
  };
}

function applying<T extends { when?: DieTest }>(entries: T[], natural: number, total: number, dc: number): T[] {
  return entries.filter(({ when }) => !when || holds(when, postRollOptions(natural, total, dc)));
}

/** The adjustments that a check has with this die and total. Of two for the same outcome, the later wins. */
function adjustmentsFor({ dc, rules, adjustments }: Check, natural: number, total: number): Adjustments {
  if (!rules) return adjustments;
  const entries = applying(rules.adjustments, natural, total, dc).flatMap((entry) => Object.entries(entry.adjustments));
  return Object.fromEntries(entries);
}

/** How a check comes out with this die and total. */
export const resultFor = (check: Check, natural: number, total: number): CheckResult =>
  resultOf(natural, total - check.dc, adjustmentsFor(check, natural, total));

/** The notes that a check shows with this die, total and degree. */
export function notesFor(check: Check, natural: number, total: number, degree: number): Note[] {
  const recorded = check.rules && applying(check.rules.notes, natural, total, check.dc).map(({ note }) => note);
  return (recorded ?? check.notes).filter(({ outcome }) => !outcome.length || outcome.includes(outcomeAt(degree)));
}

/** Notes without their undefined fields, as Foundry would store them. */
export const asStored = (notes: Note[]): unknown => JSON.parse(JSON.stringify(notes));
