import type { Draft } from "../context";
import type { Entry } from "../ledger/entry";
import { invert, lifeWrites, type Write, type WriteOf } from "../ledger/writes";
import type { Creature, DamageRoll } from "../world";
import { bodyAfter, changeHits, type HitChange, hitWrites, stateOf } from "./change-hits";
import { followUpsOn, strikeChanges } from "./follow-ups";

const isHitWrite = (write: Write): write is WriteOf<"hit"> => write.type === "hit";

/** The writes that would take an entry back if nothing had happened since. */
export const inverseOf = ({ writes, undo = [] }: Entry): Write[] => [...invert(writes), ...undo];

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
  const struckByUndone = victim.hits.filter(
    ({ struck, message }) => isUndone(struck) && !draft.world.hasMessage(message ?? ""),
  );
  return [
    ...reductions,
    ...strikes,
    ...struckByUndone.map(({ id, struck }) => ({ hit: id, to: { struck: null }, from: { struck } })),
  ];
}

function undoOnVictim(draft: Draft, victim: Creature, chain: Entry[]): void {
  const { entry } = draft;
  const doc = victim.who.id;
  const writes = chain.flatMap((undone) => inverseOf(undone).filter((write, _, all) => followsFromHits(write, all)));
  const own = writes.filter(isHitWrite).filter((write) => write.doc === doc);
  const written = (change: HitChange): boolean =>
    own.some(
      ({ hit, to, from }) =>
        hit === change.hit &&
        ("struck" in change.to ? "struck" in to : from.reduction?.id === change.from.reduction?.id),
    );
  const changes = [...own, ...changesToLaterHits(draft, victim, chain).filter((change) => !written(change))];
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

/** Gives each hit that these entries changed its old terms again, and plays the later hits over (B8). */
export function undoHits(draft: Draft, chain: Entry[]): void {
  const { world } = draft;
  const ids = new Set([
    ...chain.flatMap((entry) =>
      inverseOf(entry)
        .filter(isHitWrite)
        .map(({ doc }) => doc),
    ),
    ...chain.flatMap(({ type, ally, who }) => (type === "use" ? (ally ?? who).id : [])),
    ...rollsFollowed(draft, chain).flatMap((roll) => world.victims(roll).map(({ who }) => who.id)),
  ]);
  for (const victim of [...ids].flatMap((id) => world.creature(id) ?? [])) undoOnVictim(draft, victim, chain);
}
