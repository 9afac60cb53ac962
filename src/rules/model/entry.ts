import * as v from "valibot";
import { effect } from "../effects/catalog";
import { byTier, count, flag, maybeNum, maybeStr, num, str, strings, tier } from "./fields";
import {
  Armed,
  FollowUp,
  Holdings,
  Known,
  LastingEffect,
  Move,
  PendingReduction,
  Session,
  Table,
  Who,
} from "./records";
import { RuleSet } from "./rule-set";
import { Hp, Write } from "./writes";

const maybeWho = v.optional(Who);
const moves = v.array(Move);
const maybeMoves = v.optional(moves);

/** What every entry has: who asked and when, and all that is needed to finish it. */
const Common = v.object({
  id: str,
  time: num,
  user: str,
  session: str,
  writes: v.array(Write),
  /** The keys of the rolls, hits, locks and earlier entries that it depends on. */
  touches: strings,
  /** What each character's hero points and mythic tier became. */
  heroes: v.optional(v.array(v.object({ who: Who, points: num, tier: num }))),
  /** The armed effects that it took away. */
  disarmed: v.optional(v.array(Armed)),
  /** It was put back from an exported file, which lacks what its undo would need. */
  readOnly: flag,
  /** What the d20s that it changed mean for damage that was already rolled. */
  followUps: v.optional(v.array(FollowUp)),
});
export type EntryCommon = v.InferOutput<typeof Common>;

/** An entry of one type, with the fields that this type adds. */
const entryOf = <T extends string, E extends v.ObjectEntries>(
  type: T,
  fields: E,
): v.ObjectSchema<typeof Common.entries & { type: v.LiteralSchema<T, undefined> } & E, undefined> =>
  v.object({ ...Common.entries, type: v.literal(type), ...fields });

/** Who may know an entry's details, where not everyone may. */
const audience = v.optional(strings);
const onRoll = { message: maybeStr, index: maybeNum, audience };
const Retry = v.object({ condition: str, label: str, dc: maybeNum });

/** What a use cost. */
const Price = v.object({
  pay: v.optional(v.array(tier)),
  moves: maybeMoves,
  /** The deeds of Miraculous shards that left the game. */
  destroyed: v.optional(strings),
  /** The free effect that paid for it. */
  grants: v.optional(v.array(LastingEffect)),
  /** Hero points, or with `mythic`, mythic uses. */
  points: maybeNum,
  mythic: flag,
});
export type Price = v.InferOutput<typeof Price>;

/** What an effect did. Each fills in the fields that concern it. */
const UseDetails = v.object({
  /** The natural before, the die thrown, and the natural after. */
  dice: v.optional(v.object({ old: num, face: num, kept: num })),
  /** The bonus, degrees of outcome, or hit points. */
  amount: maybeNum,
  /** From version 1.1: the hit points due back on a hit, and the victim's latest hit at the time. */
  refund: v.optional(v.object({ hit: str, hp: Hp, latest: str })),
  /** The hit points that a rescued creature had, and whether it was dead. */
  rescuedFrom: v.optional(v.object({ hp: num, dead: v.boolean() })),
  /** Which of its ways the effect was used in. */
  mode: maybeStr,
  interrupts: maybeWho,
  retry: v.optional(Retry),
  /** Writes that undo what was applied with no write of this entry's, such as an armed effect that the system rolled. */
  undo: v.optional(v.array(Write)),
});
export type UseDetails = v.InferOutput<typeof UseDetails>;

const Use = entryOf("use", {
  effect,
  who: Who,
  ally: maybeWho,
  holder: str,
  text: maybeStr,
  byHand: flag,
  ...onRoll,
  ...Price.entries,
  ...UseDetails.entries,
  /** The armed effect that this use paid for. */
  armed: maybeStr,
  /** The roll was an opponent's. With `claimed`, only the player's word says whom it was against. */
  against: flag,
  claimed: flag,
  /** Only a GM may see the roll's dice. */
  dieHidden: flag,
});

/** How the stock changed, and the deeds of the Miraculous shards that joined or left it. */
const Restock = v.object({ by: byTier(num), added: strings, removed: strings });
export type Restock = v.InferOutput<typeof Restock>;
const restock = v.optional(Restock);

/** What ends with a session. */
const Lapsed = v.object({
  /** Shards that went back to the pouch. */
  returned: maybeMoves,
  grants: v.optional(v.array(LastingEffect)),
  pendingReductions: v.optional(v.array(PendingReduction)),
});
export type Lapsed = v.InferOutput<typeof Lapsed>;

