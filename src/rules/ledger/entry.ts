import * as v from "valibot";
import { byTier, count, effect, flag, maybeNum, maybeStr, num, str, strings, tier } from "../fields";
import { Armed, LastingEffect, Move, PendingReduction, Session, Who } from "../records";
import { Hp, Write } from "./writes";

const maybeWho = v.optional(Who);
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
  writes: v.array(Write),
  /** Steps that undo what was applied without a step: an armed effect on a roll, a ward on a hit. */
  undo: v.optional(v.array(Write)),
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
  grants: v.optional(v.array(LastingEffect)),
  disarmed: v.optional(v.array(Armed)),
  /** The wards that a session took with it. */
  pendingReductions: v.optional(v.array(PendingReduction)),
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
  dieHidden: flag,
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
