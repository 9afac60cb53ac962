/** A death save is an item of its roller's list, and its card says how it ended. */
import { FAILURE, SUCCESS } from "../../rules/model/degrees";
import { at, stringAt } from "../../util/unknown";
import type { Patch } from "../../util/patch";
import type { Caveat, Edit, Services } from "../adapter";
import { HP } from "../common/pools";
import { naturalOf, type RollData } from "../d20/roll-data";
import type { SystemMessage } from "./message-data";
import { extremesOf, optionsOf } from "./roll-options";

/** The counters and hit points that a death save leaves. */
interface Tally {
  success: number;
  failure: number;
  hp: number;
  /** How the saves ended, by the system's names. */
  outcome?: "revive" | "stable" | "death";
}

/** Works from the counters noted as the save was rolled. Undefined where none were. */
function tally({ reading, natural, degree }: Pick<Edit, "reading" | "natural" | "degree">): Tally | undefined {
  const { success, failure, successLimit = 3, failureLimit = 3 } = optionsOf(reading.data).fateShards;
  if (success === undefined || failure === undefined) return undefined;
  const extreme = extremesOf(reading.data)(natural);
  if (degree === FAILURE) {
    const failed = Math.min(failureLimit, failure + (extreme < 0 ? 2 : 1));
    return { success, failure: failed, hp: 0, outcome: failed === failureLimit ? "death" : undefined };
  }
  if (extreme > 0) return { success: 0, failure: 0, hp: 1, outcome: "revive" };
  if (success + 1 >= successLimit) return { success: 0, failure: 0, hp: 0, outcome: "stable" };
  return { success: success + 1, failure, hp: 0 };
}

/** Version 6 states the outcome, and the hit point of a natural 20, on the save's own card. */
export function deathPatch({ typed, deltas }: SystemMessage, edit: Edit): Patch {
  const now = typed ? tally(edit) : undefined;
  if (!now) return {};
  const keyPath = `${HP}.value`;
  const others = deltas.filter((delta) => at(delta, "keyPath") !== keyPath);
  return {
    "system.outcome": now.outcome ?? null,
    "system.deltas.actor": now.hp ? [...others, { keyPath, delta: now.hp }] : others,
  };
}

/** Says so where the counters cannot follow, or where version 5's own announcement is missing or no longer holds. */
export function deathCaveats({ typed }: SystemMessage, edit: Edit): Caveat[] {
  const { reading } = edit;
  if (reading.kind !== "death") return [];
  const natural = naturalOf(reading.data) ?? 0;
  const first = tally({ reading, natural, degree: reading.degree?.(natural, reading.data.total) ?? null });
  if (!first) return ["outcome"];
  const outcome = tally(edit)?.outcome;
  if (typed || outcome === first.outcome) return [];
  const caveats: Caveat[] = first.outcome ? ["announced"] : [];
  return outcome === "stable" ? [...caveats, outcome] : caveats;
}

/** The outcome of a death save. A natural 20 that succeeds is a critical success, and a natural 1 that fails a critical failure. */
export function deathSaveOutcome(roll: RollData, natural: number, degree: number): number {
  const extreme = extremesOf(roll)(natural);
  return degree === FAILURE ? FAILURE - Number(extreme < 0) : SUCCESS + Number(extreme > 0);
}

/** Has the system's own update for a death save record it. */
export function noteDeathSave(services: Services, roll: unknown, actor: Actor.Implementation, updates: Patch): void {
  const outcome = at(roll, "isFailure")
    ? FAILURE - Number(!!at(roll, "isFumble"))
    : SUCCESS + Number(!!at(roll, "isCritical"));
  const message = stringAt(roll, "parent.id") ?? foundry.utils.randomID();
  Object.assign(updates, services.deathSave(actor, { message, outcome }));
}
