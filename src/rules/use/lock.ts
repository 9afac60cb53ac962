import { lockKeys, setLock } from "../combat/locks";
import { isLocked, type Lock } from "../combat/turns";
import type { Context, Draft, Verdict } from "../model/context";
import type { Effect } from "../model/effect";
import type { EntryOf } from "../model/entry";
import { standing } from "../model/history";
import type { Offer } from "../model/offer";
import { rulesOf } from "../model/rule-set";
import type { Write } from "../model/writes";

/** Whether the table plays with a lock: one shard a turn, or one immediate action at a time. */
export const isInForce = ({ table, settings }: Context, lock: Lock): boolean =>
  lock === "shard" ? settings.shards && rulesOf(table).lock : settings.heroPoints && settings.immediateLock;

/** The lock that an effect needs and sets, if any. A free effect has none. */
function lockOf(context: Context, { tier, action }: Effect, isFree: boolean): Lock | undefined {
  const lock = tier ? "shard" : action === "immediate" ? "hero" : undefined;
  return lock && !isFree && isInForce(context, lock) ? lock : undefined;
}

/** Outside an encounter there are no turns to wait for, so each holder has one use on each roll. */
function hasUsedRoll({ holder, roll, damage }: Offer, context: Context, lock: Lock): boolean {
  const source = roll ?? damage;
  if (!source) return false;
  const setsLock = (use: EntryOf<"use">): boolean => {
    const effect = context.effects[use.effect];
    // A message numbers its d20s and its damage rolls apart.
    const sameRoll = use.index === source.index && (effect.on === "damage") === !roll;
    return use.holder === holder.id && sameRoll && lockOf(context, effect, !!use.grants) === lock;
  };
  return standing(context.history, source.message, "use").some(setsLock);
}

export function checkLock(offer: Offer, context: Context): Verdict {
  const { fight } = offer.payer;
  const lock = lockOf(context, offer.effect, !!offer.grant);
  if (!lock) return undefined;
  return (fight ? isLocked(context.table, fight, lock) : hasUsedRoll(offer, context, lock)) ? "locked" : undefined;
}

/** The writes that lock the payer, where the use has a lock and they are in an encounter. */
export function lockWrites({ effect, grant, payer: { fight } }: Offer, draft: Draft): Write[] {
  const lock = lockOf(draft, effect, !!grant);
  if (!lock || !fight) return [];
  draft.entry.touches.push(...lockKeys(fight, lock));
  return setLock(draft.table, fight, lock);
}
