/**
 * The last thing that every entry does: it brings the lists that it bears on into line with the ledger. This is how a
 * reduction, a miss and a changed death save reach hit points, and all that an undo does about them.
 */
import type { Context, Draft, Refusal } from "../model/context";
import type { Entry } from "../model/entry";
import { entryKey, historyOf, isEntryKey } from "../model/history";
import type { Hit, HpItem, Marks } from "../model/hit-points";
import type { Creature, DamageRoll } from "../model/world";
import { distinct } from "../sides";
import { isAwakeIn } from "./falls";
import { fateOf } from "./fate";
import { d20sWritten, followChangedRolls } from "./follow-ups";
import { hasForgotten } from "./hits";
import { blowOf, play } from "./play";
import { listAfter, setItems } from "./writing";

/** The ledger as it will be, the entries that make it so, and the ids of those of them that are undone. */
interface Change {
  context: Context;
  entries: Entry[];
  undone: string[];
}

function changeBy(context: Context, entry: Entry): Change {
  const ids =
    entry.type === "undo" ? entry.touches.filter(isEntryKey).map((key) => key.slice(entryKey("").length)) : [];
  const pendingReductions = context.table.pendingReductions.filter(({ id }) => !ids.includes(id));
  const history = historyOf([entry], () => context.history);
  const entries = [entry, ...ids.flatMap((id) => context.history.get(id) ?? [])];
  return { context: { ...context, history, table: { ...context.table, pendingReductions } }, entries, undone: ids };
}

/** The damage rolls that an entry has a say in. */
function rollsOf({ world, effects }: Context, entry: Entry): DamageRoll[] {
  const isOnDamage =
    entry.type === "landed" ||
    entry.type === "settleDamage" ||
    (entry.type === "use" && effects[entry.effect].on === "damage");
  const followed = (entry.followUps ?? []).flatMap(({ message, index, early }) => {
    const attack = early && world.roll(message, index);
    return attack ? world.damageFrom(attack).map(({ roll }) => roll) : (world.damage(message, index) ?? []);
  });
  const own = isOnDamage && world.damage(entry.message ?? "", entry.index ?? 0);
  return own ? [own, ...followed] : followed;
}

/** Everyone whose list a change may bear on, and the rolls that it does. */
function reachOf({ context, entries }: Change): { victims: Creature[]; rolls: string[] } {
  const { world } = context;
  const rolls = entries.flatMap((entry) => rollsOf(context, entry));
  const ids = entries.flatMap((entry) => [
    ...entry.writes.flatMap(({ type, doc }) => (type === "hits" ? doc : [])),
    ...(entry.followUps ?? []).flatMap(({ victim }) => victim ?? []),
    ...(entry.type === "use" ? [(entry.ally ?? entry.who).id] : []),
  ]);
  const creatures = [...ids.flatMap((id) => world.creature(id) ?? []), ...rolls.flatMap((roll) => world.victims(roll))];
  // Someone in a form with hit points of its own still has their own list.
  const victims = distinct(creatures.flatMap((creature) => [creature, creature.original ?? []].flat()));
  return { victims, rolls: rolls.map(({ message }) => message) };
}

const unlessEmpty = <T>(list?: T[]): T[] | undefined => (list?.length ? list : undefined);

/** An item as if these entries had never been made. One that they made leaves an empty edit, which keeps its place. */
function without(item: HpItem, undone: string[]): HpItem {
  if (undone.includes(item.id)) return { type: "edit", id: item.id };
  const stands = ({ by }: { by: string }): boolean => !undone.includes(by);
  if (item.type === "deathSave") return { ...item, amended: unlessEmpty(item.amended?.filter(stands)) };
  if (item.type !== "hit") return item;
  return {
    ...item,
    amended: unlessEmpty(item.amended?.filter(stands)),
    reductions: unlessEmpty(item.reductions?.filter(({ id }) => !undone.includes(id))),
    struck: undone.includes(item.struck ?? "") ? undefined : item.struck,
  };
}

