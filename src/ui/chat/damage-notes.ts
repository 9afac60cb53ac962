/** What chat says under a damage card: what is still to be taken, what was lost and why, and what a click can settle. */
import { api } from "../../api";
import type { Message } from "../../foundry/read/messages";
import { OWN_LATEST_WITHIN, recentMessages } from "../../foundry/read/recent";
import type { Snapshot } from "../../foundry/read/snapshot";
import { history, saved } from "../../foundry/storage/store";
import { blowOn, duesOf, outdates } from "../../rules/damage/amounts";
import { changesOnlyTie, type DamageChoice, damageChoices, victimsOf } from "../../rules/damage/choices";
import { fateOf, reductionsOn } from "../../rules/damage/fate";
import { followUpsOn, type StandingFollowUp, strikeOn } from "../../rules/damage/follow-ups";
import { hasForgotten, tiedHits } from "../../rules/damage/hits";
import { leftOf } from "../../rules/damage/play";
import { damageKey, standing } from "../../rules/model/history";
import { knowsAffairsOf, knowsOutcome } from "../../rules/secrets";
import { controls, sees } from "../../rules/sides";
import type { Creature, DamageRoll, OpenHit } from "../../rules/model/world";
import type { Actions } from "../controls/controls";
import { shownName, t } from "../words/text";
import { undoView, type UndoWords } from "../words/undo";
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
  /** A `quiet` one only changes a tie, which is rarely needed. */
  choices: { id: string; question?: string; label: string; quiet: boolean }[];
  /** The Undo buttons of what the module itself has dealt. */
  undos: { id: string; undo: UndoWords }[];
}

type Words = Pick<DamageNote, "facts" | "hints">;

const NO_WORDS: Words = { facts: [], hints: [] };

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
  recentMessages().slice(0, OWN_LATEST_WITHIN).includes(message) && hasDamageNotes(message);

/** What is said of a reduction whose roll has not landed. It goes by the victim's save, where this user knows that. */
function whileWaiting(context: Snapshot, roll: DamageRoll, victim: Creature): Words {
  // A note that went away would tell of a miss that this user may not know of.
  const fate = { reductions: fateOf(context, roll, victim).reductions };
  if (
    !fate.reductions ||
    knownStrike(context, roll, victim) ||
    tiedHits(victim, roll).length ||
    hasForgotten(victim, roll.message)
  )
    return NO_WORDS;
  const dues = duesOf(context, roll, victim).filter(({ dice }) => !dice?.length);
  const [left = leftOf(roll.total, fate), ifSaved = left] = dues.map(({ fixed }) =>
    leftOf(blowOn(context, roll, victim, fixed).amount, fate),
  );
  const values = { who: shownName(context, victim.who), total: roll.total, left, ifSaved };
  const facts = [t(!left ? "damage.negate" : ifSaved === left ? "damage.waiting" : "damage.waitingOnSave", values)];
  if (left && !knowsAffairsOf(context, victim.who)) return { facts, hints: [t("damage.beforeDefenses")] };
  // A GM has the Deal button instead.
  const mayApply = !context.user.gm && roll.canBeTied && controls(context, victim);
  return { facts, hints: left && mayApply ? [t("damage.applyAsUsual")] : [] };
}

/** Whether this user may know how the attack behind a follow-up came out. */
function knowsCause(context: Snapshot, { cause }: StandingFollowUp): boolean {
  const attack = context.world.roll(cause.message, cause.index);
  return context.user.gm || (!!attack && knowsOutcome(context, attack));
}

/** What has become of the attack behind a roll, as far as this user may know. */
function afterAttack(context: Snapshot, roll: DamageRoll, followUp: StandingFollowUp): Words {
  const { user } = context;
  if (followUp.role === "part") return { facts: [], hints: user.gm ? [t("damage.partChanged")] : [] };
  if (followUp.to === null) {
    if (!user.gm) return NO_WORDS;
    if (followUp.role === "range") return { facts: [t("damage.maybeOutOfRange")], hints: [] };
    const isOneOfSeveral = context.world.causes(roll.message, roll.index, "").length > 1;
    return { facts: [t(isOneOfSeveral ? "damage.someAttackChanged" : "damage.attackChanged")], hints: [] };
  }
  if (!knowsCause(context, followUp) || !outdates(followUp, roll)) return NO_WORDS;
  const hints = user.gm && roll.otherTotal === null ? [t("damage.otherDice")] : [];
  return { facts: [t(roll.critical ? "damage.nowPlain" : "damage.nowCritical")], hints };
}

