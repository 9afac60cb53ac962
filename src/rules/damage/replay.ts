/**
 * A creature keeps its recent hits, and what happened to its hit points between them. When one hit changes, it and all
 * after it are played again, so that the creature ends as if the new amount had been dealt in the first place.
 */
import { type Hp, hpBy, NO_HP, type Pool, POOLS, type WriteOf } from "../model/writes";
import type { Between, Hit } from "../model/records";

/** A creature's hit points, their limits, and its hits, oldest first. */
export interface Body {
  hp: Hp;
  max: number;
  /** Hit points cannot go below 0. */
  floor: boolean;
  hits: Hit[];
}

/** A hit with the hit points that it met. */
type PlacedHit = Hit & { before: Hp };

export const minus = (a: Hp, b: Hp): Hp => hpBy((pool) => a[pool] - b[pool]);
export const plus = (a: Hp, b: Hp): Hp => hpBy((pool) => a[pool] + b[pool]);
export const sumOf = ({ value, temp, buffer }: Hp): number => value + temp + buffer;
export const isSameHp = (a: Hp, b: Hp): boolean => POOLS.every((pool) => a[pool] === b[pool]);

/** The damage that a hit deals as things stand: none if it is struck out, and less what each reduction spares. */
export function takenOf({ amount, struck, reductions = [] }: Pick<Hit, "amount" | "struck" | "reductions">): number {
  if (struck) return 0;
  return reductions.reduce((left, { share, portion = 1 }) => {
    const part = Math.round(amount * portion);
    return Math.max(0, left - part + Math.floor(part * share));
  }, amount);
}

/** What is left of some hit points after damage that takes from these pools in turn. */
export function drain(hp: Hp, amount: number, pools: readonly Pool[], floor: boolean): Hp {
  const left = { ...hp };
  for (const pool of pools) {
    const taken = pool === "value" && !floor ? amount : Math.max(0, Math.min(amount, left[pool]));
    left[pool] -= taken;
    amount -= taken;
  }
  return left;
}

const poolsOf = ({ drains, direct }: Hit): readonly Pool[] => drains ?? (direct ? ["temp", "value"] : POOLS);

/** What a hit takes from each pool as things stand. */
export const costOf = (hit: Hit, floor: boolean): Hp =>
  hit.before ? minus(hit.before, drain(hit.before, takenOf(hit), poolsOf(hit), floor)) : hit.lost;

/** Hits from before version 1.2 do not say how full each pool was. That is worked back from what came after them. */
function placedHits({ hits, hp }: Body): PlacedHit[] {
  let next = hp;
  const place = (hit: Hit): PlacedHit => {
    const { lost } = hit;
    const temp = lost.temp + (lost.value ? 0 : next.temp);
    const buffer = lost.buffer + (lost.value && !hit.direct ? 0 : next.buffer);
    next = hit.before ?? { value: hit.hp, temp, buffer };
    return { ...hit, before: next };
  };
  return hits.toReversed().map(place).reverse();
}

/** The hit points after something that was no hit. Temporary hit points do not add up: the higher number stays. */
function applyBetween(hp: Hp, between: Between, hits: Hit[], { floor }: Body): Hp {
  if ("undoes" in between) {
    const undone = hits.find(({ id }) => id === between.undoes);
    return plus(hp, undone ? costOf(undone, floor) : NO_HP);
  }
  const { value, buffer, tempRose = 0, tempFell = Infinity } = between;
  return { value: hp.value + value, buffer: hp.buffer + buffer, temp: Math.min(Math.max(hp.temp, tempRose), tempFell) };
}

/** No system says how much the buffer can hold, so it is kept to the most that it is known to have held. */
function withinLimits({ value, temp, buffer }: Hp, body: Body): Hp {
  const fullBuffer = Math.max(body.hp.buffer, ...body.hits.map(({ before }) => before?.buffer ?? 0));
  return {
    value: Math.max(body.floor ? 0 : -Infinity, Math.min(value, Math.max(body.max, body.hp.value))),
    temp: Math.max(0, temp),
    buffer: Math.max(0, Math.min(buffer, fullBuffer)),
  };
}

