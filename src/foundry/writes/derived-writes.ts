import type { Entry } from "../../rules/model/entry";
import type { Write, WriteOf } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import { type Bought } from "../../systems/d20/changes";
import { boughtAfter, editsWith, type Message, rewrite } from "../read/messages";
import { actorAt, adapter } from "../documents";
import { combatantsOf, waitingInitiative } from "../read/encounters";
import { storedHits } from "../read/hits";
import { intact } from "../storage/problems";
import { isRolled, recentMessages } from "../read/recent";
import {} from "../read/rolls";
import type { Snapshot } from "../read/snapshot";
import { writesAfterHits } from "./damage";
import { chance } from "../chance";
import { uuidOf } from "../../util/uuid";
import { rollerOf } from "../read/players";

/** The place in the tracker that an initiative roll was made for. Of several, it is the one that shows its total. */
function placeRolledFor(roller: Actor.Implementation, total: number): Combatant.Implementation | undefined {
  const distance = (place: Combatant.Implementation): number =>
    Math.abs((waitingInitiative(place) ?? place.initiative ?? Number.MAX_VALUE) - total);
  return combatantsOf(roller).toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The writes that follow from a changed roll: its initiative, the system's own, and a follow-up card where needed. */
function afterRoll({ world }: Snapshot, write: WriteOf<"roll">, lists: Map<string, Bought[]>): Write[] {
  const message = game.messages.get(write.doc);
  if (!message) return [];
  const { parsed, original, bought } = world.open(message);
  const old = lists.get(write.doc) ?? bought;
  const next = boughtAfter(old, write);
  lists.set(write.doc, next);
  const [before, after] = [old, next].map((list) => editsWith(parsed, list)[write.index]);
  // Taking a change away already comes with the reverse of all that followed it.
  if (write.remove || !before || !after) return [];
  const writes = attempt(() => adapter().follow?.(message, before, after, () => chance.die(20))) ?? [];
  const roller = after.reading.kind === "initiative" && rollerOf(message);
  const combatant = roller && placeRolledFor(roller, before.data.total);
  const by = after.data.total - before.data.total;
  if (combatant && by) writes.push({ type: "initiative", doc: uuidOf(combatant), by });
  if (rewrite(message, original, next).stuck.includes(write.index)) writes.push({ type: "card", doc: write.doc });
  return writes;
}

/** Version 1.1 reduced a hit as it landed without any write, so its undo has none to reverse in the system's record. */
function afterOldRefund({ world }: Snapshot, { doc, by, hit: id }: WriteOf<"hp">): Write[] {
  const hit = id && world.creature(doc)?.hits.find((one) => one.id === id);
  const actor = actorAt(doc);
  return actor && hit ? (attempt(() => adapter().refunded?.(actor, hit, by)) ?? []) : [];
}

/** Another module may have moved a roll to a later card, with its record. A change is taken back wherever it is now. */
function withCardOfChange({ world }: Snapshot, write: WriteOf<"roll">): WriteOf<"roll"> {
  const holds = (message?: Message): boolean =>
    !!message && world.open(message).bought.some(({ id }) => id === write.id);
  if (!write.remove || holds(game.messages.get(write.doc))) return write;
  return { ...write, doc: recentMessages().filter(isRolled).find(holds)?.id ?? write.doc };
}

/**
 * A write to a character's hit points or state goes to the actor that has them now. A form that goes on with the
 * character's own has them until it reverts. A form with hit points of its own has only the hits that it took itself.
 */
function withBodyInPlay({ world }: Snapshot, write: Write): Write {
  if (write.type !== "hp" && write.type !== "life" && write.type !== "hit") return write;
  const form = actorAt(world.creature(write.doc)?.who.id ?? "");
  const original = form && adapter().originalOf?.(form);
  if (!form || !original) return write;
  if (adapter().keepsHp?.(form)) return { ...write, doc: uuidOf(form) };
  const isOriginals = write.type === "hit" && intact(storedHits(original))?.some(({ id }) => id === write.hit);
  return isOriginals ? { ...write, doc: uuidOf(original) } : write;
}

/** An entry's writes, with those that only the game system knows of. An announcement comes last, and once. */
export function withDerivedWrites(context: Snapshot, entry: Entry): Write[] {
  const lists = new Map<string, Bought[]>();
  const writes = entry.writes.flatMap((write) => {
    if (write.type === "roll") return [withCardOfChange(context, write), ...afterRoll(context, write, lists)];
    return [withBodyInPlay(context, write), ...(write.type === "hp" ? afterOldRefund(context, write) : [])];
  });
  writes.push(...writesAfterHits(context, entry));
  const card = entry.type !== "undo" && entry.type !== "strip" && writes.find(({ type }) => type === "card");
  return [...writes.filter(({ type }) => type !== "card"), ...(card ? [card] : [])];
}
