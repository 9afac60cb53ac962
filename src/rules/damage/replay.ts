/**
 * The last thing that every entry does: it brings the lists that it bears on into line with the ledger. This is how a
 * reduction, a miss and a changed death save reach hit points, and all that an undo does about them.
 */
import type { Context, Draft, Refusal } from "../model/context";
import type { Entry } from "../model/entry";
import { answeredBy, entryKey, historyOf } from "../model/history";
import type { Hit, HpItem, Marks } from "../model/hit-points";
import { isSameData } from "../model/table";
import type { Creature, D20Roll, DamageRoll } from "../model/world";
import type { WriteOf } from "../model/writes";
import { distinct } from "../sides";
import { isAwake } from "./falls";
import { unlessEmpty, withFate } from "./fate";
import { addFollowUps, followUpsAfter } from "./follow-ups";
import { hasForgotten } from "./hits";
import { blowOf, play } from "./play";
import { applyHits, setItems } from "./writing";

/** The ledger as an entry will leave it, and all that this may bear on. */
interface Change extends Context {
  entry: Entry;
  undone: Entry[];
  victims: Creature[];
  /** The messages of the damage rolls. */
  rolls: string[];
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

function changeBy(before: Context, entry: Entry, undone: Entry[]): Change {
  const { world, table, history } = before;
  const pendingReductions = table.pendingReductions.filter(({ id }) => !undone.some((one) => one.id === id));
  const context = { ...before, history: historyOf([entry], () => history), table: { ...table, pendingReductions } };
  const rolls = [entry, ...undone].flatMap((one) => rollsOf(context, one));
  const ids = [entry, ...undone].flatMap((one) => [
    ...one.writes.flatMap(({ type, doc }) => (type === "hits" ? doc : [])),
    ...(one.followUps ?? []).flatMap(({ victim }) => victim ?? []),
    ...(one.type === "use" ? [(one.ally ?? one.who).id] : []),
  ]);
  const creatures = [...ids.flatMap((id) => world.creature(id) ?? []), ...rolls.flatMap((roll) => world.victims(roll))];
  // Someone in a form with hit points of its own still has their own list.
  const victims = distinct(creatures.flatMap((creature) => [creature, creature.original ?? []].flat()));
  return { ...context, entry, undone, victims, rolls: rolls.map(({ message }) => message) };
}

/** An item as if these entries had never been made. One that they made leaves an empty edit, which keeps its place. */
function without(item: HpItem, undone: Entry[]): HpItem {
  const isUndone = (id?: string): boolean => undone.some((entry) => entry.id === id);
  if (isUndone(item.id)) return { type: "edit", id: item.id };
  const stands = ({ by }: { by: string }): boolean => !isUndone(by);
  if (item.type === "deathSave") return { ...item, amended: unlessEmpty(item.amended?.filter(stands)) };
  if (item.type !== "hit") return item;
  return {
    ...item,
    amended: unlessEmpty(item.amended?.filter(stands)),
    reductions: unlessEmpty(item.reductions?.filter(({ id }) => !isUndone(id))),
    struck: isUndone(item.struck) ? undefined : item.struck,
  };
}

const isFrom = (rolls: string[], item: HpItem): boolean =>
  item.type === "hit" && rolls.includes(blowOf(item).roll?.message ?? "");

/** A victim's items as the ledger will have them. One that does not change stays the very same object. */
function itemsAfter(change: Change, victim: Creature): HpItem[] {
  const { entry, undone, rolls } = change;
  const { list } = victim.health;
  const write = entry.writes.filter((one) => one.type === "hits").find(({ doc }) => doc === victim.who.id);
  return ((write && applyHits(list, write)) ?? list).items.map((planned, place) => {
    const [old, item] = [list.items[place], without(planned, undone)];
    const isReached = (hit: Hit): boolean => old?.type !== "hit" || blowOf(old) !== blowOf(hit) || isFrom(rolls, hit);
    const next = item.type === "hit" && isReached(item) ? withFate(change, victim, item) : item;
    return old && isSameData(old, next) ? old : next;
  });
}

/** The marks that the table had left unmade when the undone entries were, where nobody has touched them since. */
function laggedBefore({ undone }: Change, { who, health }: Creature): Marks {
  const writes = undone.flatMap((entry) => entry.writes.filter((write) => write.type === "hits"));
  const own = writes.filter(({ doc }) => doc === who.id);
  const lags = own.flatMap(({ lagging = {} }) => Object.entries(lagging));
  return Object.fromEntries(lags.filter(([key]) => health.list.seen[key] === own[0]?.to.seen[key]));
}

/** Gives a death save the outcome that these writes leave its roll with. */
function followDeathSave(draft: Draft, d20: D20Roll, writes: WriteOf<"roll">[]): void {
  const roller = draft.world.creature(d20.roller ?? "");
  const outcome = draft.world.deathSaveAfter(d20, writes);
  if (!roller || outcome === null) return;
  const { items } = roller.health.list;
  const save = items.find((item) => item.id === d20.message);
  if (save?.type !== "deathSave") return;
  const amended = [...(save.amended ?? []), { by: draft.entry.id, outcome }];
  setItems(draft, roller, items.with(items.indexOf(save), { ...save, amended }));
}

/** Adds to an entry all that follows from it for hit points. `body` is what its command had to say. */
export function replayLists(draft: Draft, body: Pick<Entry, "type">): void {
  const { entry, world, history } = draft;
  const undoing = body.type === "undo";
  const changesNothing = ({ change }: WriteOf<"roll">): boolean => change.type === "shift" && !change.by;
  const writes = entry.writes.filter((write) => write.type === "roll").filter((write) => !changesNothing(write));
  const d20s = new Map(writes.map(({ doc, index }) => [`${doc} ${index}`, world.roll(doc, index)]));
  for (const d20 of [...d20s.values()].filter((one) => !!one)) {
    addFollowUps(draft, followUpsAfter(draft, d20, writes, undoing));
    if (!undoing && (d20.kind === "death" || d20.kind === "flat")) followDeathSave(draft, d20, writes);
  }
  const undone = (undoing ? answeredBy(entry) : []).flatMap((id) => history.get(id) ?? []);
  const change = changeBy(draft, { ...entry, ...body } as Entry, undone);
  for (const victim of change.victims) {
    const items = itemsAfter(change, victim);
    const isChanged = items.some((item) => !victim.health.list.items.includes(item));
    if (isChanged) setItems(draft, victim, items, laggedBefore(change, victim));
  }
}

/** The later uses that cannot stand after a change: a victim's rescue, and what it did while it now was down or dead. */
function lostWith(change: Change, victim: Creature, later: Entry[]): Entry[] {
  const { list, step } = victim.health;
  const items = itemsAfter(change, victim);
  // A hit that missed and then hit again ends as it is, but what was done in between went by the miss.
  const first = items.findIndex((item, place) => item !== list.items[place] || isFrom(change.rolls, item));
  return later.filter((use, i) => {
    if (first < 0 || use.type !== "use") return false;
    const isBeneficiary = (use.ally ?? use.who).id === victim.who.id;
    if (!isBeneficiary && use.who.id !== victim.who.id) return false;
    const after = isBeneficiary ? use.after : use.payerAfter;
    const place = items.findIndex(({ id }) => id === (after ?? use.id));
    if (place < first || !after) return place >= first && items[place]?.type === "rescue";
    const body = play({ ...list, items: items.slice(0, place + 1).map((item) => without(item, later.slice(i))) }, step);
    return isBeneficiary && change.effects[use.effect].needsAwake ? !isAwake(body) : body.life === "dead";
  });
}

/** The later entries that must be undone along with these. It is refused where a list has dropped what they changed. */
export function dependentsInLists(context: Context, chain: Entry[], later: Entry[]): Entry[] | Refusal {
  const touches = chain.map(({ id }) => entryKey(id));
  const undo: Entry = { type: "undo", id: "", time: 0, user: "", session: "", writes: [], touches };
  const change = changeBy(context, undo, chain);
  if (change.victims.some((victim) => chain.some(({ id }) => hasForgotten(victim, id)))) return "not-undoable";
  return change.victims.flatMap((victim) => lostWith(change, victim, later));
}