/** The hit points after one hit, and after all that came between it and the next. */
function hpAfter(hit: PlacedHit, hits: Hit[], body: Body): Hp {
  const hurt = minus(hit.before, costOf(hit, body.floor));
  return (hit.since ?? []).reduce((hp, between) => withinLimits(applyBetween(hp, between, hits, body), body), hurt);
}

function differenceAsBetween(from: Hp, to: Hp): Between {
  const { value, buffer, temp } = minus(to, from);
  return { value, buffer, ...(temp > 0 && { tempRose: to.temp }), ...(temp < 0 && { tempFell: to.temp }) };
}

/** Healing and new temporary hit points are not recorded as they happen. They show as gaps, which this writes down. */
export function withGapsFilled(body: Body): PlacedHit[] {
  const hits = placedHits(body);
  return hits.map((hit, i) => {
    const [reached, found] = [hpAfter(hit, hits, { ...body, hits }), hits[i + 1]?.before ?? body.hp];
    return isSameHp(reached, found)
      ? hit
      : { ...hit, since: [...(hit.since ?? []), differenceAsBetween(reached, found)] };
  });
}

/** Plays hits again from the one at `start`. */
function replay(hits: PlacedHit[], start: number, body: Body): { hits: PlacedHit[]; hp: Hp } {
  const played = hits.slice(0, start);
  let hp = hits[start]?.before ?? body.hp;
  for (const hit of hits.slice(start)) {
    const placed = { ...hit, before: hp };
    played.push(placed);
    hp = hpAfter(placed, played, body);
  }
  return { hits: played, hp };
}

/** A hit with a write's new terms. Null takes a term away. */
function amended<T extends Hit>(hit: T, { to, from }: Pick<WriteOf<"hit">, "to" | "from">): T {
  const { reduction, ...terms } = to;
  const others = (hit.reductions ?? []).filter(({ id }) => id !== (reduction ?? from.reduction)?.id);
  const reductions = reduction ? [...others, reduction] : others;
  const fields = Object.entries<unknown>({ ...hit, ...terms, reductions: reductions.length ? reductions : null });
  // Only optional fields can be null, so what is left is still a hit.
  return Object.fromEntries(fields.filter(([, value]) => value !== null)) as T;
}

/** A body after one of its hits has changed. A hit that is too old to be on record gives what it gave at the time. */
export function withHitChanged(body: Body, write: WriteOf<"hit">): Body {
  const hits = withGapsFilled(body);
  const start = hits.findIndex(({ id }) => id === write.hit);
  const hit = hits[start];
  if (!hit) return withHpChanged(body, write.gives);
  const known = { ...body, hits };
  const [old, next] = [replay(hits, start, known), replay(hits.with(start, amended(hit, write)), start, known)];
  return withHpChanged({ ...body, hits: next.hits }, minus(next.hp, old.hp));
}

/** A body with hit points added or taken, within its limits. */
export function withHpChanged(body: Body, by: Hp): Body {
  const { hp, max, floor } = body;
  const next = hpBy((pool) => Math.max(pool === "value" && !floor ? -Infinity : 0, hp[pool] + by[pool]));
  return { ...body, hp: { ...next, value: Math.min(next.value, Math.max(max, hp.value)) } };
}

/** The hits after the system's own undo has given one of them back. */
export function withHitReverted(body: Body, id: string): Hit[] {
  const hits = withGapsFilled(body);
  return hits.map((hit, i) => ({
    ...hit,
    ...(hit.id === id && { reverted: true }),
    ...(i === hits.length - 1 && { since: [...(hit.since ?? []), { undoes: id }] }),
  }));
}
