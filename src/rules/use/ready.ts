/** An effect is ready only while it can fire (B3). One that cannot is not shown, and reserves nothing. */
import { effectsUnder } from "../effects";
import { eventsAfter, heroesWritten } from "../hero/hero";
import type { Context, Draft, Verdict } from "../model/context";
import type { Armed } from "../model/table";
import type { Creature } from "../model/world";
import { offerForArmed } from "./armed";

/** The armed effects whose offers pass a test. What was armed first keeps its shards. */
function sift(context: Context, passes: (refusal: Verdict) => boolean): Armed[] {
  const kept: Armed[] = [];
  const sofar = { ...context, table: { ...context.table, armed: kept } };
  for (const armed of context.table.armed) {
    const offer = offerForArmed(sofar, armed);
    if (offer?.holder.id === armed.holder && passes(offer.refusal)) kept.push(armed);
  }
  return kept;
}

/**
 * Leaves out what can no longer fire, since a creature can be deleted or die with no command to say so. Every screen
 * and every command starts from such a context.
 */
export function withReadyOnly<T extends Context>(context: T): T {
  const armed = sift(context, (refusal) => !refusal);
  return armed.length === context.table.armed.length ? context : { ...context, table: { ...context.table, armed } };
}

/** The prices and the points as they will be once an entry's writes are made. */
function afterEntry(draft: Draft): Context {
  const { table, world, entry } = draft;
  const written = heroesWritten(draft);
  const creature = (id: string): Creature | undefined => {
    const now = world.creature(id);
    return now && written.includes(now) ? { ...now, hero: eventsAfter(entry.writes, now) } : now;
  };
  return { ...draft, effects: effectsUnder(table.rules), world: { ...world, creature } };
}

const UNPAID: Verdict[] = ["cannot-pay", "mythic", "rules-off", "no-session"];

/** Disarms what an entry has left unpaid, and says so on the entry, so that nobody goes on counting on it. */
export function disarmUnpaid(draft: Draft): void {
  const { table, entry } = draft;
  if (!table.armed.length) return;
  const kept = sift(afterEntry(draft), (refusal) => !UNPAID.includes(refusal));
  const gone = table.armed.filter((armed) => !kept.includes(armed));
  table.armed = kept;
  if (gone.length) entry.disarmed = [...(entry.disarmed ?? []), ...gone];
}
