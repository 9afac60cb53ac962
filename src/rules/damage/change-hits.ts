import type { Draft } from "../model/context";
import { type HitTerms, type LifeState, lifeWrites, NO_HP, type Write, type WriteOf } from "../model/writes";
import type { Hit } from "../model/records";
import type { Creature, Vitals } from "../model/world";
import { type Body, minus, takenOf, withHitChanged, withHpChanged } from "./replay";

/** New terms for one hit, and the terms that they replace. */
export type HitChange = Pick<WriteOf<"hit">, "hit" | "to" | "from">;

/** A change to these terms, which remembers what the hit had instead. */
export function changeOf(hit: Hit, to: HitTerms): HitChange {
  const from: HitTerms = {
    ...("amount" in to && { amount: hit.amount }),
    ...("applied" in to && { applied: hit.applied ?? null }),
    ...("message" in to && { message: hit.message ?? null, index: hit.index ?? null }),
    ...("struck" in to && { struck: hit.struck ?? null }),
  };
  return { hit: hit.id, to, from };
}

/** A creature's body once these writes have been made. */
export function bodyAfter({ who, vitals, hits }: Creature, writes: Write[] = []): Body {
  const now: Body = { hp: vitals.hp ?? NO_HP, max: vitals.max, floor: vitals.floor, hits };
  return writes.reduce((body, write) => {
    if (write.doc !== who.id) return body;
    if (write.type === "hit") return withHitChanged(body, write);
    return write.type === "hp" ? withHpChanged(body, write.by) : body;
  }, now);
}

/** The writes that make these changes in turn, and the body that they leave. */
export function hitWrites(doc: string, body: Body, changes: HitChange[]): { writes: WriteOf<"hit">[]; body: Body } {
  const writes: WriteOf<"hit">[] = [];
  for (const change of changes) {
    const found = { hp: body.hp.value, latest: body.hits.at(-1)?.id ?? "" };
    const write: WriteOf<"hit"> = { type: "hit", doc, gives: NO_HP, ...change, found };
    const next = withHitChanged(body, write);
    writes.push({ ...write, gives: minus(next.hp, body.hp) });
    body = next;
  }
  return { writes, body };
}

/** Whether a creature with these hit points can stand. */
export const stands = (value: number, { floor }: Pick<Vitals, "floor">): boolean => value >= (floor ? 1 : 0);

const kills = (hit: Hit): boolean => takenOf(hit) >= (hit.lethal ?? Infinity);

/** The state of a creature that now takes less from `hit`. It was `old` before. */
function stateAfterLess({ hero, vitals }: Creature, from: Body, to: Body, old: Hit, hit: Hit): LifeState {
  const live = from.hits.filter(({ reverted }) => !reverted);
  // Whatever keeps down a creature that has hit points, it is not this damage.
  if (from.hp.value > 0) return {};
  // It is as it was when a hit last found it on its feet.
  if (stands(to.hp.value, to)) return (live.findLast(({ hp }) => stands(hp, to)) ?? hit).state;
  if (hit.id !== live.at(-1)?.id) return {};
  if (!takenOf(hit)) return hit.state;
  return vitals.life === "dead" && hero && kills(old) && !kills(hit) ? vitals.states.dying : {};
}

/** The state of a creature that now takes more from `hit`. */
export function stateAfterMore(
  { hero, vitals: { life, states } }: Creature,
  from: Body,
  to: Body,
  hit: Hit,
): LifeState {
  if (stands(to.hp.value, to) || life === "dead") return {};
  if (kills(hit) && "dead" in states.now) return { dead: 1 };
  return hero && stands(from.hp.value, from) ? states.dying : {};
}

/** Being up, down or dead after some hits have changed, judged by the latest whose damage did. */
export function stateAfter(victim: Creature, from: Body, to: Body): LifeState {
  const place = to.hits.findLastIndex((hit, i) => !hit.reverted && takenOf(hit) !== takenOf(from.hits[i] ?? hit));
  const [old, hit] = [from.hits[place], to.hits[place]];
  if (!old || !hit) return {};
  return takenOf(hit) < takenOf(old)
    ? stateAfterLess(victim, from, to, old, hit)
    : stateAfterMore(victim, from, to, hit);
}

/** A creature's state once these writes have been made. */
export const stateOf = ({ who, vitals }: Creature, writes: Write[]): LifeState =>
  writes.reduce(
    (state, write) => (write.type === "life" && write.doc === who.id ? { ...state, ...write.to } : state),
    vitals.states.now,
  );

/** Adds to an entry the writes that change some of a victim's hits, with all that follows for its life. */
export function changeHits({ entry }: Draft, victim: Creature, changes: HitChange[]): WriteOf<"hit">[] {
  const from = bodyAfter(victim, entry.writes);
  const { writes, body } = hitWrites(victim.who.id, from, changes);
  const life = lifeWrites(victim.who.id, stateOf(victim, entry.writes), stateAfter(victim, from, body));
  entry.writes.push(...writes, ...life);
  return writes;
}
