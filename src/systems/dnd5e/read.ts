import { CRITICAL_SUCCESS, FAILURE, SUCCESS } from "../../rules/model/degrees";
import type { RollKind } from "../../rules/model/world";
import { listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import type { D20Reading, DamageReading, MessageData, ParsedMessage } from "../adapter";
import { isByPlayer, messageById, speakersOf, tokenAt } from "../common/documents";
import { systemSetting } from "../common/settings";
import { d20Of, parseRoll, type RollData } from "../d20/roll-data";
import { criticalFacts } from "./criticals";
import { deathSaveOutcome } from "./death-saves";
import { describeMessage, describeOrigin, kindOf, type DescribedMessage } from "./message-data";
import { hiddenByMidi, isMidiCopy, isPostedApart, midiDamage, saverOf } from "./midi-qol";
import { hidesBonus, isAboutToMove, isQuickCard, quickRollsAt, withoutSpareDice } from "./rsreforged";
import { damageTypeOf, extremesOf } from "./roll-options";

/** A d20 test, and its place in the message's `rolls`. */
export interface TestReading extends D20Reading {
  position: number;
}

/** Types of damage roll that restore hit points. */
export const HEALING = ["healing", "temphp", "maximum"];

/** Types of roll whose dice would be taken for damage if they were read as plain rolls. */
const HARMLESS = ["generic", "hitDie", "hitPoints", "recharge"];

/** What a successful save leaves of the damage. */
const SHARES_ON_SAVE = new Map<string | undefined, number>([
  ["none", 0],
  ["half", 0.5],
  ["full", 1],
]);

/** An AC has a setting of its own. */
function attackVisibility(message: DescribedMessage): Partial<D20Reading> {
  const visibility = systemSetting("attackRollVisibility");
  return {
    shown: visibility === "all" && !hidesBonus(message),
    outcomeShown: visibility === "all" || visibility === "hideAC",
  };
}

/** A DC, and with it the outcome, is as secret as the card that asked for the roll. */
function challengeVisibility(message: DescribedMessage): Partial<D20Reading> {
  const visibility = systemSetting("challengeVisibility");
  const askedByPlayer = message.origin ? messageById(message.origin)?.author?.isGM === false : isByPlayer(message);
  const shown = visibility === "all" || (visibility === "player" && askedByPlayer);
  return { shown, outcomeShown: shown };
}

/** A request for a roll has a speaker too, but only an item's card has someone behind the effect. */
const casterOf = (message: DescribedMessage): string[] =>
  describeOrigin(message)?.hasItem ? speakersOf(message.origin) : [];

/** Only an attack has criticals and fumbles that decide the outcome whatever the total. */
function outcomeRules(kind: RollKind, roll: RollData, resisted: boolean): Partial<D20Reading> {
  // The DC, or the AC where exactly one token was targeted.
  const target = numberAt(roll, "options.target");
  if (target === undefined) return {};
  const extreme = kind === "attack" ? extremesOf(roll) : () => 0;
  return {
    degree(natural, total) {
      if (extreme(natural)) return extreme(natural) > 0 ? CRITICAL_SUCCESS : FAILURE;
      return resisted || total >= target ? SUCCESS : FAILURE;
    },
    givesOutcomeAway: (natural) => extreme(natural) !== 0,
    ...(kind === "death" && { deathSave: (natural, degree) => deathSaveOutcome(roll, natural, degree) }),
  };
}

/** What sets apart a target's save that is kept on the caster's card. */
const asTargetsSave = (card: DescribedMessage, saver: string, position: number): Partial<D20Reading> => ({
  roller: saver,
  against: speakersOf(card._id),
  label: tokenAt(saver)?.name,
  storedAt: `rolls.${position}`,
});

function readTest(message: DescribedMessage, stored: RollData, position: number): TestReading | undefined {
  const saver = saverOf(stored);
  const kind = saver ? "save" : kindOf(message.rollType ?? stringAt(stored, "options.rollType"));
  if (!kind || stored.class === "DamageRoll" || (saver && isPostedApart(message, saver))) return undefined;
  const data = withoutSpareDice(message, stored);
  const fixed = kind === "initiative" && !data.terms.some((term) => term.faces);
  if (!fixed && !d20Of(data)) return undefined;
  const reading = {
    position,
    kind,
    data,
    fixed,
    action: message.origin ?? message._id,
    against: kind === "attack" ? message.targets : casterOf(message),
    armed: stringsAt(stored, "options.fateShards.armed"),
    ...(saver && asTargetsSave(message, saver, position)),
    ...(kind === "attack" ? attackVisibility(message) : challengeVisibility(message)),
    ...outcomeRules(kind, data, message.resisted),
  };
  return { ...reading, ...hiddenByMidi(message, reading) };
}

/** All of a message's damage rolls are one effect, since the system applies them together. */
function readDamage(message: DescribedMessage, rolls: RollData[], d20s: D20Reading[]): DamageReading[] {
  const harmful = rolls.filter((roll) => !HEALING.includes(damageTypeOf(roll) ?? ""));
  const [main] = harmful.toSorted((a, b) => b.total - a.total);
  if (!main || message.rollType === "healing") return [];
  return [
    {
      total: harmful.reduce((sum, roll) => sum + Math.max(0, roll.total), 0),
      kind: damageTypeOf(main),
      against: message.targets,
      action: message.origin ?? message._id,
      attack: d20s[0]?.kind === "attack" ? 0 : undefined,
      onSave: SHARES_ON_SAVE.get(message.onSave),
      defensesMultiply: true,
      // The system began to name the card in version 5.3. RSReforged's buttons never do.
      appliedUnnamed: /^5\.[0-2]\b/.test(game.system.version) || isQuickCard(message),
      ...criticalFacts(harmful),
      ...midiDamage(message),
    },
  ];
}

export function read(source: MessageData): ParsedMessage | undefined {
  const rollsAt = quickRollsAt(source);
  const stored = listAt(source, rollsAt ?? "rolls").map(parseRoll);
  if (!stored.length) return undefined;
  const message = { ...source, ...describeMessage(source) };
  // The same roll is also on another card. Read twice, its armed effects would be charged twice.
  if (isMidiCopy(message) || isAboutToMove(message)) return { d20s: [], damage: [] };
  const d20s = stored.flatMap((roll, position) => (roll && readTest(message, roll, position)) ?? []);
  const rolls = stored.filter((roll) => roll !== undefined);
  const damageRolls = rolls.filter((roll) => roll.class === "DamageRoll");
  const harmless = HARMLESS.includes(message.rollType ?? "") && !rolls.some(d20Of);
  if (!d20s.length && !damageRolls.length && !harmless && !rolls.some(saverOf)) return undefined;
  return { d20s, damage: readDamage(message, damageRolls, d20s), rollsAt };
}
