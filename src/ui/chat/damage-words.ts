import type { DamageChoice } from "../../rules/damage/choices";
import { appliedOf } from "../../rules/damage/corrections";
import { takenOf } from "../../rules/damage/replay";
import type { Reduction } from "../../rules/model/writes";
import type { Hit } from "../../rules/model/records";
import { t } from "../words/text";

/** What was done to a roll as it was applied, if anything. */
function applyingStep(total: number, applied: number): string[] {
  if (applied === total) return [];
  if (applied === Math.floor(total / 2)) return [t("damage.steps.half")];
  return [applied === total * 2 ? t("damage.steps.double") : t("damage.steps.applied", { amount: applied })];
}

function reductionStep({ share, portion }: Reduction): string {
  if (portion) return t(share ? "damage.steps.partHalved" : "damage.steps.partNegated");
  return t(share ? "damage.steps.halved" : "damage.steps.negated");
}

/** What a victim lost and why: "14, half for the save, halved by fate: Maren lost 3." Without `total` the roll is secret. */
export function lossInWords(who: string, hit: Hit, total?: number): string {
  const { amount, reductions = [], struck } = hit;
  const applied = appliedOf(hit);
  const defenses = amount === applied ? [] : [t("damage.steps.defenses", { amount })];
  const before = total === undefined ? [String(amount)] : [String(total), ...applyingStep(total, applied), ...defenses];
  const fate = struck ? [t("damage.steps.missed")] : reductions.map(reductionStep);
  return t("damage.lost", { who, taken: takenOf(hit), steps: [...before, ...fate].join(", ") });
}

/** The sentence above a choice's button, where the button does not say it all. */
export function choiceQuestion(who: string, choice: DamageChoice): string | undefined {
  const values = { who, from: choice.from, to: choice.to };
  if (choice.kind === "reduced") return t("damage.choice.reduced", values);
  if (choice.kind !== "corrected") return undefined;
  const { assumes } = choice.correction;
  if (assumes) return t(`damage.choice.${{ plain: "ifPlain", saved: "ifSaved", failed: "ifFailed" }[assumes]}`, values);
  return t(choice.to === undefined ? "damage.choice.correctedDice" : "damage.choice.corrected", values);
}

/** What a choice's button says. */
export function choiceLabel(who: string, { kind, victim, from = 0, to }: DamageChoice): string {
  if (kind === "done") return t("damage.button.done");
  if (kind === "hits") return t(victim ? "damage.button.hitsFor" : "damage.button.hits", { who });
  if (kind === "missed" && from) return t("damage.button.missedGiveBack", { who, amount: from });
  if (kind === "missed") return t(victim ? "damage.button.missedFor" : "damage.button.missed", { who });
  if (to === undefined) return t("damage.button.throwDice");
  if (to === from) return t("damage.button.keep");
  return t(to < from ? "damage.button.giveBack" : "damage.button.takeMore", { amount: Math.abs(from - to) });
}
