import * as v from "valibot";
import { effect } from "./effect-ids";
import { armedKind, byTier, count, flag, maybeNum, maybeStr, num, str, strings, tier, whole } from "./fields";
import { RollRef, TurnRef } from "./places";
import { RuleSet } from "./rule-set";
import { HeroEvent } from "./writes";

/** A creature or holder, with the name it had. Players are not told a `secret` name. */
export const Who = v.object({ id: str, name: str, secret: flag });
export type Who = v.InferOutput<typeof Who>;
const maybeWho = v.optional(Who);

/** A combatant's turns: how many began and ended, the round of the last, and the counts at which locks were set. */
export const Clock = v.object({
  round: v.optional(num, 0),
  turns: v.optional(num, 0),
  ended: v.optional(num, 0),
  shard: v.nullish(num, null),
  hero: v.nullish(num, null),
});
export type Clock = v.InferOutput<typeof Clock>;

/** A character's hero points, mythic power and injuries, as the events that made them. */
export const HeroRecord = v.object({ events: v.array(HeroEvent) });
export type HeroRecord = v.InferOutput<typeof HeroRecord>;

/** What a changed d20 means for a damage roll that hangs on it. */
export const FollowUp = v.object({
  /** The damage roll, the d20, and what the one is to the other. A `part` is one of the attacks on a merged card, and `range` is a Stride out of its reach. */
  message: str,
  index: num,
  cause: RollRef,
  role: v.picklist(["attack", "confirmation", "save", "part", "range"]),
  /** It is for damage that has not been rolled yet, so `message` and `index` are those of its attack. */
  early: flag,
  /** The d20's outcome before and after. Null where it is not known. */
  from: v.nullable(num),
  to: v.nullable(num),
  /** Whom it holds for, if not for everyone. */
  victim: maybeStr,
  /** The hits that had landed by then (for a save, on its roller), with what had been applied. */
  hits: v.optional(v.array(v.object({ id: str, applied: num }))),
});
export type FollowUp = v.InferOutput<typeof FollowUp>;

/** An effect bought before the roll. */
export const Armed = v.object({
  id: str,
  effect,
  user: str,
  who: Who,
  holder: str,
  ally: maybeWho,
  against: flag,
  kind: armedKind,
  pay: v.array(tier),
  text: maybeStr,
});
export type Armed = v.InferOutput<typeof Armed>;

/** An effect that lasts: a move, an extra action or turn, or a grant. `turns` is its creature's count at the time. */
export const LastingEffect = v.object({
  id: str,
  effect,
  who: Who,
  /** The turn in which it began. */
  stamp: v.optional(TurnRef),
  fighter: maybeStr,
  turns: num,
  /** The ids of the extra turns that were among those `turns`. */
  extraTurns: v.optional(strings),
  mode: maybeStr,
  interrupts: maybeWho,
  ended: flag,
  /** How many turns had ended for whoever had the turn in which it began. */
  endedBefore: maybeNum,
});
export type LastingEffect = v.InferOutput<typeof LastingEffect>;

/** A reduction that is paid for. Until the session ends, it waits for any loss that is tied to its roll and victim. */
export const PendingReduction = v.object({
  id: str,
  effect,
  victim: str,
  message: str,
  index: num,
  /** The ids by which the roll is still known after its card has been merged with another. */
  parts: v.optional(strings),
});
export type PendingReduction = v.InferOutput<typeof PendingReduction>;

export const Session = v.object({
  id: str,
  number: whole(),
  open: v.boolean(),
  /** An `undealt` player sat down while shards were turned off. */
  seats: v.array(v.object({ id: str, player: maybeStr, undealt: flag })),
});

/** A death that the entry `by` confirmed, after this hit. */
const Settled = v.object({ id: str, hit: maybeStr, by: str });

/** Shards that enter (positive) or leave a hand. With `first`, they made a holder of someone who was none. */
export const Move = v.object({ who: Who, by: byTier(num), deeds: v.optional(strings), first: flag });
export type Move = v.InferOutput<typeof Move>;

/** What the ledger last recorded of a character. */
export const Known = v.object({
  id: str,
  points: num,
  /** The milestones that they have reached, those before their level last rose, and the cards that announced them. */
  at: num,
  from: maybeNum,
  cards: v.array(v.object({ id: str, from: num })),
  /** Their name and a copy of their record, should their actor be wiped or deleted. */
  name: maybeStr,
  record: v.optional(v.array(HeroEvent)),
  /** The level that they are taken to have, once the rules have changed while their actor was gone. */
  level: maybeNum,
});
export type Known = v.InferOutput<typeof Known>;

/** A character's hand, the deeds of its Miraculous shards, and their record. */
export const Holdings = v.object({ shards: byTier(count), deeds: strings, record: v.array(HeroEvent) });
export type Holdings = v.InferOutput<typeof Holdings>;

/** Everything that the table shares. The pouch is the stock less the hands, so no shard can be lost or invented. */
export const Table = v.object({
  stock: byTier(count),
  hands: v.array(v.object({ who: Who, shards: byTier(count), player: maybeStr })),
  /** One for each Miraculous shard in the stock. */
  deeds: v.array(v.object({ name: str, holder: maybeStr })),
  session: Session,
  /** Absent where the table plays by the rules as written. */
  rules: v.optional(RuleSet),
  armed: v.array(Armed),
  lastingEffects: v.array(LastingEffect),
  pendingReductions: v.array(PendingReduction),
  settled: v.array(Settled),
  known: v.array(Known),
});
export type Table = v.InferOutput<typeof Table>;

/** A copy that shares nothing with the original. */
export const copyOf = <T>(data: T): T => JSON.parse(JSON.stringify(data)) as T;

/** Whether two pieces of plain data would be saved alike. */
export const isSameData = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
