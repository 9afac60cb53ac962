import type { CommandOf } from "../commands";
import type { Decided, Draft, Noting, Verdict } from "../model/context";
import type { Adjustment } from "../gm-commands";
import { entryKey } from "../model/history";
import type { HeroEvent } from "../model/writes";
import type { Table } from "../model/records";
import type { RuleSet } from "../model/rule-set";
import { controls } from "../sides";
import type { Creature } from "../model/world";
import {
  burnedOf,
  checkHero,
  eventsAfter,
  eventsOf,
  heroesWritten,
  heroOf,
  heroWrite,
  knownOf,
  milestonesAt,
  pointCap,
  standingOf,
} from "./hero";
import { replay, usesAt } from "./points";

/** Whether the asker may act for a character, and that character's record can be changed. */
export const checkRecord = (draft: Draft, creature: Creature): Verdict =>
  controls(draft, creature) ? checkHero(draft, creature) : "not-allowed";

/** Notes what a character has after this entry, for the ledger and for the pouch window to compare. */
export function noteHero(draft: Noting, creature: Creature): Table["known"][number] {
  const { table, entry } = draft;
  const { owned: points, mythic } = heroOf(draft, creature, eventsAfter(entry, creature));
  const { home: who, vitals } = creature;
  const others = entry.heroes?.filter((hero) => hero.who.id !== who.id) ?? [];
  entry.heroes = [...others, { who, points, tier: mythic?.tier ?? 0 }];
  let known = knownOf(table, who.id);
  if (!known) {
    known = { id: who.id, points, at: milestonesAt(vitals.level, table), cards: [] };
    table.known.push(known);
  }
  known.points = points;
  return known;
}

/** Notes every character whose record the entry changes. */
export function noteHeroes(draft: Draft): void {
  for (const creature of heroesWritten(draft, draft.entry)) noteHero(draft, creature);
}

/** Sets a character's mythic power, then their points, with the milestones so far counted as paid. */
export function adjustHero(draft: Draft, creature: Creature | undefined, change: Adjustment): Verdict {
  const { heroPoints, mythicTier, mythicBurned } = change;
  if ((heroPoints ?? mythicTier ?? mythicBurned) === undefined) return undefined;
  const refusal = checkHero(draft, creature);
  if (refusal || !creature) return refusal;
  const { table, entry } = draft;
  const now = heroOf(draft, creature);
  const tierNow = now.mythic?.tier ?? 0;
  const tier = mythicTier ?? tierNow;
  if (!tier && mythicBurned) return "not-mythic";
  if (tier && (mythicBurned ?? burnedOf(now.mythic)) >= usesAt(tier)) return "invalid:tier";
  if (tier && heroPoints) return "mythic";
  if ((heroPoints ?? 0) > Math.max(now.owned, pointCap(table))) return "invalid:points";

  const when = { id: entry.id, at: milestonesAt(creature.vitals.level, table) };
  const changesPower = tier !== tierNow || (tier > 0 && mythicBurned !== undefined);
  const events: HeroEvent[] = changesPower ? [{ type: "tier", ...when, tier, burned: mythicBurned }] : [];
  const { owned } = heroOf(draft, creature, [...eventsOf(creature), ...events]);
  if (!tier && heroPoints !== undefined) events.push({ type: "award", ...when, points: heroPoints - owned });
  if (events.length) entry.writes.push(heroWrite(creature, events));
  return undefined;
}

/** Counts each character's milestones afresh under the table's rules, so that a change of rules announces none. */
export function recountMilestones(draft: Noting): void {
  for (const creature of draft.world.party().filter(({ hero }) => Array.isArray(hero))) {
    const known = noteHero(draft, creature);
    known.at = milestonesAt(creature.vitals.level, draft.table);
    delete known.from;
  }
}

/** Lets each character who has played keep the points that the former rules gave them, where the new give fewer. */
export function keepPointsUnder(draft: Noting, former: RuleSet): void {
  const { table, entry, world } = draft;
  for (const creature of world.party().filter(({ hero }) => Array.isArray(hero))) {
    const events = eventsOf(creature);
    const { owned: points } = replay(events, standingOf({ ...table, rules: former }, creature));
    const hasPlayed = table.session.number > 0 || events.length > 0;
    if (!hasPlayed || points <= heroOf(draft, creature).owned) continue;
    const at = milestonesAt(creature.vitals.level, table);
    entry.writes.push(heroWrite(creature, [{ type: "kept", id: entry.id, at, points }]));
  }
  recountMilestones(draft);
}

/** A night's rest: the day's mythic uses return. */
export function rest(draft: Draft, _: unknown, creature: Creature): Decided {
  const refusal = checkRecord(draft, creature);
  if (refusal) return refusal;
  const { mythic } = heroOf(draft, creature);
  if (!mythic) return "not-mythic";
  if (mythic.left === mythic.perDay) return "no-effect";
  const expended = eventsOf(creature).filter(({ type }) => type === "expend");
  draft.entry.writes.push(heroWrite(creature, [], expended));
  if (!creature.home.secret) draft.entry.writes.push({ type: "card", doc: "" });
  return { type: "rest", who: creature.home };
}

/** Hands back one point that was spent this session. What it bought stays. */
export function returnPoint(draft: Draft, _: unknown, creature: Creature): Decided {
  const refusal = checkRecord(draft, creature);
  if (refusal) return refusal;
  const { owned, available } = heroOf(draft, creature);
  const spend = eventsOf(creature)
    .filter((event) => event.type === "spend")
    .findLast(({ session, points = 1 }) => session === draft.table.session.id && points > 0);
  if (!spend || available === owned) return "no-effect";
  draft.entry.touches.push(entryKey(spend.id));
  draft.entry.writes.push(heroWrite(creature, [{ ...spend, points: (spend.points ?? 1) - 1 }], [spend]));
  return { type: "returnPoint", who: creature.home };
}

/** Writes, rewrites or removes a lasting injury. */
export function injury(draft: Draft, { id, text, cure, remove }: CommandOf<"injury">, creature: Creature): Decided {
  const { entry } = draft;
  const refusal = checkRecord(draft, creature);
  if (refusal) return refusal;
  const old = eventsOf(creature)
    .filter((event) => event.type === "injury")
    .find((event) => event.id === id);
  if ((id ?? remove) && !old) return "invalid:entry";
  const base = old ?? { type: "injury", id: entry.id, text: "", cure: "" };
  const next = { ...base, text: text?.trim() ?? base.text, cure: cure?.trim() ?? base.cure };
  // Undoing what made an injury, or one change to it, also undoes the changes since.
  entry.touches.push(entryKey(next.id), `injury:${next.id}`);
  entry.writes.push(heroWrite(creature, remove ? [] : [next], old && [old]));
  return { type: "injury", who: creature.home, text: next.text, mode: remove ? "healed" : undefined };
}
