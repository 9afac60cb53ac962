import type { DamageChoice } from "../../rules/damage/choices";
import { takenOf } from "../../rules/damage/play";
import type { Reduction } from "../../rules/model/hit-points";
import type { DamageRoll, OpenHit } from "../../rules/model/world";
import { t } from "../words/text";

/** What was done to a roll as it was applied or corrected, if anything. */
function applyingStep({ total, critical }: DamageRoll, { amount, applied = amount, amended }: OpenHit): string[] {
  if (applied === total) return [];
  if (critical && applied < total && amended) return [t("damage.steps.plain", { amount: applied })];
  if (applied === Math.floor(total / 2)) return [t(critical ? "damage.steps.halfApplied" : "damage.steps.half")];
  return [applied === total * 2 ? t("damage.steps.double") : t("damage.steps.applied", { amount: applied })];
}

function reductionStep({ share, portion }: Reduction): string {
  if (portion) return t(share ? "damage.steps.partHalved" : "damage.steps.partNegated");
  return t(share ? "damage.steps.halved" : "damage.steps.negated");
}

/** What a victim lost and why: "14, half for the save, halved by fate: Maren lost 3." */
export function lossInWords(who: string, hit: OpenHit, roll: DamageRoll): string {
  const { amount, applied = amount, reductions = [], struck } = hit;
  const defenses = amount === applied ? [] : [t("damage.steps.defenses", { amount })];
  const before = [String(roll.total), ...applyingStep(roll, hit), ...defenses];
  const steps = [...before, ...(struck ? [t("damage.steps.struck")] : reductions.map(reductionStep))];
  const values = { who, taken: takenOf(hit), steps: steps.join(", ") };
  return t(steps.length > 1 ? "damage.lost" : "damage.lostAll", values);
}

/** The sentence above a choice's button, where the button does not say it all. */
export function choiceQuestion(who: string, { kind, from, to, due, blow }: DamageChoice): string | undefined {
  const values = { who, from, to };
  if (blow && kind !== "untie") return t(from === to ? "damage.choice.tie" : "damage.choice.reduced", values);
  if (kind !== "corrected") return undefined;
  if (due?.assumes)
    return t(`damage.choice.${{ plain: "ifPlain", saved: "ifSaved", failed: "ifFailed" }[due.assumes]}`, values);
  return t(to === undefined ? "damage.choice.correctedDice" : "damage.choice.corrected", values);
}

function dealLabel(who: string, { to: amount, due }: DamageChoice): string {
  if (amount === undefined) return t("damage.button.dealDice", { who });
  const label = t(amount ? "damage.button.deal" : "damage.button.done", { who, amount });
  return due?.assumes ? t(`damage.button.${due.assumes}`, { label }) : label;
}

function amountLabel({ from = 0, to }: DamageChoice): string {
  if (to === undefined) return t("damage.button.throwDice");
  if (to === from) return t("damage.button.keep");
  return t(to < from ? "damage.button.giveBack" : "damage.button.takeMore", { amount: Math.abs(from - to) });
}

function plainLabel(who: string, choice: DamageChoice): string {
  const { kind, victim, verdict, from = 0, to = 0 } = choice;
  if (kind === "deal" || kind === "done") return dealLabel(who, choice);
  if (kind === "untie")
    return t(to > from ? "damage.button.untieTakeMore" : "damage.button.untie", { amount: to - from });
  if (!verdict) return amountLabel(choice);
  if (kind === "hits") return t(victim ? "damage.button.hitsFor" : "damage.button.hits", { who });
  if (from) return t("damage.button.missedGiveBack", { who, amount: from });
  return t(victim ? "damage.button.missedFor" : "damage.button.missed", { who });
}

/** What a choice's button says. */
export function choiceLabel(who: string, choice: DamageChoice): string {
  const label = plainLabel(who, choice);
  return choice.rescue ? t("damage.button.pastRescue", { label }) : label;
}
