/**
 * Tells dying from stable and dead at 0 hit points. The system records neither a death by massive damage nor a third
 * success, so the first is read from the hits, and the second is noted in a flag. The table's statuses are left alone.
 */
import { takenOf } from "../../rules/damage/replay";
import type { LifeState } from "../../rules/model/writes";
import type { Hit } from "../../rules/model/records";
import type { Vitals } from "../../rules/model/world";
import { MODULE_ID } from "../../util/module-id";
import type { Patch } from "../../util/patch";
import { stringAt } from "../../util/unknown";
import { keptHits } from "../common/hits";
import { deathCounters } from "./actor-data";

/** The hit that dropped a creature and those since, but for any that now deal no damage. */
function hitsOfFall(actor: Actor.Implementation): Hit[] {
  const hits = keptHits(actor).filter((hit) => !hit.reverted && takenOf(hit) > 0);
  return hits.slice(
    Math.max(
      0,
      hits.findLastIndex(({ hp }) => hp > 0),
    ),
  );
}

/** Each of these flags holds the id of the character's latest hit at the time, so the next hit ends it without a write. */
const FALL = `flags.${MODULE_ID}.fall`;

/** What the flags hold for a character who fell before any hit was recorded. */
const NO_HIT = "none";

interface Fall {
  life: Exclude<Vitals["life"], "up">;
  /** 1 if massive damage killed them, and nothing has shown since that they live. */
  slain: number;
  /** 1 if they became stable after their last hit. */
  stabilised: number;
}

/** How a creature at 0 hit points stands. */
export function fallOf(actor: Actor.Implementation): Fall {
  const hits = hitsOfFall(actor);
  const last = hits.at(-1);
  const unanswered = hits.slice(hits.findIndex(({ id }) => id === stringAt(actor, `${FALL}.survived`)) + 1);
  const slain = unanswered.some((hit) => takenOf(hit) >= (hit.lethal ?? Infinity));
  const stabilised = stringAt(actor, `${FALL}.stabilised`) === (last?.id ?? NO_HIT);
  const { success, failure, successLimit, failureLimit } = deathCounters(actor);
  // Damage ends being stable, but the system leaves the status on.
  const markedStable = actor.statuses.has("stable") && !last?.state.stable;
  const isStable = stabilised || markedStable || success >= successLimit;
  const life = failure >= failureLimit ? "dead" : isStable ? "stable" : slain ? "dead" : "dying";
  return { life, slain: Number(slain), stabilised: Number(stabilised) };
}

/** The update that makes `slain` and `stabilised` so, where the state names them. */
export function fallPatch(actor: Actor.Implementation, { slain, stabilised }: LifeState): Patch {
  const id = hitsOfFall(actor).at(-1)?.id ?? NO_HIT;
  return {
    ...(slain !== undefined && { [`${FALL}.survived`]: slain ? "" : id }),
    ...(stabilised !== undefined && { [`${FALL}.stabilised`]: stabilised ? id : "" }),
  };
}
