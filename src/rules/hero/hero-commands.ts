import type { CommandOf } from "../commands";
import type { Draft, Verdict } from "../context";
import {
  checkHero,
  eventsAfter,
  eventsOf,
  heroOf,
  heroWrite,
  LEVELS_A_POINT,
  MAX_POINTS,
  milestonesAt,
  replay,
} from "./hero";
import type { Table } from "../records";
import { controls } from "../sides";
import type { HeroEvent } from "../ledger/writes";
import type { Creature } from "../world";

/** Makes the entry about a character, if the asker may act for them and their record can be changed. */
function openRecord(draft: Draft, creature: Creature): Verdict {
  draft.entry.who = creature.home;
  return controls(draft, creature) ? checkHero(draft, creature) : "not-allowed";
}

/** Notes what a character has after this entry, for the ledger and for the pouch window to compare. */
function note(draft: Draft, creature: Creature, events: HeroEvent[]): Table["known"][number] {
  const { table, entry } = draft;
  const { owned: points, mythic } = heroOf(draft, creature, events);
  const { home: who, vitals } = creature;
  let known = table.known.find(({ id }) => id === who.id);
  if (!known) table.known.push((known = { id: who.id, points, at: milestonesAt(vitals.level), cards: [] }));
  known.points = points;
  const others = entry.heroes?.filter((hero) => hero.who.id !== who.id) ?? [];
  entry.heroes = [...others, { who, points, tier: mythic?.tier ?? 0 }];
  return known;
}

/** Notes every character whose record the entry's steps change. */
export function noteHeroes(draft: Draft): void {
  const writes = draft.entry.writes.filter((write) => write.type === "hero");
  for (const doc of new Set(writes.map((write) => write.doc))) {
    const creature = draft.world.creature(doc);
    if (creature) note(draft, creature, eventsAfter(draft.entry, creature));
  }
}

/** Mythic uses return (M5). */
export function rest(draft: Draft, _: unknown, creature: Creature): Verdict {
  const refusal = openRecord(draft, creature);
  if (refusal) return refusal;
  const { mythic } = heroOf(draft, creature);
  if (!mythic) return "not-mythic";
  if (mythic.left === mythic.perDay) return "no-effect";
  const expended = eventsOf(creature).filter(({ type }) => type === "expend");
  draft.entry.writes.push(heroWrite(creature, [], expended));
  return undefined;
}

/** Writes, rewrites or removes a lasting injury (H12). */
export function injury(draft: Draft, { id, text, cure, remove }: CommandOf<"injury">, creature: Creature): Verdict {
  const { entry } = draft;
  const refusal = openRecord(draft, creature);
  if (refusal) return refusal;
  const old = eventsOf(creature)
    .filter((event) => event.type === "injury")
    .filter((event) => event.id === id);
  if ((id ?? remove) && !old.length) return "invalid:entry";
  const base = old[0] ?? { type: "injury", id: entry.id, text: "", cure: "" };
  const next = { ...base, text: text?.trim() ?? base.text, cure: cure?.trim() ?? base.cure };
  Object.assign(entry, { text: next.text, mode: remove ? "healed" : undefined });
  entry.writes.push(heroWrite(creature, remove ? [] : [next], old));
  return undefined;
}

/**
 * Announces the milestones that a change of level has passed (H1, H2). The points need no write of their own. A level
 * that is set back withdraws its announcement, so each milestone has one card at most.
 */
export function milestone(draft: Draft, command: CommandOf<"milestone">, creature: Creature): Verdict {
  const { table, entry } = draft;
  const refusal = openRecord(draft, creature);
  if (refusal) return refusal;
  const from = table.known.find(({ id }) => id === creature.home.id)?.at ?? command.from;
  const at = milestonesAt(creature.vitals.level);
  if (at === from) return "no-effect";
  // A level that leapt, fell back, and now climbs through what it had skipped, was a typo when those points were burned.
  const mistimed = eventsOf(creature)
    .filter((event) => event.type === "burn")
    .filter((burn) => (burn.from ?? burn.at) <= from && from < at && at < burn.at);
  const redated = mistimed.map((burn) => ({ ...burn, at: from }));
  if (redated.length) entry.writes.push(heroWrite(creature, redated, mistimed));
  const events = eventsAfter(entry, creature);
  const known = note(draft, creature, events);
  known.at = at;
  if (from < at) known.from = from;
  entry.amount = known.points - replay(events, from * LEVELS_A_POINT, table.session.id).owned;
  // No gain below the cap means that the milestone was paid before, so this only puts a level back.
  const mortal = entry.amount ? "gain" : known.points === MAX_POINTS ? "cap" : "back";
  entry.mode = at < from ? "back" : heroOf(draft, creature).mythic ? "mythic" : mortal;
  if (entry.mode === "gain" || entry.mode === "cap") {
    known.cards.push({ id: entry.id, from });
    entry.writes.push({ type: "card", doc: "" });
  }
  for (const { id } of known.cards.filter((card) => card.from >= at)) {
    entry.writes.push({ type: "child", doc: "", name: "ChatMessage", data: { _id: id }, remove: true });
  }
  known.cards = known.cards.filter((card) => card.from < at);
  return undefined;
}
