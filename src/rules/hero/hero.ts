import type { HeroPoints } from "../../api-types";
import type { Context, Noting, Verdict } from "../model/context";
import type { Known, Table } from "../model/table";
import { rulesOf } from "../model/rule-set";
import type { Creature } from "../model/world";
import type { HeroEvent, Write, WriteOf } from "../model/writes";
import { heroAfter, levelOfMilestone, milestonesUnder, type Basis, usesAt } from "./points";

/** Spending is forgotten once it is too old for an undone deal to bring back. */
const SPENDS_KEPT = 12;

type Ruled = Pick<Table, "rules">;

/** The most points that a character can earn. */
export const pointCap = (table: Ruled): number => rulesOf(table).heroPoints.cap;

/** How many milestones a level has passed, under the table's rules. */
export const milestonesAt = (level: number, table: Ruled): number => milestonesUnder(rulesOf(table).heroPoints, level);

/** The next level that gives a point. */
export const nextMilestone = (level: number, table: Ruled): number =>
  levelOfMilestone(rulesOf(table).heroPoints, milestonesAt(level, table) + 1);

/** The mythic uses that are burned. */
export const burnedOf = (mythic: HeroPoints["mythic"]): number => (mythic ? usesAt(mythic.tier) - mythic.perDay : 0);

/** The size of the surge die. */
export const surgeDie = (tier: number): number => 6 + 2 * Math.floor((tier - 1) / 3);

/** A character's events, or none for a creature that has no readable record. */
export const eventsOf = ({ hero }: Creature): HeroEvent[] => (Array.isArray(hero) ? hero : []);

/** Why a creature's record cannot be changed, if it cannot. */
export function checkHero({ settings }: Context, creature?: Creature): Verdict {
  if (!settings.heroPoints) return "rules-off";
  if (creature?.hero === "damaged") return "damaged";
  return creature?.hero ? undefined : "invalid:hero";
}

export const basisOf = (table: Ruled & Pick<Table, "session">, { vitals }: Creature): Basis => ({
  rules: rulesOf(table).heroPoints,
  level: vitals.level,
  session: table.session.id,
});

/** A character's points and mythic power: by their record, or by other events in its place. */
export const heroOf = ({ table }: Pick<Context, "table">, creature?: Creature, events?: HeroEvent[]): HeroPoints =>
  Array.isArray(creature?.hero)
    ? heroAfter(events ?? creature.hero, basisOf(table, creature))
    : { owned: 0, available: 0, mythic: null };

/** How many more points a character can be given. A mythic one has no place for any. */
export function roomForPoints(context: Context, creature: Creature): number {
  const { owned, mythic } = heroOf(context, creature);
  return mythic ? 0 : Math.max(0, pointCap(context.table) - owned);
}

/** Why a point would be lost on every one of these characters, if it would. */
export function checkRoom(context: Context, characters: Creature[]): "mythic" | "at-cap" | undefined {
  if (characters.some((creature) => roomForPoints(context, creature))) return undefined;
  return characters.every((creature) => heroOf(context, creature).mythic) ? "mythic" : "at-cap";
}

/** The write that changes a character's record. */
export const heroWrite = ({ home }: Creature, add: HeroEvent[], remove: HeroEvent[] = []): WriteOf<"hero"> => ({
  type: "hero",
  doc: home.id,
  add,
  remove,
});

/** A record after a write. An event that is rewritten keeps its place. */
export function applyHero(events: readonly HeroEvent[], { add, remove }: WriteOf<"hero">): HeroEvent[] {
  const twin = (list: HeroEvent[], { id, type }: HeroEvent): HeroEvent | undefined =>
    list.find((event) => event.id === id && event.type === type);
  // A record that is replaced whole takes the order of the new one.
  if (events.every((event) => twin(remove, event))) return add;
  const kept = events.flatMap((event) => twin(add, event) ?? (twin(remove, event) ? [] : event));
  const next = [...new Set([...kept, ...add])];
  const old = next.filter(({ type }) => type === "spend").slice(0, -SPENDS_KEPT);
  return next.filter((event) => !old.includes(event));
}

/** A character's record once these writes are applied. */
export const eventsAfter = (writes: Write[], creature: Creature): HeroEvent[] =>
  writes.reduce(
    (events, write) => (write.type === "hero" && write.doc === creature.home.id ? applyHero(events, write) : events),
    eventsOf(creature),
  );

/** The characters whose records the entry changes. */
export function heroesWritten({ world, entry }: Noting): Creature[] {
  const ids = new Set(entry.writes.filter(({ type }) => type === "hero").map(({ doc }) => doc));
  return [...ids].flatMap((id) => world.creature(id) ?? []);
}

/** What the table knows of a character's points, apart from the record on their actor. */
export const knownOf = (table: Table, id: string): Known | undefined => table.known.find((known) => known.id === id);

/** Where an event of this entry falls among a character's milestones. */
export const dateFor = (
  { table, entry }: Noting,
  { home, vitals }: Creature,
): { id: string; at: number; from?: number } => ({
  id: entry.id,
  at: milestonesAt(vitals.level, table),
  from: knownOf(table, home.id)?.from,
});
