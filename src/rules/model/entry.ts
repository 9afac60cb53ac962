import * as v from "valibot";
import { effect, type EffectId } from "./effect-ids";
import { byTier, count, flag, maybeNum, maybeStr, num, str, strings, tier } from "./fields";
import { Armed, FollowUp, Holdings, Known, LastingEffect, Move, PendingReduction, Session, Table, Who } from "./table";
import { RuleSet } from "./rule-set";
import { Write } from "./writes";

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
  /** Keys of what it depends on and changes, where its other fields do not tell. */
  touches: strings,
  /** What each character's hero points and mythic tier became. */
  heroes: v.optional(v.array(v.object({ who: Who, points: num, tier: num }))),
  /** The armed effects that it took away. */
  disarmed: v.optional(v.array(Armed)),
  /** It lacks what its undo would need: it is too old, or came from an exported file. */
  readOnly: flag,
  /** What the d20s that it changed mean for damage that was already rolled. */
  followUps: v.optional(v.array(FollowUp)),
});
export type EntryCommon = v.InferOutput<typeof Common>;

/** The roll that an entry is about, if any, and who may know its details, where not everyone may. */
const Source = v.object({ message: maybeStr, index: maybeNum, audience: v.optional(strings) });
const shared = { ...Common.entries, ...Source.entries };

/** An entry of one type, with the fields that this type adds. */
const entryOf = <T extends string, E extends v.ObjectEntries>(
  type: T,
  fields: E,
): v.ObjectSchema<typeof shared & { type: v.LiteralSchema<T, undefined> } & E, undefined> =>
  v.object({ ...shared, type: v.literal(type), ...fields });

const Retry = v.object({ condition: str, label: str, dc: maybeNum });