/** A hit with the fate of the roll that it is now tied to. A reduction paid for the hit itself, or in a past session, stays. */
function withFate(context: Context, victim: Creature, hit: Hit): Hit {
  const { roll: tie, unheeded } = blowOf(hit);
  const roll = tie && context.world.damage(tie.message, tie.index);
  if (tie && !roll) return hit;
  const own = unlessEmpty(
    hit.reductions?.filter(({ id }) => !context.table.pendingReductions.some((one) => one.id === id)),
  );
  const fate = roll && fateOf(context, roll, victim, unheeded);
  return { ...hit, reductions: own ?? fate?.reductions, struck: fate?.struck };
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isFrom = (rolls: string[], item: HpItem): boolean =>
  item.type === "hit" && rolls.includes(blowOf(item).roll?.message ?? "");

/** A victim's items as the ledger will have them. One that does not change stays the very same object. */
function itemsAfter({ context, entries, undone }: Change, victim: Creature, rolls: string[]): HpItem[] {
  const now = victim.health.list.items;
  return listAfter(entries[0]?.writes ?? [], victim).items.map((planned, place) => {
    const [old, item] = [now[place], without(planned, undone)];
    const isReached = (hit: Hit): boolean => old?.type !== "hit" || blowOf(old) !== blowOf(hit) || isFrom(rolls, hit);
    const next = item.type === "hit" && isReached(item) ? withFate(context, victim, item) : item;
    return old && isSame(old, next) ? old : next;
  });
}

/** The marks that the table had left unmade when the undone entries were, where nobody has touched them since. */
function laggedBefore({ entries }: Change, { who, health }: Creature): Marks {
  const writes = entries.slice(1).flatMap((entry) => entry.writes.filter((write) => write.type === "hits"));
  const [latest, ...earlier] = writes.filter(({ doc }) => doc === who.id);
  const lags = [latest, ...earlier].flatMap((write) => Object.entries(write?.lagging ?? {}));
  return Object.fromEntries(lags.filter(([key]) => health.list.seen[key] === latest?.to.seen[key]));
}

/** Gives a death save the outcome that an entry leaves its roll with. */
function followDeathSaves(draft: Draft): void {
  const { d20s, writes } = d20sWritten(draft);
  for (const d20 of d20s.filter(({ kind }) => kind === "death" || kind === "flat")) {
    const roller = draft.world.creature(d20.roller ?? "");
    const items = roller?.health.list.items ?? [];
    const save = items.find((item) => item.id === d20.message);
    const outcome = draft.world.deathSaveAfter(d20, writes);
    if (!roller || save?.type !== "deathSave" || outcome === null) continue;
    const amended = [...(save.amended ?? []), { by: draft.entry.id, outcome }];
    setItems(draft, roller, items.with(items.indexOf(save), { ...save, amended }));
  }
}

/** Adds to an entry all that follows from it for hit points. `body` is what its command had to say. */
export function replayLists(draft: Draft, body: Pick<Entry, "type">): void {
  followChangedRolls(draft, body.type === "undo");
  if (body.type !== "undo") followDeathSaves(draft);
  const change = changeBy(draft, { ...draft.entry, ...body } as Entry);
  const { victims, rolls } = reachOf(change);
  for (const victim of victims) {
    const items = itemsAfter(change, victim, rolls);
    const isChanged = items.some((item) => !victim.health.list.items.includes(item));
    if (isChanged) setItems(draft, victim, items, laggedBefore(change, victim));
  }
}

/** The later uses that cannot stand after a change: a victim's rescue, and what it did while it now was down or dead. */
function lostWith(change: Change, victim: Creature, rolls: string[], later: Entry[]): Entry[] {
  const { effects } = change.context;
  const { list, step } = victim.health;
  const items = itemsAfter(change, victim, rolls);
  // A hit that missed and then hit again ends as it is, but what was done in between went by the miss.
  const first = items.findIndex((item, place) => item !== list.items[place] || isFrom(rolls, item));
  return later.filter((use, i) => {
    if (first < 0 || use.type !== "use") return false;
    const isBeneficiary = (use.ally ?? use.who).id === victim.who.id;
    if (!isBeneficiary && use.who.id !== victim.who.id) return false;
    const after = isBeneficiary ? use.after : use.payerAfter;
    const place = items.findIndex(({ id }) => id === (after ?? use.id));
    if (place < first || !after) return place >= first && items[place]?.type === "rescue";
    const since = later.slice(i).map(({ id }) => id);
    const body = play({ ...list, items: items.slice(0, place + 1).map((item) => without(item, since)) }, step);
    return isBeneficiary && effects[use.effect].needsAwake ? !isAwakeIn(body) : body.life === "dead";
  });
}

/** The later entries that must be undone along with these. It is refused where a list has dropped what they changed. */
export function dependentsInLists(context: Context, chain: Entry[], later: Entry[]): Entry[] | Refusal {
  const touches = chain.map(({ id }) => entryKey(id));
  const change = changeBy(context, { type: "undo", id: "", time: 0, user: "", session: "", writes: [], touches });
  const { victims, rolls } = reachOf(change);
  if (victims.some((victim) => chain.some(({ id }) => hasForgotten(victim, id)))) return "not-undoable";
  return victims.flatMap((victim) => lostWith(change, victim, rolls, later));
}
