import { lifeWrites, NO_HP, type Write } from "../../rules/ledger/writes";
import type { Caveat, Edit } from "../adapter";
import { naturalOf } from "../d20/roll-data";
import { numberAt } from "../../util/unknown";
import { vitals } from "./actor";
import { extremeOf, NOTES } from "./read";

type Tally = Record<"success" | "failure" | "hp", number> & {
  /** What the system announces in a message of its own. */
  end?: "revived" | "stable" | "dead";
};

/** What a death save leaves, from the counters noted as it was rolled. Undefined where none were. */
function tally({ reading, natural, degree }: Pick<Edit, "reading" | "natural" | "degree">): Tally | undefined {
  const success = numberAt(reading.data, `${NOTES}.success`);
  const failure = numberAt(reading.data, `${NOTES}.failure`);
  if (success === undefined || failure === undefined) return undefined;
  const extreme = extremeOf(reading.data, natural);
  if (degree === 1) {
    const failed = Math.min(3, failure + (extreme < 0 ? 2 : 1));
    return { success, failure: failed, hp: 0, end: failed > 2 ? "dead" : undefined };
  }
  if (extreme > 0) return { success: 0, failure: 0, hp: 1, end: "revived" };
  return success > 1 ? { success: 0, failure: 0, hp: 0, end: "stable" } : { success: success + 1, failure, hp: 0 };
}

/** Says so where the counters cannot follow, or the system's announcement is missing or no longer holds. */
export function deathCaveats(edit: Edit): Caveat[] {
  const { reading } = edit;
  if (reading.kind !== "death") return [];
  const natural = naturalOf(reading.data) ?? 0;
  const first = tally({ reading, natural, degree: reading.degree?.(natural, reading.data.total) ?? null });
  if (!first) return ["outcome"];
  const end = tally(edit)?.end;
  if (end === first.end) return [];
  const caveats: Caveat[] = first.end ? ["announced"] : [];
  return end === "stable" ? [...caveats, end] : caveats;
}

/** Moves the counters by the difference between two results, so that failures marked since then stay. */
export function follow(message: ChatMessage.Implementation, before: Edit, after: Edit): Write[] {
  const from = tally(before);
  const to = tally(after);
  const actor = message.speakerActor;
  if (!from || !to || !actor) return [];
  const { hp, states } = vitals(actor);
  // Someone who has been healed since is past their death saves.
  if (hp?.value !== from.hp) return [];
  const counter = (key: "success" | "failure"): number =>
    to.hp ? 0 : Math.max(0, Math.min(3, (states.now[key] ?? 0) + to[key] - from[key]));
  const goal = { success: counter("success"), failure: counter("failure") };
  const spared = from.end === "dead" && goal.failure < 3;
  const writes = lifeWrites(actor.uuid, states.now, spared ? { ...goal, dead: 0 } : goal);
  const value = to.hp - from.hp;
  return value ? [{ type: "hp", doc: actor.uuid, by: { ...NO_HP, value } }, ...writes] : writes;
}
