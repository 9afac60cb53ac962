import type { Entry } from "../../rules/model/entry";
import type { Write, WriteOf } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import type { Bought } from "../../systems/changes";
import { boughtAfter, editsWith, type Message, rewrite } from "../read/messages";
import { adapter } from "../documents";
import { combatantsOf, waitingInitiative } from "../read/encounters";
import { isRolled, recentMessages } from "../read/recent";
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

/** Another module may have moved a roll to a later card, with its record. A change is taken back wherever it is now. */
function withCardOfChange({ world }: Snapshot, write: WriteOf<"roll">): WriteOf<"roll"> {
  const holds = (message?: Message): boolean =>
    !!message && world.open(message).bought.some(({ id }) => id === write.id);
  if (!write.remove || holds(game.messages.get(write.doc))) return write;
  return { ...write, doc: recentMessages().filter(isRolled).find(holds)?.id ?? write.doc };
}

/** An entry's writes, with those that only the game system knows of. An announcement comes last, and once. */
export function withDerivedWrites(context: Snapshot, entry: Entry): Write[] {
  const lists = new Map<string, Bought[]>();
  const writes = entry.writes.flatMap((write) =>
    write.type === "roll" ? [withCardOfChange(context, write), ...afterRoll(context, write, lists)] : [write],
  );
  writes.push(...writesAfterHits(context, entry));
  const card = entry.type !== "undo" && entry.type !== "strip" && writes.find(({ type }) => type === "card");
  return [...writes.filter(({ type }) => type !== "card"), ...(card ? [card] : [])];
}
