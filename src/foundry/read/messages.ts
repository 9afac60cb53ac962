import * as v from "valibot";
import { num, str } from "../../rules/model/fields";
import { Change, type WriteOf } from "../../rules/model/writes";
import { difference, type Patch, patched } from "../../util/patch";
import type { ParsedMessage, Edit, MessageData } from "../../systems/adapter";
import { type Bought, editOf, type Labeller, parseMessage, rewriteMessage } from "../../systems/changes";
import { MODULE_ID } from "../../util/module-id";
import { listAt } from "../../util/unknown";
import { adapter, flagPath, gmIds } from "../documents";
import { deflateIfLong, inflateIfDeflated } from "../storage/deflated";
import { formatOf } from "../storage/migrations";
import { json, readFlag } from "../storage/problems";

/** A message's author can write its record, and a GM's tab acts on that. So it may name only what a card shows. */
const field = v.pipe(str, v.regex(/^(rolls|content|flavor|system|flags)(\.|$)/));

/** What a message keeps of the changes to its rolls. */
const Edits = v.object({
  bought: v.array(v.object({ id: str, index: num, change: Change })),
  /** The fields that were rewritten, as they were; and those that were not there. */
  original: v.pipe(str, v.transform(inflateIfDeflated), json(v.record(field, v.unknown()))),
  added: v.array(field),
  /** The places in its list of rolls that were rewritten. Version 1.1 did not note them. */
  positions: v.optional(v.array(num)),
  /** The d20 totals as the module left them. */
  totals: str,
  caveats: v.array(v.object({ index: num, caveat: str })),
});

export type Message = ChatMessage.Implementation;

/** The record of changes on a message, if it has one. */
export const storedEdits = (message: Message): v.InferOutput<typeof Edits> | "damaged" | undefined =>
  readFlag(message, "edits", Edits);

/** A message as the system wrote it, and what has been bought for it since. */
export interface OpenedMessage {
  original: MessageData;
  parsed: ParsedMessage;
  bought: Bought[];
  /** One for each d20, with `bought` applied. */
  edits: Edit[];
  caveats: { index: number; caveat: string }[];
}

const label: Labeller = ({ effect }) =>
  game.i18n.localize(`${MODULE_ID}.bonus.${effect === "surge" ? effect : "hero"}`);

/** A message's source is the plain data that adapters read, which the League's types spell differently. */
export const sourceOf = (message: Message): MessageData => message._source as unknown as MessageData;

const totalsOf = ({ d20s }: ParsedMessage): string => d20s.map(({ data }) => data.total).join();

/** A card's list of changes after a write. */
export function boughtAfter(bought: Bought[], { id, index, change, remove }: WriteOf<"roll">): Bought[] {
  const others = bought.filter((item) => item.id !== id);
  return remove ? others : [...others, { id, index, change }];
}

export const editsWith = ({ d20s }: ParsedMessage, bought: Bought[]): Edit[] =>
  d20s.map((reading, index) => editOf(reading, index, bought, label));

type Edits = v.InferOutput<typeof Edits>;

/**
 * What still stands of a record, now that something else may have changed the card's rolls. Where each roll is stored
 * apart, a new one changes nothing and a replaced one loses only its own part. Otherwise the whole record is void.
 */
function standingPart(record: Edits, { d20s, rollsAt }: ParsedMessage): Edits | undefined {
  // The rolls have been copied to another list since they were rewritten.
  if (rollsAt && "rolls" in record.original) return undefined;
  const totals = record.totals.split(",");
  const changed = d20s.flatMap(({ data, storedAt }, index) =>
    String(data.total) === totals[index] ? [] : [{ index, storedAt }],
  );
  if (d20s.length < totals.length || changed.some(({ storedAt }) => !storedAt)) return undefined;
  const isOfUnchanged = ({ index }: { index: number }): boolean => !changed.some((roll) => roll.index === index);
  const isOutside = (path: string): boolean => !changed.some(({ storedAt }) => path.startsWith(`${String(storedAt)}.`));
  return {
    ...record,
    bought: record.bought.filter(isOfUnchanged),
    caveats: record.caveats.filter(isOfUnchanged),
    original: Object.fromEntries(Object.entries(record.original).filter(([path]) => isOutside(path))),
    added: record.added.filter(isOutside),
  };
}

/** A message as it was before its changes. Rolls that another module has since added or replaced are taken as they are. */
function originalOf(source: MessageData, { original, added, positions }: Edits, rollsAt = "rolls"): MessageData {
  const restored = patched(source, { ...original, ...Object.fromEntries(added.map((path) => [path, undefined])) });
  if (!positions) return restored;
  const earlier = listAt(restored, rollsAt);
  const rolls = listAt(source, rollsAt).map((roll, i) => (positions.includes(i) ? (earlier[i] ?? roll) : roll));
  return patched(restored, { [rollsAt]: rolls });
}

/** Reads a message. One whose record of changes is damaged offers nothing, so that the record is left alone. */
export function openMessage(message: Message): OpenedMessage {
  const source = sourceOf(message);
  const stored = storedEdits(message);
  const now: ParsedMessage = stored === "damaged" ? { d20s: [], damage: [] } : parseMessage(adapter(), source);
  const record = typeof stored === "object" && standingPart(stored, now);
  // With no record that stands, the card as it is now is the original.
  if (!record) return { original: source, parsed: now, bought: [], edits: editsWith(now, []), caveats: [] };
  const { bought } = record;
  const original = originalOf(source, record, now.rollsAt);
  const parsed = parseMessage(adapter(), original);
  return { original, parsed, bought, edits: editsWith(parsed, bought), caveats: record.caveats };
}

/**
 * The update that makes a message show exactly these changes. It is always worked out from the original card, so an
 * undo is the same update with a shorter list. `stuck` lists the d20s that the card cannot be made to show.
 */
export function rewrite(message: Message, original: MessageData, bought: Bought[]): { patch: Patch; stuck: number[] } {
  const { message: next, caveats, stuck } = rewriteMessage(adapter(), original, bought, label);
  const back = difference(next, original);
  const added = Object.keys(back).filter((path) => back[path] === undefined);
  const parsed = parseMessage(adapter(), next);
  const totals = totalsOf(parsed);
  const rollsIn = (card: MessageData): unknown[] => listAt(card, parsed.rollsAt ?? "rolls");
  const positions = rollsIn(next).flatMap((roll, i) => (roll === rollsIn(original)[i] ? [] : i));
  const edits = {
    format: formatOf("edits"),
    bought,
    original: JSON.stringify(back),
    added,
    positions,
    totals,
    caveats,
  };
  return {
    patch: { ...difference(sourceOf(message), next), [flagPath("edits")]: bought.length ? edits : null },
    stuck,
  };
}

/** The same update, made small: the original of a long card would otherwise double what every client is sent. */
export async function compactRewrite(message: Message, original: MessageData, bought: Bought[]): Promise<Patch> {
  const { patch } = rewrite(message, original, bought);
  const edits = patch[flagPath("edits")] as { original: string } | null;
  return edits ? { ...patch, [flagPath("edits")]: { ...edits, original: await deflateIfLong(edits.original) } } : patch;
}

/** The users who can see a message's content, where not everyone can. */
export function audienceOf({ whisper, blind, author }: Message): string[] | undefined {
  const ids = whisper.filter((id) => id !== null);
  if (!ids.length) return blind ? gmIds() : undefined;
  return blind || !author?.id ? ids : [...ids, author.id];
}
