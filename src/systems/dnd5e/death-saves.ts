/** A death save changes its roller at once, so a changed roll must change them again. */
import { lifeWrites, NO_HP, type Write } from "../../rules/model/writes";
import type { Patch } from "../../util/patch";
import { at } from "../../util/unknown";
import type { Caveat, Edit } from "../adapter";
import { HP } from "../common/pools";
import { naturalOf } from "../d20/roll-data";
import { DEATH, vitals } from "./actor";
import { deathCounters } from "./actor-data";
import { fallPatch } from "./fall";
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
  if (degree === 1) {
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

/** Moves the counters by the difference between two results, so that failures marked since then stay. */
export function follow(message: ChatMessage.Implementation, before: Edit, after: Edit): Write[] {
  const [from, to] = [tally(before), tally(after)];
  const actor = message.speakerActor;
  if (!from || !to || !actor) return [];
  const { hp, states } = vitals(actor);
  // Someone who has been healed since is past their death saves.
  if (hp?.value !== from.hp) return [];
  const now = deathCounters(actor);
  const moved = (key: "success" | "failure"): number =>
    to.hp ? 0 : Math.max(0, Math.min(now[`${key}Limit`], now[key] + to[key] - from[key]));
  const spared = from.outcome === "death" && moved("failure") < now.failureLimit;
  const writes = lifeWrites(actor.uuid, states.now, {
    success: moved("success"),
    failure: moved("failure"),
    ...(from.outcome !== to.outcome && { stabilised: Number(to.outcome === "stable") }),
    ...(spared && { dead: 0 }),
  });
  const value = to.hp - from.hp;
  return value ? [{ type: "hp", doc: actor.uuid, by: { ...NO_HP, value } }, ...writes] : writes;
}

/**
 * Adds to the system's own update for a death save. Whoever rolls one is alive, and is stable if it clears their
 * successes without giving them a hit point.
 */
export function noteDeathSave(actor: Actor.Implementation, updates: Patch): void {
  const stabilised = updates[`${DEATH}.success`] === 0 && !updates[`${HP}.value`];
  Object.assign(updates, fallPatch(actor, { slain: 0, stabilised: Number(stabilised) }));
}