/** What strikes out a roll for a victim, if this user may know: by the outcome, the hit points or the GM's word. */
function knownStrike(context: Snapshot, roll: DamageRoll, victim?: Creature): StandingFollowUp | undefined {
  const strike = strikeOn(context, roll, victim?.who.id ?? "");
  if (!strike) return undefined;
  const isGmsWord = strike.role === "range" || context.history.get(strike.entry)?.type === "settleDamage";
  return isGmsWord || knowsCause(context, strike) || (!!victim && knowsAffairsOf(context, victim.who))
    ? strike
    : undefined;
}

/** For whom a roll is struck out, as far as this user may know. An area effect may still reach others. */
function strikesOf(context: Snapshot, roll: DamageRoll, victims: Creature[]): { struck: boolean; facts: string[] } {
  const strikes = (victims.length ? victims : [undefined]).map((victim) => knownStrike(context, roll, victim));
  if (strikes.every((strike) => strike?.role === "attack")) return { struck: true, facts: [t("damage.struck")] };
  const facts = victims.flatMap(({ who }, i) => {
    const role = strikes[i]?.role;
    return role ? t(role === "range" ? "damage.outOfRange" : "damage.struckFor", { who: shownName(context, who) }) : [];
  });
  return { struck: false, facts };
}

/** A loss is told where fate has had a say. To a GM, so is the tie of a typed one, while a player could act on it. */
function isWorthTelling({ user }: Snapshot, roll: DamageRoll, victim: Creature, hit: OpenHit): boolean {
  const isTieNews = user.gm && !!hit.typed && roll.open && victim.owners.length > 0;
  return isTieNews || !!(hit.reductions ?? hit.struck ?? hit.amended);
}

function undosOf(context: Snapshot, { id, typed }: OpenHit): DamageNote["undos"] {
  const deal = typed ? undefined : context.history.get(id);
  const undo = deal && undoView(context, deal).undo;
  return undo ? [{ id, undo: { ...undo, label: t("damage.undoDeal") } }] : [];
}

function noteOn(context: Snapshot, roll: DamageRoll): Omit<DamageNote, "message" | "roll"> | undefined {
  const { user, history: ledger } = context;
  const followUps = followUpsOn(context, roll);
  // A reduction leaves the table with its session, but what it did is still told.
  const isChanged =
    followUps.length + reductionsOn(context, roll).length + standing(ledger, roll.message, "use").length > 0;
  if (!isChanged && !(user.gm && roll.open)) return undefined;
  const victims = victimsOf(context, roll);
  const told = victims
    .filter((victim) => knowsAffairsOf(context, victim.who))
    .flatMap((victim) => tiedHits(victim, roll).map((hit) => ({ victim, hit })))
    .filter(({ victim, hit }) => followUps.length > 0 || isWorthTelling(context, roll, victim, hit));
  const strikes = strikesOf(context, roll, victims);
  const attack = followUps.findLast(({ role }) => role !== "save");
  const parts = [
    attack ? afterAttack(context, roll, attack) : NO_WORDS,
    ...victims.map((victim) => whileWaiting(context, roll, victim)),
  ];
  const isShown = ({ kind, hit, victim }: DamageChoice): boolean =>
    kind === "untie" ? told.some((one) => one.hit === hit) : kind !== "tie" || isChanged || !!victim?.owners.length;
  const choices = damageChoices(context, roll).filter(isShown);
  const ofDefenses = t(roll.canBeTied ? "damage.applyInstead" : "damage.noResistances");
  const leftToTable = choices.some(({ leavesDefenses }) => leavesDefenses) ? [ofDefenses] : [];
  return {
    struck: strikes.struck,
    facts: [
      ...strikes.facts,
      ...parts.flatMap(({ facts }) => facts),
      ...told.map(({ victim, hit }) => lossInWords(shownName(context, victim.who), hit, roll)),
    ],
    hints: [...new Set(parts.flatMap(({ hints }) => hints)), ...leftToTable],
    choices: choices.map((choice) => {
      const who = shownName(context, choice.victim?.who);
      return {
        id: choice.id,
        question: choiceQuestion(who, choice),
        label: choiceLabel(who, choice),
        quiet: changesOnlyTie(choice),
      };
    }),
    undos: user.gm ? told.flatMap(({ hit }) => undosOf(context, hit)) : [],
  };
}

/** The notes on each of a card's damage rolls that has anything to say to this user. */
export function damageNotesOf(context: Snapshot, message: Message): DamageNote[] {
  const id = message.id ?? "";
  const { d20s, damage } = context.world.open(message).parsed;
  return damage.flatMap((reading, index) => {
    const roll = context.world.damage(id, index);
    const note = roll && sees(context.user.id, roll) && noteOn(context, roll);
    if (!note || !(note.facts.length || note.choices.length)) return [];
    // Only a card's first total can be told from its other numbers and crossed out.
    const struck = note.struck && !index && !d20s.length;
    return { ...note, struck, message: id, roll: index, label: damage.length > 1 ? reading.label : undefined };
  });
}
