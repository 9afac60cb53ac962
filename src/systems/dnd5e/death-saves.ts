/** A death save is an item of its roller's list, and its card says how it ended. */
import { FAILURE, SUCCESS } from "../../rules/model/degrees";
import { at, numberAt, stringAt } from "../../util/unknown";
import type { Patch } from "../../util/patch";
import type { Caveat, Edit, Services } from "../adapter";
import { HP } from "../common/pools";
import { naturalOf, type RollData } from "../d20/roll-data";
import type { SystemMessage } from "./message-data";
import { extremesOf } from "./roll-options";

/**
 * How a death save ends the saves, by the system's names, or null where they go on. It works from the counters that were
 * noted as the save was rolled, and is undefined where none were.
 */
function endingOf(
  roll: RollData,
  natural: number,
  degree?: number | null,
): "revive" | "stable" | "death" | null | undefined {
  const noted = (key: string): number | undefined => numberAt(roll, `options.fateShards.${key}`);
  const [success, failure] = [noted("success"), noted("failure")];
  if (success === undefined || failure === undefined) return undefined;
  const extreme = extremesOf(roll)(natural);
  if (degree === FAILURE) return failure + (extreme < 0 ? 2 : 1) >= (noted("failureLimit") ?? 3) ? "death" : null;
  if (extreme > 0) return "revive";
  return success + 1 >= (noted("successLimit") ?? 3) ? "stable" : null;
}

/** Version 6 states the outcome, and the hit point of a natural 20, on the save's own card. */
export function deathPatch({ typed, deltas }: SystemMessage, { reading, natural, degree }: Edit): Patch {
  const ending = endingOf(reading.data, natural, degree);
  if (!typed || ending === undefined) return {};
  const keyPath = `${HP}.value`;
  const others = deltas.filter((delta) => at(delta, "keyPath") !== keyPath);
  return {
    "system.outcome": ending,
    "system.deltas.actor": ending === "revive" ? [...others, { keyPath, delta: 1 }] : others,
  };
}

/** Says so where the counters cannot follow, or where version 5's own announcement is missing or no longer holds. */
export function deathCaveats({ typed }: SystemMessage, { reading, natural, degree }: Edit): Caveat[] {
  if (reading.kind !== "death") return [];
  const { data } = reading;
  const firstNatural = naturalOf(data) ?? 0;
  const first = endingOf(data, firstNatural, reading.degree?.(firstNatural, data.total));
  if (first === undefined) return ["outcome"];
  const ending = endingOf(data, natural, degree);
  if (typed || ending === first) return [];
  const caveats: Caveat[] = first ? ["announced"] : [];
  return ending === "stable" ? [...caveats, ending] : caveats;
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
