import * as v from "valibot";
import { effect } from "./effects/catalog";
import { armedKind, byTier, count, flag, maybeNum, maybeStr, num, str, strings, tier, whole } from "./fields";
import { HeroEvent, Hp, LifeState } from "./ledger/writes";
import { RuleSet } from "./rule-set";

export { GM } from "./fields";

/** A creature or holder, with the name it had. Players are not told a `secret` name. */
export const Who = v.object({ id: str, name: str, secret: flag });
export type Who = v.InferOutput<typeof Who>;
const maybeWho = v.optional(Who);

/** A turn of an encounter. `who` is the combatant whose turn it was. */
export const TurnRef = v.object({ combat: str, round: num, turn: num, who: str });
export type TurnRef = v.InferOutput<typeof TurnRef>;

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

/** Damage that has landed on one creature. */
export const Hit = v.object({
  id: str,
  victim: str,
  time: num,
  stamp: v.optional(TurnRef),
  /** What got past saves and resistances, overkill included. */
  amount: num,
  /** What the whole amount takes from each pool. */
  lost: Hp,
  /** It passed the buffer by, as lethal damage does the room for nonlethal. */
  direct: flag,
  /** Hit points and state just before. */
  hp: num,
  state: LifeState,
  /** The least damage that would have killed outright. */
  lethal: maybeNum,
  kind: maybeStr,
  message: maybeStr,
  index: maybeNum,
  /** The use that reduced it as it landed. */
  ward: maybeStr,
  /** The system's own undo has taken it back. */
  reverted: flag,
});
export type Hit = v.InferOutput<typeof Hit>;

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
  stamp: v.optional(TurnRef),
  fighter: maybeStr,
  turns: num,
  /** The ids of the extra turns that were among those `turns`. */
  extraTurns: v.optional(strings),
  mode: maybeStr,
  interrupts: maybeWho,
  ended: flag,
});
export type LastingEffect = v.InferOutput<typeof LastingEffect>;

/** A reduction that is paid for and waits for its damage to land. */
export const PendingReduction = v.object({ id: str, effect, victim: str, message: str, index: num });
export type PendingReduction = v.InferOutput<typeof PendingReduction>;

export const Session = v.object({
  id: str,
  number: whole(),
  open: v.boolean(),
  /** An `undealt` player sat down while shards were turned off. */
  seats: v.array(v.object({ id: str, player: maybeStr, undealt: flag })),
});

/** A fall that the entry `by` settled after this hit: as a death, or else by `cheatDeath`. */
const Settled = v.object({ id: str, hit: maybeStr, dead: v.boolean(), by: str });

/** Shards that enter (positive) or leave a hand. With `first`, they made a holder of someone who was none. */
export const Move = v.object({ who: Who, by: byTier(num), deeds: v.optional(strings), first: flag });
export type Move = v.InferOutput<typeof Move>;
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
  /** What the ledger last recorded of each character, the milestones before their last rise, and the cards. */
  known: v.array(
    v.object({ id: str, points: num, at: num, from: maybeNum, cards: v.array(v.object({ id: str, from: num })) }),
  ),
});
export type Table = v.InferOutput<typeof Table>;
