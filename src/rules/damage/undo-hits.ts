import type { Draft } from "../model/context";
import type { Entry } from "../model/entry";
import { invert, lifeWrites, type Write, type WriteOf } from "../model/writes";
import type { Creature, DamageRoll } from "../model/world";
import { bodyAfter, changeHits, changeOf, type HitChange, hitWrites, stateOf } from "./change-hits";
import { followUpsOn, strikeChanges } from "./follow-ups";
import { isVictim } from "./sources";

const isHitWrite = (write: Write): write is WriteOf<"hit"> => write.type === "hit";

/** The writes that would take an entry back if nothing had happened since. */
export const inverseOf = (entry: Entry): Write[] => [
  ...invert(entry.writes),
  ...(("undo" in entry && entry.undo) || []),
];

/** Whether a write changes a hit, or follows from that. These are not simply inverted, since later hits may have come. */
export const followsFromHits = (write: Write, all: Write[]): boolean =>
  isHitWrite(write) ||
  (write.type === "patch" && !!write.hit) ||
  (write.type === "life" && all.some((other) => isHitWrite(other) && other.doc === write.doc));

/** The damage rolls that these entries had follow a changed d20. */
function rollsFollowed({ world }: Draft, chain: Entry[]): DamageRoll[] {
  const followUps = chain.flatMap((entry) => entry.followUps ?? []);
  return [...new Set(followUps.flatMap(({ message, index }) => world.damage(message, index) ?? []))];
}

/** The changes to hits that landed after the undone entries and took their terms from them, with no write. */
function changesToLaterHits(draft: Draft, victim: Creature, chain: Entry[]): HitChange[] {
  const isUndone = (id?: string): boolean => chain.some((entry) => entry.id === id);
  const reductions = victim.hits.flatMap(({ id: hit, reductions = [] }) =>
    reductions.filter(({ id }) => isUndone(id)).map((reduction) => ({ hit, to: {}, from: { reduction } })),
  );
  const strikes = rollsFollowed(draft, chain).flatMap((roll) => {
    const followUps = followUpsOn(draft, roll).filter(({ entry }) => !isUndone(entry));
    return strikeChanges(draft, roll, victim, followUps);
  });
  // A hit that was taken back, or whose roll was deleted, is not among a roll's hits.
  const strays = victim.hits.filter(({ reverted, message = "" }) => reverted ?? !draft.world.hasMessage(message));
  const strayStrikes = strays.filter(({ struck }) => isUndone(struck)).map((hit) => changeOf(hit, { struck: null }));
  return [...reductions, ...strikes, ...strayStrikes];
}

/** Whether two changes are to the same term of the same hit. */
function overlap(a: HitChange, b: HitChange): boolean {
  if (a.hit !== b.hit) return false;
  return "struck" in b.to ? "struck" in a.to : a.from.reduction?.id === b.from.reduction?.id;
}

function undoOnVictim(draft: Draft, victim: Creature, chain: Entry[]): void {
  const { entry } = draft;
  const doc = victim.who.id;
  const writes = chain.flatMap((undone) => inverseOf(undone).filter((write, _, all) => followsFromHits(write, all)));
  const own = writes.filter(isHitWrite).filter((write) => isVictim(draft, victim, write.doc));
  const later = changesToLaterHits(draft, victim, chain).filter(
    (change) => !own.some((write) => overlap(write, change)),
  );
  const changes = [...own, ...later];
  const planned = hitWrites(doc, bodyAfter(victim, entry.writes), changes);
  const found = own.at(-1)?.found;
  const isAsFound = found?.hp === planned.body.hp.value && found.latest === victim.hits.at(-1)?.id;
  if (!isAsFound) {
    changeHits(draft, victim, changes);
    return;
  }
  // Nothing has happened to the victim since, so it goes back to the very state that it was in.
  const before = stateOf(victim, [...entry.writes, ...writes]);
  entry.writes.push(...planned.writes, ...lifeWrites(doc, stateOf(victim, entry.writes), before));
}

/** Everyone whose hits an entry may have changed, then or later. */
function victimsOf({ world }: Draft, entry: Entry, rolls: DamageRoll[]): string[] {
  const written = inverseOf(entry).filter(isHitWrite);
  return [
    ...written.map(({ doc }) => doc),
    ...(entry.type === "use" ? [(entry.ally ?? entry.who).id] : []),
    ...(entry.followUps ?? []).flatMap(({ victim }) => victim ?? []),
    ...rolls.flatMap((roll) => world.victims(roll).map(({ who }) => who.id)),
  ];
}

/** Gives each hit that these entries changed its old terms again, and plays the later hits over. */
export function undoHits(draft: Draft, chain: Entry[]): void {
  const ids = new Set(chain.flatMap((entry) => victimsOf(draft, entry, rollsFollowed(draft, [entry]))));
  for (const victim of [...ids].flatMap((id) => draft.world.creature(id) ?? [])) undoOnVictim(draft, victim, chain);
}
