/**
 * Midi-QOL rolls an attack and its damage into one card, and settles hits and saves at once. It keeps its own copy of
 * the rolls and writes that over the card at each step, so its cards are read but never rewritten.
 */
import { stringAt } from "../../util/unknown";
import type { Caveat, D20Reading, Edit } from "../adapter";
import { settingOf } from "../common/settings";
import { naturalOf } from "../d20/roll-data";
import { describeOrigin, type SystemMessage } from "./message-data";

/** The choices of "hide roll details" under which players still see the total of a GM's attack. */
const SHOWS_TOTAL = ["details", "detailsDSN", "attackTotalOnly"];

/** Whether this is the card of a workflow, and not a roll that was posted on its own. */
export const isMidiCard = ({ midi, rollType }: SystemMessage): boolean => !!midi && !rollType;

/** For a GM's private attack Midi also posts the roll on its own, and hides that copy. */
export const isMidiCopy = ({ midi }: SystemMessage): boolean => !!midi?.gmHide;

/** What Midi's own settings hide from players on one of its cards. */
export function hiddenByMidi(byGm: boolean): Partial<D20Reading> {
  const settings = settingOf("midi-qol", "ConfigSettings");
  const hideRollDetails = stringAt(settings, "hideRollDetails") ?? "none";
  const autoCheckHit = stringAt(settings, "autoCheckHit");
  const hidesHits = autoCheckHit === "whisper" || autoCheckHit === "gmOnly";
  const hits = hidesHits ? { shown: false, outcomeShown: false } : {};
  if (!byGm || hideRollDetails === "none") return hits;
  return { ...hits, veiled: true, gmOnly: !SHOWS_TOTAL.includes(hideRollDetails) };
}

function leftOfAttack(before: number, after: number): Caveat {
  if (before < 2) return "left.hit";
  if (after < 2) return "left.miss";
  return after > before ? "left.critical" : "left.plainHit";
}

/** What is left for the table to do, where Midi has acted on the old outcome of an attack or a save. */
export function leftByMidi(message: SystemMessage, { reading, degree }: Edit): Caveat[] {
  const { kind, data } = reading;
  const automated = !!(message.midi ?? describeOrigin(message)?.midi);
  if (!automated || (kind !== "attack" && kind !== "save")) return [];
  const before = reading.degree?.(naturalOf(data) ?? 0, data.total);
  if (before === undefined || degree === null) return ["automation"];
  if (before === degree) return ["left.nothing"];
  if (kind === "attack") return [leftOfAttack(before, degree)];
  return [degree > before ? "left.saved" : "left.failed"];
}