/** What a use cost. */
const Payment = v.object({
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
export type Payment = v.InferOutput<typeof Payment>;

/** What an effect did. Each fills in the fields that concern it. */
const UseDetails = v.object({
  /** The natural before, the die thrown, and the natural after. */
  dice: v.optional(v.object({ old: num, face: num, kept: num })),
  /** The bonus, degrees of outcome, or hit points. */
  amount: maybeNum,
  /** Which of its ways the effect was used in. */
  mode: maybeStr,
  interrupts: maybeWho,
  /** It was made outside an encounter, so no turn ends it. */
  untimed: flag,
  retry: v.optional(Retry),
  /** Writes that undo what was applied with no write of this entry's, such as an armed effect that the system rolled. */
  undo: v.optional(v.array(Write)),
});
export type UseDetails = v.InferOutput<typeof UseDetails>;

/** What a use changed on a roll: the degree of an attack or of another check, or else the total. */
const ResultChange = v.object({ of: v.picklist(["attack", "outcome", "total"]), from: num, to: num });
export type ResultChange = v.InferOutput<typeof ResultChange>;

/** Who uses what, for whom and from whose hand, and the story that they tell of it. */
const Parties = v.object({ effect, who: Who, ally: maybeWho, holder: str, text: maybeStr });
export type Parties = v.InferOutput<typeof Parties>;

const Use = entryOf("use", {
  ...Parties.entries,
  byHand: flag,
  /** Its die was a real one, thrown by whoever asked. */
  realDie: flag,
  ...Payment.entries,
  ...UseDetails.entries,
  /** The armed effect that this use paid for. */
  armed: maybeStr,
  /** For what takes being alive or awake: the last item on the list of hit points of its beneficiary, and of its payer. */
  after: maybeStr,
  payerAfter: maybeStr,
  /** The roll was an opponent's. With `claimed`, only the player's word says whom it was against. */
  against: flag,
  claimed: flag,
  /** What it changed, as players may know it; and the outcome that it turned, where they cannot see that. */
  turn: v.optional(ResultChange),
  secretTurn: v.optional(ResultChange),
  /** Only a GM may see the roll's dice. */
  dieHidden: flag,
  dieShownTo: v.optional(v.array(str)),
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

/** The hero points that a reward gave a character: none, if they had no room. */
const Award = v.object({ who: Who, points: num });
export type Award = v.InferOutput<typeof Award>;

/** A hand that was passed on. `seats` is who sat where before, and `player` whose the hand was. */
const PassedHand = v.object({ moves, seats: v.optional(Session.entries.seats), player: maybeStr });
export type PassedHand = v.InferOutput<typeof PassedHand>;

/** One line of the ledger. Its `type` says which fields it has. */
export const Entry = v.variant("type", [
  // Play.
  Use,
  entryOf("arm", { ...Parties.entries, against: flag, mode: maybeStr }),
  entryOf("disarm", { effect, who: Who }),
  /** An effect came off a roll that was made with it, because it could no longer be paid for. */
  entryOf("strip", { effect, who: Who, armed: str }),
  /** A hit was reduced just after it landed, since its client had not heard of the reduction in time. */
  entryOf("landed", { effect, who: Who, holder: maybeStr, amount: maybeNum }),
  /** Somebody has settled by a click what the module could not be sure of about a damage roll. */
  entryOf("settleDamage", {
    who: maybeWho,
    mode: v.picklist(["reduced", "done", "missed", "hits", "corrected", "deal", "tie", "untie"]),
  }),
  entryOf("judge", { who: Who, retry: Retry, mode: v.picklist(["success", "failure"]), byHand: flag }),
  entryOf("outOfRange", { who: Who }),
  entryOf("endTurn", { who: Who }),
  entryOf("narrate", { who: Who, text: str }),
  /** `of` is the type of the entry that was undone. With `mode`, nobody asked: a reduction's roll was deleted. */
  entryOf("undo", {
    of: maybeStr,
    mode: v.optional(v.literal("rollDeleted")),
    effect: v.optional(effect),
    who: maybeWho,
    moves: maybeMoves,
  }),

  // Sessions and deals.
  /** `amount` is the session's number, `before` the session that it follows, and `carry` the limit on saved shards. */
  entryOf("startSession", { amount: num, moves, before: Session, carry: maybeNum, ...Lapsed.entries }),
  entryOf("endSession", { amount: num, ...Lapsed.entries }),
  entryOf("dealIn", { who: Who, moves }),
  /** A deal to those who sat down while shards were turned off. */
  entryOf("dealShards", { moves }),
  /** `amount` is the hero points that each was meant to get, and `text` the GM's reason. */
  entryOf("reward", { moves, awards: v.optional(v.array(Award)), amount: num, text: maybeStr }),
  entryOf("swapMiraculous", { moves }),

  // The GM's changes.
  entryOf("addMiraculous", { text: str, restock }),
  entryOf("renameDeed", { text: str, was: str, deedHolder: maybeStr }),
  entryOf("removeDeed", { text: str, restock }),
  /** `text` names the deeds that left the game. */
  entryOf("setStock", { stock: byTier(count), restock, text: maybeStr }),
  /** `mythicChanges` are the characters who ascended, or with a tier of 0, lost their power. */
  entryOf("adjust", {
    moves: maybeMoves,
    restock,
    mythicChanges: v.optional(v.array(v.object({ who: Who, tier: num }))),
  }),
  entryOf("moveHand", PassedHand.entries),
  entryOf("unlock", { who: Who }),
  entryOf("confirmDeath", { who: Who }),
  entryOf("setRules", { rulesBefore: v.optional(RuleSet) }),
  /** `knownBefore` is what the table had kept of both characters. In the mode `forgotten`, nothing was given back. */
  entryOf("restore", {
    who: Who,
    knownBefore: v.array(Known),
    mode: v.optional(v.literal("forgotten")),
    ...PassedHand.entries,
  }),
  entryOf("import", {
    /** The table before it, and the book that holds that table's ledger. */
    replaced: v.optional(v.object({ table: Table, book: str })),
    /** Who was taken for each of the file's characters, and what they had before, should that turn out to be wrong. */
    matched: v.optional(v.array(v.object({ from: str, to: str, own: Holdings }))),
  }),

  // Hero points.
  entryOf("rest", { who: Who }),
  entryOf("returnPoint", { who: Who }),
  entryOf("injury", { who: Who, text: str, mode: v.optional(v.literal("healed")) }),
  /** `amount` is the points gained. The mode `back` is a level that was set back. */
  entryOf("milestone", { who: Who, amount: num, mode: v.picklist(["gain", "cap", "mythic", "back"]) }),
]);
export type Entry = v.InferOutput<typeof Entry>;
export type EntryOf<T extends Entry["type"]> = Extract<Entry, { type: T }>;

/** What a command has to say for its entry: the type, and the fields of that type. */
export type EntryBody<T = Entry> = T extends unknown ? Omit<T, keyof EntryCommon> : never;

/** Whether an entry deals shards from the pouch. */
export const isDeal = (entry: Entry): entry is EntryOf<"startSession" | "dealIn" | "dealShards" | "reward"> =>
  ["startSession", "dealIn", "dealShards", "reward"].includes(entry.type);

/** The creature that an entry is about, and the effect, for the types that have one. */
export const whoOf = (entry: Entry): Who | undefined => ("who" in entry ? entry.who : undefined);
export const effectOf = (entry: Entry): EffectId | undefined => ("effect" in entry ? entry.effect : undefined);

type KeyOfAny<T> = T extends unknown ? keyof T : never;
type FieldOfAny<T, K> = T extends unknown ? (K extends keyof T ? T[K] : never) : never;

/** Some fields, of whichever types of entry have them. A ledger line is flat, so it is made of these. */
export type EntryFields<K extends KeyOfAny<Entry>> = { [Field in K]?: FieldOfAny<Entry, Field> };

/** The shards that an entry moved in and out of hands. */
export const movesOf = (entry: Entry): Move[] => ("moves" in entry && entry.moves) || [];
