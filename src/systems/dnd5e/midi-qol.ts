/**
 * Midi-QOL rolls an attack, its damage and the targets' saves into one card, and settles them at once. It keeps its own copy
 * of the rolls and writes that over the card at each step, so its cards are read but never rewritten.
 */
import { SUCCESS } from "../../rules/model/degrees";
import { at, isSetAt, stringAt } from "../../util/unknown";
import type { Caveat, D20Reading, DamageReading, Edit } from "../adapter";
import { isByPlayer, messageById, tokenAt } from "../common/documents";
import { settingOf } from "../common/settings";
import { naturalOf, type RollData } from "../d20/roll-data";
import { describeOrigin, type DescribedMessage, type SystemMessage } from "./message-data";
import type { Message5e } from "./types";

const midiSetting = (key: string): string | undefined => stringAt(settingOf("midi-qol", "ConfigSettings"), key);

/** Whether Midi tells only the GM what came of attacks, or of saves. */
const keepsResults = (key: "autoCheckHit" | "autoCheckSaves"): boolean =>
  ["whisper", "gmOnly"].includes(midiSetting(key) ?? "");

const NO_OUTCOME = { shown: false, outcomeShown: false };

/** Whether this is the card of a workflow, and not a roll that was posted on its own. */
export const isMidiCard = ({ midi, rollType }: SystemMessage): boolean => midi && !rollType;

/** Whether Midi has made this roll, or the card that asked for it. */
const isAutomated = (message: SystemMessage): boolean => message.midi || !!describeOrigin(message)?.midi;

/** For a GM's private attack Midi also posts the roll on its own, and hides that copy. */
export const isMidiCopy = (message: DescribedMessage): boolean => isSetAt(message, "flags.midi-qol.gmHide");

/** How players are shown a GM's attack or damage. Settings that were saved by an older Midi have one choice for both. */
function displayOf(message: DescribedMessage, key: "gmAttackDisplay" | "gmDamageDisplay"): string {
  if (isByPlayer(message)) return "full";
  return midiSetting(key) ?? ((midiSetting("hideRollDetails") ?? "none") === "none" ? "full" : "hidden");
}

function hiddenOfAttack(message: DescribedMessage): Partial<D20Reading> {
  const display = at(message, "flags.midi-qol.GMOnlyAttackRoll") ? "hidden" : displayOf(message, "gmAttackDisplay");
  return {
    ...(keepsResults("autoCheckHit") && NO_OUTCOME),
    veiled: display !== "full",
    gmOnly: !["full", "hideFormula", "attackTotal"].includes(display),
  };
}

/** Players see their characters' dice. Of another creature's save they see no more than of its outcome, and often less. */
function hiddenOfSave(message: DescribedMessage, { roller, outcomeShown }: D20Reading): Partial<D20Reading> {
  const outcome = keepsResults("autoCheckSaves") ? NO_OUTCOME : undefined;
  const token = tokenAt(roller);
  const actor = roller ? token?.actor : messageById(message._id)?.speakerActor;
  if (actor?.hasPlayerOwner) return { ...outcome };
  const display = midiSetting("autoCheckSaves");
  const gmOnly = !!outcome || !outcomeShown || display === "allNoRoll" || !actor || !!token?.hidden;
  return { ...outcome, veiled: display !== "allShow", gmOnly };
}

/** What Midi hides from players of a d20, beyond what the system does. */
export function hiddenByMidi(message: DescribedMessage, reading: D20Reading): Partial<D20Reading> {
  if (at(message, "flags.midi-qol.obscureRoll")) return { ...NO_OUTCOME, veiled: true, gmOnly: true };
  if (reading.kind === "attack") return isMidiCard(message) ? hiddenOfAttack(message) : {};
  return reading.kind === "save" && isAutomated(message) ? hiddenOfSave(message, reading) : {};
}

/** Midi applies its card's damage without naming the card. It also has rules of its own for critical hits. */
export function midiDamage(message: DescribedMessage): Partial<DamageReading> {
  if (!isMidiCard(message)) return {};
  const criticals = midiSetting(isByPlayer(message) ? "criticalDamage" : "criticalDamageGM") ?? "default";
  return {
    appliedUnnamed: true,
    gmOnly: displayOf(message, "gmDamageDisplay") === "hidden",
    ...(criticals !== "default" && { otherTotal: null }),
  };
}

/** The uuid of the token that made this save, if Midi has added it to the caster's card. */
export const saverOf = (roll: RollData): string | undefined => stringAt(roll.options, "midi-qol.targetUuid");

/** Whether a save on the caster's card is only a copy of one that has a message of its own. */
export function isPostedApart(card: DescribedMessage, saver: string): boolean {
  const rolls = (messageById(card._id) as Message5e | undefined)?.getAssociatedRolls() ?? [];
  return rolls.some(
    ({ type, speaker }) => ["save", "check"].includes(type) && saver.endsWith(`.${String(speaker.token)}`),
  );
}

function leftOfAttack(before: number, after: number): Caveat {
  if (before < SUCCESS) return "left.hit";
  if (after < SUCCESS) return "left.miss";
  return after > before ? "left.critical" : "left.plainHit";
}

/** What is left for the table to do, where Midi has acted on the old outcome of an attack or a save. */
export function leftByMidi(message: SystemMessage, { reading, degree }: Edit): Caveat[] {
  const { kind, data } = reading;
  if (!isAutomated(message) || (kind !== "attack" && kind !== "save")) return [];
  const before = reading.degree?.(naturalOf(data) ?? 0, data.total);
  if (before === undefined || degree === null) return ["automation"];
  if (before === degree) return ["left.nothing"];
  if (kind === "attack") return [leftOfAttack(before, degree)];
  return [degree > before ? "left.saved" : "left.failed"];
}
