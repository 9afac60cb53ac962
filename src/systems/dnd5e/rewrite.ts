import { CRITICAL_SUCCESS, FAILURE, SUCCESS } from "../../rules/model/degrees";
import { type Patch, patched } from "../../util/patch";
import type { Adapter, Caveat, Edit, MessageData } from "../adapter";
import { d20Of, type RollData, twiceOf } from "../d20/roll-data";
import { rollsPatch } from "../common/rolls-patch";
import { deathCaveats, deathPatch } from "./death-saves";
import { describeMessage, type SystemMessage } from "./message-data";
import { isMidiCard, leftByMidi } from "./midi-qol";
import type { TestReading } from "./read";
import { quickRollPatch, quickRollsAt } from "./rsreforged";

/**
 * Makes the system's own tests of a roll come out as `degree`, by moving thresholds that no card prints. Adding to the
 * total would give the DC away.
 */
function forceDegree(data: RollData, degree: number, attack: boolean): void {
  const success = degree >= SUCCESS;
  const die = d20Of(data)?.die;
  data.options = patched(data.options ?? {}, {
    target: success ? data.total : data.total + 1,
    "fateShards.degree": degree,
  });
  if (!die) return;
  die.options = { ...die.options };
  if (attack || !success) die.options.criticalSuccess = degree === CRITICAL_SUCCESS ? 1 : 21;
  if (success) die.options.criticalFailure = 0;
}

/** The edited roll, with the options by which the system draws it. */
function rollToStore({ reading, data: edited, shift, degree }: Edit): RollData {
  const data = structuredClone(edited);
  if (twiceOf(data) !== twiceOf(reading.data)) data.options = { ...data.options, advantageMode: twiceOf(data) };
  if (shift && degree !== null) forceDegree(data, degree, reading.kind === "attack");
  return data;
}

/** A save that is shifted into a failure is no longer resisted. */
function resistancePatch({ resisted, typed }: SystemMessage, { degree }: Edit): Patch {
  return resisted && degree === FAILURE ? { [typed ? "system.resisted" : "flags.dnd5e.roll.forceSuccess"]: false } : {};
}

/** Version 6 ends the spell from the card of a failed concentration save, which deletes its effects. */
const concentrationCaveats = ({ outcome }: SystemMessage, { degree }: Edit): Caveat[] =>
  outcome === "broken" && degree === SUCCESS ? ["concentration"] : [];

export function rewrite(source: MessageData, edit: Edit): ReturnType<Adapter["rewrite"]> {
  const message = describeMessage(source);
  const caveats = leftByMidi(message, edit);
  // The system draws its cards from `rolls`. One with stored markup is another module's, and would keep the old number.
  const hasOwnMarkup = /<\w/.test(source.content) && !quickRollsAt(source);
  if (hasOwnMarkup || isMidiCard(message)) return { caveats };
  const { position } = edit.reading as TestReading;
  const storeRoll = quickRollsAt(source) ? quickRollPatch : rollsPatch;
  return {
    patch: {
      ...storeRoll(source, position, { ...edit, data: rollToStore(edit) }),
      ...resistancePatch(message, edit),
      ...deathPatch(message, edit),
    },
    caveats: [...caveats, ...deathCaveats(message, edit), ...concentrationCaveats(message, edit)],
  };
}
