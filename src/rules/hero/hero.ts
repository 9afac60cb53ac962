import type { Context, Verdict } from "../context";
import type { Entry } from "../ledger/entry";
import type { HeroEvent, WriteOf } from "../ledger/writes";
import type { Creature } from "../world";

export const MAX_POINTS = 3;
const FIRST_POINTS = 2;
export const LEVELS_A_POINT = 4;
/** Spending is forgotten once it is too old for an undone deal to bring back. */
const SPENDS_KEPT = 12;

export interface Hero {
  owned: number;
  available: number;
  mythic: null | { tier: number; perDay: number; left: number };
}

/** How many milestones a level has passed (H1). */
export const milestonesAt = (level: number): number => Math.max(0, Math.floor(level / LEVELS_A_POINT));

export const nextMilestone = (level: number): number => (milestonesAt(level) + 1) * LEVELS_A_POINT;

/** Mythic uses per day before any are burned (M5). */
export const usesAt = (tier: number): number => 3 + 2 * tier;

/** The mythic uses that are burned (M2). */
export const burnedOf = (mythic: Hero["mythic"]): number => (mythic ? usesAt(mythic.tier) - mythic.perDay : 0);

/** The size of the surge die (M6). */
export const surgeDie = (tier: number): number => 6 + 2 * Math.floor((tier - 1) / 3);

/**
 * Plays a character's events through, paying each milestone where it fell among them. No milestone is
 * stored, so a level that is typed by mistake and corrected leaves no trace (H2).
 */
export function replay(events: readonly HeroEvent[], level: number, session: string): Hero {
  const reached = milestonesAt(level);
  let [owned, paid, spent, tier, burned, expended] = [FIRST_POINTS, 0, 0, 0, 0, 0];
  const earn = (milestones: number): void => {
    owned = Math.min(MAX_POINTS, owned + Math.max(0, milestones - paid));
    paid = Math.max(paid, milestones);
  };
  for (const event of events) {
    const wasMythic = tier > 0;
    if (event.type === "spend") spent += Number(event.session === session);
    else if (event.type === "expend") expended++;
    else if (event.type === "burn") {
      earn(Math.min(event.at, reached));
      if (event.mythic) burned += event.points;
      else owned -= event.points;
    } else if (event.type === "award") {
      earn(event.at);
      owned = Math.max(0, owned) + event.points;
      spent = Math.max(0, Math.min(spent, owned));
    } else if (event.type === "tier") {
      earn(event.at);
      if (!wasMythic) burned = expended = 0;
      tier = event.tier;
      burned = event.burned ?? burned;
    }
    if (burned >= usesAt(tier)) tier = 0;
    if (wasMythic && !tier) [owned, spent] = [FIRST_POINTS, 0];
  }
  earn(reached);
  const perDay = usesAt(tier) - burned;
  if (tier) return { owned: 0, available: 0, mythic: { tier, perDay, left: Math.max(0, perDay - expended) } };
  return { owned: Math.max(0, owned), available: Math.max(0, owned - spent), mythic: null };
}

/** A character's events, or none for a creature that has no readable record. */
export const eventsOf = ({ hero }: Creature): HeroEvent[] => (Array.isArray(hero) ? hero : []);

/** Why a creature's record cannot be changed, if it cannot. */
export function checkHero({ settings }: Context, creature?: Creature): Verdict {
  if (!settings.heroPoints) return "rules-off";
  return creature?.hero === "damaged" ? "damaged" : creature?.hero ? undefined : "invalid:hero";
}

export const heroOf = ({ table }: Context, creature?: Creature, events?: HeroEvent[]): Hero =>
  Array.isArray(creature?.hero)
    ? replay(events ?? creature.hero, creature.vitals.level, table.session.id)
    : { owned: 0, available: 0, mythic: null };

/** The step that changes a character's record. */
export const heroWrite = ({ home }: Creature, add: HeroEvent[], remove: HeroEvent[] = []): WriteOf<"hero"> => ({
  type: "hero",
  doc: home.id,
  add,
  remove,
});

/** A record after a step. An event that is rewritten keeps its place. */
export function applyHero(events: readonly HeroEvent[], { add, remove }: WriteOf<"hero">): HeroEvent[] {
  const twin = (list: HeroEvent[], { id, type }: HeroEvent): HeroEvent | undefined =>
    list.find((event) => event.id === id && event.type === type);
  const kept = events.flatMap((event) => twin(add, event) ?? (twin(remove, event) ? [] : event));
  const next = [...new Set([...kept, ...add])];
  const old = next.filter(({ type }) => type === "spend").slice(0, -SPENDS_KEPT);
  return next.filter((event) => !old.includes(event));
}

/** A character's record once an entry's steps are applied. */
export const eventsAfter = ({ writes }: Entry, creature: Creature): HeroEvent[] =>
  writes.reduce(
    (events, write) => (write.type === "hero" && write.doc === creature.home.id ? applyHero(events, write) : events),
    eventsOf(creature),
  );
