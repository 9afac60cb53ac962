/** What chat says under a damage card: what is still to be taken, what was lost and why, and what a click can settle. */
import { api } from "../../api";
import { rawFlag } from "../../foundry/documents";
import type { Message } from "../../foundry/read/messages";
import { OWN_LATEST_WITHIN, recentMessages } from "../../foundry/read/recent";
import type { Snapshot } from "../../foundry/read/snapshot";
import { history, saved } from "../../foundry/storage/store";
import { damageChoices } from "../../rules/damage/choices";
import { outdates } from "../../rules/damage/corrections";
import { followUpsOn, type StandingFollowUp, struckBy } from "../../rules/damage/follow-ups";
import { hasLanded, isMarkedDone, reductionTerms, typedAsTold } from "../../rules/damage/reductions";
import { takenOf } from "../../rules/damage/replay";
import { liveHits, looksLike, reductionsOn, tiedHits } from "../../rules/damage/sources";
import { damageKey, standing } from "../../rules/model/history";
import type { Hit, PendingReduction } from "../../rules/model/records";
import { controls, sees } from "../../rules/sides";
import type { Creature, DamageRoll } from "../../rules/model/world";
import type { Actions } from "../controls/controls";
import { shownName, t } from "../words/text";
import { choiceLabel, choiceQuestion, lossInWords } from "./damage-words";

/** All that is said of one damage roll. */
interface DamageNote {
  message: string;
  roll: number;
  /** Tells apart the rolls of one card. */
  label?: string;
  /** The card's own total no longer counts for anybody. */
  struck: boolean;
  facts: string[];
  /** What whoever applies the damage should do next. */
  hints: string[];
  choices: { id: string; question?: string; label: string }[];
}

export const damageActions: Actions = {
  settleDamage: ({ data: { message = "", roll, choice = "" } }) =>
    api.settleDamage({ id: message }, choice, Number(roll)),
};

/** Whether the ledger has had a say in a card's damage. This reads nothing of the card itself. */
export const hasDamageNotes = ({ id }: Message): boolean =>
  saved().table.pendingReductions.some(({ message }) => message === id) ||
  history().touching(damageKey(id ?? "")).length > 0;

/** Whether what is said under a card may still change with any update of hit points. */
export const awaitsDamage = (message: Message): boolean =>
  recentMessages().slice(0, OWN_LATEST_WITHIN).includes(message) &&
  (hasDamageNotes(message) || !!rawFlag(message, "hit"));

/** The hit points of the GM's creatures are the GM's business. */
const knowsLosses = ({ user }: Snapshot, victim: Creature): boolean => user.gm || victim.owners.length > 0;

function lossOf(context: Snapshot, victim: Creature, hit: Hit): string {
  const roll = context.world.damage(hit.message ?? "", hit.index ?? 0);
  const total = roll && sees(context.user.id, roll) ? roll.total : undefined;
  return lossInWords(shownName(context, victim.who), hit, total);
}

function hintsFor(roll: DamageRoll, left: number): string[] {
  if (roll.canBeTied) return [t("damage.applyAsUsual"), ...(left ? [t("damage.orType", { left })] : [])];
  return [left ? t("damage.typeIt", { left, total: roll.total }) : t("damage.typeNothing")];
}

/** What is said of a reduction that has changed no hit. */
function whileWaiting(
  context: Snapshot,
  roll: DamageRoll,
  pending: PendingReduction,
): Pick<DamageNote, "facts" | "hints"> {
  const victim = context.world.creature(pending.victim);
  const isMoot = !victim || hasLanded(context, pending, victim) || struckBy(context, roll, pending.victim);
  if (isMoot) return { facts: [], hints: [] };
  const { total } = roll;
  const who = shownName(context, victim.who);
  const left = takenOf({ amount: total, reductions: [reductionTerms(context, pending, roll)] });
  if (isMarkedDone(context, pending)) return { facts: [t("damage.spared", { who })], hints: [] };
  if (knowsLosses(context, victim) && typedAsTold(context, pending, victim)) {
    return { facts: [t("damage.typedAsTold", { who, taken: left })], hints: [] };
  }
  const facts = [t(left ? "damage.waiting" : "damage.negate", { who, left, total })];
  // Once the whole roll has been typed, telling anyone to take it off would deal it twice.
  const isTyped = liveHits(victim).some((hit) => looksLike(hit, roll));
  return { facts, hints: controls(context, victim) && !isTyped ? hintsFor(roll, left) : [] };
}

/** Whether this user may know how the attack behind a follow-up came out. */
function knowsOutcome({ world, user }: Snapshot, { cause }: StandingFollowUp): boolean {
  const attack = world.roll(cause.message, cause.index);
  return user.gm || (!!attack && (attack.shown || !!attack.outcomeShown) && sees(user.id, attack));
}