const PLAY = [
  Use,
  entryOf("arm", { effect, who: Who, ally: maybeWho, holder: str, text: maybeStr, against: flag, mode: maybeStr }),
  entryOf("disarm", { effect, who: Who }),
  /** An effect came off a roll that had claimed it, because it could no longer be paid for. */
  entryOf("strip", { effect, who: Who, armed: str, ...onRoll }),
  /** The damage that a reduction was waiting for has been dealt. */
  entryOf("landed", {
    effect,
    who: Who,
    holder: maybeStr,
    audience,
    ...v.pick(UseDetails, ["amount", "refund", "undo"]).entries,
  }),
  /** Somebody has settled by a click what the module could not be sure of about a damage roll. */
  entryOf("settleDamage", {
    who: maybeWho,
    mode: v.picklist(["reduced", "done", "missed", "hits", "corrected"]),
    ...onRoll,
  }),
  entryOf("judge", { who: Who, retry: Retry, mode: v.picklist(["success", "failure"]), byHand: flag, audience }),
  entryOf("outOfRange", { who: Who, audience }),
  entryOf("endTurn", { who: Who }),
  entryOf("narrate", { who: Who, text: str, message: maybeStr, audience }),
  /** `of` is the type of the entry that was undone. With `mode`, nobody asked: a reduction's roll was deleted. */
  entryOf("undo", {
    of: maybeStr,
    mode: v.optional(v.literal("rollDeleted")),
    effect: v.optional(effect),
    who: maybeWho,
    moves: maybeMoves,
    ...onRoll,
  }),
] as const;

const SESSIONS = [
  /** `amount` is the session's number, and `before` the session that it follows. */
  entryOf("startSession", { amount: num, moves, before: Session, ...Lapsed.entries }),
  entryOf("endSession", { amount: num, ...Lapsed.entries }),
  entryOf("dealIn", { who: Who, moves }),
  /** A deal to those who sat down while shards were turned off. */
  entryOf("dealShards", { moves }),
  entryOf("swapMiraculous", { moves }),
] as const;

const GM_CHANGES = [
  entryOf("addMiraculous", { text: str, restock }),
  entryOf("renameDeed", { text: str, was: str, deedHolder: maybeStr }),
  entryOf("removeDeed", { text: str, restock }),
  entryOf("setStock", { stock: byTier(count), restock }),
  /** `mythicChanges` are the characters who ascended, or with a tier of 0, lost their power. */
  entryOf("adjust", {
    moves: maybeMoves,
    restock,
    mythicChanges: v.optional(v.array(v.object({ who: Who, tier: num }))),
  }),
  /** `seats` is who sat where before, and `player` whose the hand was. */
  entryOf("moveHand", { moves, seats: v.optional(Session.entries.seats), player: maybeStr }),
  entryOf("unlock", { who: Who }),
  entryOf("confirmDeath", { who: Who }),
  entryOf("setRules", { rulesBefore: v.optional(RuleSet) }),
  /** `knownBefore` is what the table had kept of both characters. In the mode `forgotten`, nothing was given back. */
  entryOf("restore", {
    who: Who,
    knownBefore: v.array(Known),
    mode: v.optional(v.literal("forgotten")),
    moves,
    seats: v.optional(Session.entries.seats),
    player: maybeStr,
  }),
  entryOf("import", {
    /** The table before it, and the book that holds that table's ledger. */
    replaced: v.optional(v.object({ table: Table, book: str })),
    /** Who was taken for each of the file's characters, and what they had before, should that turn out to be wrong. */
    matched: v.optional(v.array(v.object({ from: str, to: str, own: Holdings }))),
  }),
] as const;

const HEROES = [
  entryOf("rest", { who: Who }),
  entryOf("returnPoint", { who: Who }),
  entryOf("injury", { who: Who, text: str, mode: v.optional(v.literal("healed")) }),
  /** `amount` is the points gained. The mode `back` is a level that was set back. */
  entryOf("milestone", { who: Who, amount: num, mode: v.picklist(["gain", "cap", "mythic", "back"]) }),
] as const;

/** One line of the ledger. Its `type` says which fields it has. */
export const Entry = v.variant("type", [...PLAY, ...SESSIONS, ...GM_CHANGES, ...HEROES]);

type AnyEntry = v.InferOutput<typeof Entry>;
type KeyOfAny<T> = T extends unknown ? keyof T : never;

/** Marks the fields of other types as absent, so that a reader of mixed entries may ask any entry for any field. */
type Exclusive<T> = T extends unknown ? T & Partial<Record<Exclude<KeyOfAny<AnyEntry>, keyof T>, undefined>> : never;

export type Entry = Exclusive<AnyEntry>;
export type EntryOf<T extends Entry["type"]> = Extract<Entry, { type: T }>;

/** What a command has to say for its entry: the type, and the fields of that type. */
export type EntryBody<T = AnyEntry> = T extends unknown ? Omit<T, keyof EntryCommon> : never;

export const ENTRY_TYPES: Entry["type"][] = Entry.options.map(({ entries }) => entries.type.literal);

/** The types of entry that deal shards from the pouch. */
export const DEALS: readonly Entry["type"][] = ["startSession", "dealIn", "dealShards"];
