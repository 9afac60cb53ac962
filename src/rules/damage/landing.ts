/** Adds to a creature's list what the table does to it: a hit, healing, a death save, or the system's undo of a hit. */
import type { Context } from "../model/context";
import type { Body, Health, Hit, Hp, HpItem, HpItemOf, HpList, Pool } from "../model/hit-points";
import { hpBy, POOLS } from "../model/hit-points";
import type { RollRef } from "../model/places";
import type { Creature } from "../model/world";
import { blowFrom } from "./amounts";
import { idsOf, withFate } from "./fate";
import { usualPools } from "./hits";
import { blowOf, bodiesOf, drain, isSameHp, play } from "./play";
import { laggingMarks, marksAfter, withHp, withItem, withStats } from "./sheet";
import { tieTyped } from "./ties";

/** Where a hit stands in the game. */
export type Place = Pick<Hit, "id" | "session" | "stamp" | "follows">;

/** An update of hit points, and what the system says of it. */
export interface Update extends Pick<Hit, "kind" | "kills" | "drains" | "multiplier"> {
  /** The hit points that it would leave. */
  after: Hp;
  /** What got past saves and resistances, overkill included. Healing is below 0. */
  amount?: number;
  roll?: RollRef;
  /** It lowers hit points for another reason than damage. */
  ignore?: boolean;
}

const sumOf = ({ value, temp, buffer }: Hp): number => value + temp + buffer;

/** The pools that a loss took from: the usual ones if they explain it, or else all but those that it passed by. */
function poolsDrained(body: Body, lost: Hp, usual?: Pool[]): Pool[] | undefined {
  const left = hpBy((pool) => body.hp[pool] - lost[pool]);
  if (isSameHp(drain(body, sumOf(lost), usual), left)) return usual;
  return POOLS.filter((pool, i) => left[pool] <= 0 || !POOLS.slice(i + 1).some((later) => lost[later]));
}

/** The roll that a hit is tied to. The system's word comes before any likeness. */
function tieOf(context: Context, victim: Creature, update: Update, amount: number, floored?: true): Partial<Hit> {
  const loss = { typed: amount, floored, multiplier: update.multiplier };
  if (!update.roll) return { ...loss, ...tieTyped(context, victim, loss) };
  const roll = context.world.damage(update.roll.message, update.roll.index);
  if (!roll) return { landed: { amount, roll: update.roll } };
  // A multiplier such as 4/9 is not exact.
  const applied = Math.floor(roll.total * (update.multiplier ?? 1) + 1e-9);
  return { landed: blowFrom(roll, applied, amount) };
}

/** Whether Cheat Death has left a creature lying, and it has not been up since. */
function liesRescued({ list, step }: Health): boolean {
  const lastUp = bodiesOf(list, step).findLastIndex(({ life }) => life === "up");
  return list.items.slice(Math.max(0, lastUp)).some(({ type }) => type === "rescue");
}

/** A list whose `seen` are the marks that the sheet should now have. */
const marked = (health: Health, next: HpList): HpList => ({
  ...next,
  seen: marksAfter(health, next, laggingMarks(health)),
});

/** A creature's list after an update of its hit points. What it comes to differs from the update only by fate's share. */
export function withUpdate(context: Context, victim: Creature, update: Update, place: Place): HpList {
  const { health } = victim;
  const { step } = health;
  const { after, amount: stated = 0, kind, kills } = update;
  const list = withStats(health.list, step, after);
  const before = play(list, step);
  const lost = hpBy((pool) => Math.max(0, before.hp[pool] - after[pool]));
  const amount = Math.max(sumOf(lost), stated);
  if (!amount || update.ignore) {
    const healed = withHp(list, step, after, -stated);
    // No system ends the statuses that Cheat Death has set.
    return liesRescued(health) && play(healed, step).life === "up" ? marked(health, healed) : healed;
  }
  const drains = poolsDrained(before, lost, update.drains ?? usualPools(victim));
  const whole: Hit = { type: "hit", ...place, landed: { amount }, kills, drains };
  const floored = (!!before.stats.floor && !stated && !after.value && lost.value > 0) || undefined;
  const hit = { ...whole, ...tieOf(context, victim, update, amount, floored), ...(kind && { kind }) };
  // The same update may also have raised a pool.
  const withWhole = withHp(withItem(list, whole), step, after);
  const items = withWhole.items.map((item) => (item === whole ? withFate(context, victim, hit) : item));
  return { ...withWhole, items };
}

/** A creature's list after the system's own undo has taken a hit back. */
export function withHitReverted(health: Health, id: string): HpList {
  const items = health.list.items.map((item) => (item.id === id ? { ...item, reverted: true } : item));
  return marked(health, { ...health.list, items });
}

/** How far the sheet's marks are from what a list comes to. */
function lagOf({ step }: Health, list: HpList): number {
  const { marks } = play(list, step);
  return Object.entries(list.seen).reduce((sum, [key, seen]) => sum + Math.abs((marks[key] ?? 0) - seen), 0);
}

/** A creature's list with a death save. Whoever rolls one is alive, so hits that the table has not counted never will be. */
export function withDeathSave(health: Health, save: HpItemOf<"deathSave">): HpList {
  let { list } = health;
  const bodies = bodiesOf(list, health.step);
  for (const [place, item] of [...list.items.entries()].reverse()) {
    const isOfThisFall = bodies.slice(place + 1).every(({ life }) => life !== "up");
    const couldCount = bodies[place]?.life !== "up" || bodies[place + 1]?.life === "dead";
    if (item.type !== "hit" || !isOfThisFall || !couldCount) continue;
    const without = { ...list, items: list.items.with(place, { ...item, uncounted: true }) };
    if (lagOf(health, list) > 0 && lagOf(health, without) <= lagOf(health, list)) list = without;
  }
  return withItem(list, save);
}

/** The ledger entries and the roll that have had a say in an item. Its own id is one, unless it is only numbered. */
function idsBehind(item: HpItem): string[] {
  const amenders = "amended" in item ? (item.amended ?? []).map(({ by }) => by) : [];
  const ofHit = item.type === "hit" ? [...idsOf(item), blowOf(item).roll?.message ?? []].flat() : [];
  return [item.id, ...amenders, ...ofHit].filter((id) => !id.startsWith("#"));
}

/** A list keeps this many items of the session, a few older ones, and this many ids of what it has dropped. */
const KEPT = { session: 80, older: 5, forgotten: 40 };

/** A list with its oldest items played into its start. */
export function trimmed(list: HpList, { step }: Health, session: number): HpList {
  const { items, forgotten = [] } = list;
  const first = items.findIndex((item) => "session" in item && item.session === session);
  const count = Math.max(items.length - KEPT.session, (first < 0 ? items.length : first) - KEPT.older);
  if (count <= 0) return list;
  const dropped = items.slice(0, count);
  return {
    ...list,
    start: play({ ...list, items: dropped }, step),
    items: items.slice(count),
    forgotten: [...forgotten, ...dropped.flatMap(idsBehind)].slice(-KEPT.forgotten),
  };
}