/** What has become of the attack behind a roll, as far as this user may know. */
function afterAttack(
  context: Snapshot,
  roll: DamageRoll,
  followUp: StandingFollowUp,
  landed: boolean,
): Pick<DamageNote, "facts" | "hints"> {
  const { user } = context;
  if (followUp.role === "part") return { facts: [], hints: user.gm ? [t("damage.partChanged")] : [] };
  if (followUp.to === null) {
    if (!user.gm) return { facts: [], hints: [] };
    const isOneOfSeveral = context.world.causes(roll.message, roll.index, "").length > 1;
    return { facts: [t(isOneOfSeveral ? "damage.someAttackChanged" : "damage.attackChanged")], hints: [] };
  }
  if (!knowsOutcome(context, followUp) || !outdates(followUp, roll)) return { facts: [], hints: [] };
  const untilLanded = landed ? [] : [t("damage.rollAgain")];
  const hints = roll.otherTotal === null ? [t("damage.otherDice")] : untilLanded;
  return { facts: [t(roll.critical ? "damage.nowPlain" : "damage.nowCritical")], hints: user.gm ? hints : [] };
}

/** Whether a roll is struck out for a victim, and this user may know: by the outcome, the hit points or the GM's word. */
function isKnownStruck(context: Snapshot, roll: DamageRoll, victim?: Creature): boolean {
  const followUps = followUpsOn(context, roll);
  const entry = struckBy(context, roll, victim?.who.id ?? "", followUps);
  const followUp = followUps.find((one) => one.entry === entry);
  if (!followUp) return false;
  const isGmsWord = context.history.get(followUp.entry)?.type === "settleDamage";
  return isGmsWord || knowsOutcome(context, followUp) || (!!victim && knowsLosses(context, victim));
}

/** For whom a roll is struck out, as far as this user may know. */
function strikesOf(context: Snapshot, roll: DamageRoll, victims: Creature[]): { struck: boolean; facts: string[] } {
  const missed = victims.filter((victim) => isKnownStruck(context, roll, victim));
  const struck = victims.length ? missed.length === victims.length : isKnownStruck(context, roll);
  const each = missed.map(({ who }) => t("damage.struckFor", { who: shownName(context, who) }));
  return { struck, facts: struck ? [t("damage.struck")] : each };
}

function noteOn(context: Snapshot, roll: DamageRoll): Omit<DamageNote, "message" | "roll"> | undefined {
  const { world, history: ledger } = context;
  const [reductions, followUps] = [reductionsOn(context, roll), followUpsOn(context, roll)];
  // A reduction leaves the table with its session, but what it did is still told.
  const wasReduced =
    reductions.length > 0 ||
    standing(ledger, roll.message, "use").some(({ effect }) => context.effects[effect].on === "damage");
  if (!wasReduced && !followUps.length) return undefined;
  const victims = world.victims(roll);
  const losses = victims
    .filter((victim) => knowsLosses(context, victim))
    .flatMap((victim) =>
      tiedHits(victim, roll)
        .filter((hit) => hit.reductions ?? followUps.length)
        .map((hit) => lossOf(context, victim, hit)),
    );
  const strikes = strikesOf(context, roll, victims);
  const attack = followUps.findLast(({ role }) => role !== "save");
  const parts = [
    ...(attack ? [afterAttack(context, roll, attack, losses.length > 0)] : []),
    ...reductions.map((pending) => whileWaiting(context, roll, pending)),
  ];
  return {
    struck: strikes.struck,
    facts: [...strikes.facts, ...parts.flatMap(({ facts }) => facts), ...losses],
    hints: [...new Set(parts.flatMap(({ hints }) => hints))],
    choices: damageChoices(context, roll).map((choice) => {
      const who = shownName(context, choice.victim?.who);
      return { id: choice.id, question: choiceQuestion(who, choice), label: choiceLabel(who, choice) };
    }),
  };
}

/** Under the system's own report of a hit, why it was not what the roll showed. */
function noteOnReport(
  context: Snapshot,
  { hit: id, against }: DamageRoll,
): Omit<DamageNote, "message" | "roll"> | undefined {
  const victim = context.world.creature(against[0] ?? "");
  const hit = victim?.hits.find((one) => one.id === id);
  const wasChanged = !!hit && !hit.reverted && takenOf(hit) !== hit.amount;
  if (!victim || !wasChanged || !knowsLosses(context, victim)) return undefined;
  return { struck: false, facts: [lossOf(context, victim, hit)], hints: [], choices: [] };
}

/** The notes on each of a card's damage rolls that has anything to say to this user. */
export function damageNotesOf(context: Snapshot, message: Message): DamageNote[] {
  const id = message.id ?? "";
  const { d20s, damage } = context.world.open(message).parsed;
  // The system's report of a hit has no roll of its own.
  return (damage.length ? damage : [undefined]).flatMap((reading, index) => {
    const roll = context.world.damage(id, index);
    const note = roll && sees(context.user.id, roll) && (roll.hit ? noteOnReport : noteOn)(context, roll);
    if (!note || !(note.facts.length || note.choices.length)) return [];
    // Only a card's first total can be told from its other numbers and crossed out.
    const struck = note.struck && !index && !d20s.length;
    return { ...note, struck, message: id, roll: index, label: damage.length > 1 ? reading?.label : undefined };
  });
}
