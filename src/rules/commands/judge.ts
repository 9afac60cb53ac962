import type { Decided } from "../model/context";
import { FAILURE, outcomeOf, SUCCESS } from "../model/degrees";
import { flag, id } from "../model/fields";
import { entryKey, isUndone, rollKey, standing } from "../model/history";
import type { D20Roll } from "../model/world";
import { invert } from "../model/writes";
import { command } from "./shared/command";

/** Whether a save succeeded, by its card or else by the DC that the use recorded. Undefined where neither has one. */
function succeeded(roll: D20Roll | undefined, dc: number | undefined): boolean | undefined {
  if (!roll) return undefined;
  const byDc = dc === undefined ? undefined : (roll.total >= dc ? SUCCESS : FAILURE) + roll.shift;
  const outcome = outcomeOf(roll) ?? byDc;
  return outcome === undefined ? undefined : outcome >= SUCCESS;
}

/** Settles a retried save, by its DC or by the GM's word. It is asked again whenever the roll changes. */
export const judge = command({
  type: "judge",
  fields: { id, success: flag },
  decide({ entry, history, world }, request): Decided {
    const use = history.get(request.id);
    if (use?.type !== "use" || !use.retry || isUndone(history, use.id)) return "invalid:entry";
    const { who, retry } = use;
    const roll = world.retry(use.id);
    const byHand = request.success !== undefined;
    const success = request.success ?? succeeded(roll, retry.dc);
    const mode = success ? "success" : "failure";
    const last = standing(history, entryKey(use.id), "judge").at(-1);
    const overrulesGm = !success && !byHand && last?.byHand;
    if (success === undefined || last?.mode === mode || overrulesGm) return "no-effect";

    const condition = world.creature(who.id)?.conditions.find(({ id }) => id === retry.condition);
    entry.touches.push(entryKey(use.id), ...(roll ? [rollKey(roll)] : []));
    entry.writes.push(...(success ? (condition?.remove ?? []) : invert(last?.writes ?? [])));
    return { type: "judge", who, retry, mode, byHand: byHand || undefined, audience: roll?.audience };
  },
  undo: { reach: "never" },
});
