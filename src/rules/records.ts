import * as v from "valibot";
import { armedKind, byTier, count, effect, flag, maybeNum, maybeStr, num, str, strings, tier, whole } from "./fields";
import { HeroEvent, Hp, LifeState, Step } from "./steps";

/** The version of every saved record. */
export const FORMAT = 1;
const format = v.literal(FORMAT);

/** The holder id of the GM's hand. */
export const GM = "gm";

/** A creature or holder, with the name it had. Players are not told a `secret` name. */
const Who = v.object({ id: str, name: str, secret: flag });
export type Who = v.InferOutput<typeof Who>;
const maybeWho = v.optional(Who);

/** A turn of an encounter. `who` is the combatant whose turn it was. */
export const Stamp = v.object({ combat: str, round: num, turn: num, who: str });
export type Stamp = v.InferOutput<typeof Stamp>;

/** A combatant's turns: how many began and ended, the round of the last, and the counts at which locks were set. */
export const Clock = v.object({
  format,
  round: v.optional(num, 0),
  turns: v.optional(num, 0),
  ended: v.optional(num, 0),
  shard: v.nullish(num, null),
  hero: v.nullish(num, null),
});
export type Clock = v.InferOutput<typeof Clock>;

/** A character's hero points, mythic power and injuries, as the events that made them. */
export const HeroRecord = v.object({ format, events: v.array(HeroEvent) });
export type HeroRecord = v.InferOutput<typeof HeroRecord>;

/** Damage that has landed on one creature. */
export const Hit = v.object({
  id: str,
  victim: str,
  time: num,
  stamp: v.optional(Stamp),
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

/** An effect bought before the roll (B3). */
const Armed = v.object({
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
const Mark = v.object({
  id: str,
  effect,
  who: Who,
  stamp: v.optional(Stamp),
  fighter: maybeStr,
  turns: num,
  mode: maybeStr,
  interrupts: maybeWho,
  ended: flag,
});
export type Mark = v.InferOutput<typeof Mark>;

/** A reduction that is paid for and waits for its damage to land (S33). */
const Ward = v.object({ id: str, effect, victim: str, message: str, index: num });
export type Ward = v.InferOutput<typeof Ward>;

const Session = v.object({
  id: str,
  number: whole(),
  open: v.boolean(),
  seats: v.array(v.object({ id: str, player: maybeStr })),
});

/** A fall that the entry `by` settled after this hit: as a death, or else by `cheatDeath` (S32). */
const Settled = v.object({ id: str, hit: maybeStr, dead: v.boolean(), by: str });

/** Shards that enter (positive) or leave a hand. With `first`, they made a holder of someone who was none. */
const Move = v.object({ who: Who, by: byTier(num), deeds: v.optional(strings), first: flag });
export type Move = v.InferOutput<typeof Move>;
const moves = v.optional(v.array(Move));

export const ENTRY_TYPES = [
  "use",
  "arm",
  "disarm",
  "strip",
  "landed",
  "judge",
  "outOfRange",
  "endTurn",
  "narrate",
  "undo",
  "startSession",
  "endSession",
  "dealIn",
  "swapMiraculous",
  "addMiraculous",
  "setStock",
  "adjust",
  "moveHand",
  "unlock",
  "confirmDeath",
  "rest",
  "injury",
  "milestone",
  "import",
] as const;

/** One line of the ledger: who did what and when, and all that is needed to finish or undo it. */
export const Entry = v.object({
  id: str,
  type: v.picklist(ENTRY_TYPES),
  time: num,
  user: str,
  session: str,
  steps: v.array(Step),
  /** Steps that undo what was applied without a step: an armed effect on a roll, a ward on a hit. */
  undo: v.optional(v.array(Step)),
  /** The rolls, hits, locks and earlier entries that it depends on. */
  touches: strings,
  effect: v.optional(effect),
  who: maybeWho,
  ally: maybeWho,
  holder: maybeStr,
  pay: v.optional(v.array(tier)),
  moves,
  /** Shards that went back to the pouch before a deal. */
  returned: moves,
  /** The deeds of Miraculous shards that left the game. */
  destroyed: v.optional(strings),
  /** Hero points or mythic uses paid. */
  points: maybeNum,
  mythic: flag,
  /** What each character's hero points and mythic tier became. */
  heroes: v.optional(v.array(v.object({ who: Who, points: num, tier: num }))),
  /** The grant that paid, or the grants that a session took with it. */
  grants: v.optional(v.array(Mark)),
  disarmed: v.optional(v.array(Armed)),
  /** The wards that a session took with it. */
  wards: v.optional(v.array(Ward)),
  /** The armed effect that this entry paid for or took off a roll. */
  armed: maybeStr,
  message: maybeStr,
  index: maybeNum,
  /** Who may know the details, where not everyone. */
  audience: v.optional(strings),
  /** The roll was an opponent's; with `claimed`, only the player's word says whom it was against (S15). */
  against: flag,
  claimed: flag,
  /** The natural before, the die thrown, and the natural after. */
  dice: v.optional(v.object({ old: num, face: num, kept: num })),
  /** Only a GM may see the roll's dice. */
  veiled: flag,
  /** The bonus, steps of outcome, hit points, or number of the session. */
  amount: maybeNum,
  /** The hit points due back on a hit, and the victim's latest hit at the time. */
  refund: v.optional(v.object({ hit: str, hp: Hp, latest: str })),
  byHand: flag,
  /** Predestination could not be checked, or would have given away a hidden die (S18). */
  unchecked: flag,
  mode: maybeStr,
  interrupts: maybeWho,
  retry: v.optional(v.object({ condition: str, label: str, dc: maybeNum })),
  text: maybeStr,
  stock: v.optional(byTier(count)),
  /** The session that a deal ended. */
  before: v.optional(Session),
});
export type Entry = v.InferOutput<typeof Entry>;

/** Everything that the table shares. The pouch is the stock less the hands, so S10 holds by construction. */
export const Table = v.object({
  stock: byTier(count),
  hands: v.array(v.object({ who: Who, shards: byTier(count), player: maybeStr })),
  /** One for each Miraculous shard in the stock. */
  deeds: v.array(v.object({ name: str, holder: maybeStr })),
  session: Session,
  armed: v.array(Armed),
  marks: v.array(Mark),
  wards: v.array(Ward),
  settled: v.array(Settled),
  /** What the ledger last recorded of each character, the milestones before their last rise, and the cards. */
  known: v.array(
    v.object({ id: str, points: num, at: num, from: maybeNum, cards: v.array(v.object({ id: str, from: num })) }),
  ),
});
export type Table = v.InferOutput<typeof Table>;
