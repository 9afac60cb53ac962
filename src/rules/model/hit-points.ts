/** A creature's hit points, and the one list of all that has happened to them. */
import * as v from "valibot";
import { flag, maybeNum, maybeStr, num, str, strings } from "./fields";
import { RollRef, TurnRef } from "./places";

/** Hit points by pool. Damage drains `temp`, then `buffer` (stamina, room for nonlethal damage), then `value`. */
export const Hp = v.object({ value: num, temp: num, buffer: num });
export type Hp = v.InferOutput<typeof Hp>;

export const POOLS = ["temp", "buffer", "value"] as const;
export type Pool = (typeof POOLS)[number];

export const NO_HP: Hp = { value: 0, temp: 0, buffer: 0 };

/** Works on hit points pool by pool. */
export const hpBy = (amount: (pool: Pool) => number): Hp => ({
  value: amount("value"),
  temp: amount("temp"),
  buffer: amount("buffer"),
});

/** What a system keeps of being down or dead, by its own names: 0 or 1 for a status, or a count. */
export const Marks = v.record(str, num);
export type Marks = v.InferOutput<typeof Marks>;

/** `stable` is out cold but in no danger. */
export const Life = v.picklist(["up", "dying", "stable", "dead"]);
export type Life = v.InferOutput<typeof Life>;

/**
 * The limits of the pools, and any other numbers that a system's step goes by. `floor` is 1 where `value` stops at 0.
 * `max` is raised to any more that the sheet has. `sheetMax` is not, and hit points are cut off only when it is lowered.
 */
export const Stats = v.objectWithRest({ max: num, sheetMax: v.optional(num, 0), maxBuffer: num, floor: num }, num);
export type Stats = v.InferOutput<typeof Stats>;

/** A creature at one moment. */
export const Body = v.object({ hp: Hp, stats: Stats, marks: Marks, life: Life });
export type Body = v.InferOutput<typeof Body>;

/** A blow that kills whomever it leaves with no hit points. Against a `deathEffect`, Cheat Death is no help. */
const Kills = v.optional(v.picklist(["outright", "deathEffect"]));

/** What a system's step is told of. An `edit` is the table's own change to marks or stats. */
export type Happening =
  | { type: "loss"; amount: number; critical?: boolean; kills?: v.InferOutput<typeof Kills> }
  | { type: "gain" }
  | { type: "deathSave"; outcome: number }
  | { type: "rescue"; awake: boolean }
  | { type: "edit" };

/**
 * A game system's rules of life and death. It is given a body whose hit points have just moved, or which the table has
 * just edited, and returns it with the marks and life that follow. It reads nothing but its arguments.
 */
export type Step = (body: Body, happening: Happening, before: Body) => Body;

/** The use `id` leaves this share of a hit; with `portion`, of that part of it, since its roll was merged with another. */
export const Reduction = v.object({ id: str, share: num, portion: maybeNum });
export type Reduction = v.InferOutput<typeof Reduction>;

/** What a hit is, before fate has a say. */
const Blow = v.object({
  /** What got past saves and resistances, overkill included. */
  amount: num,
  /** The roll that it is tied to, and what was applied of that roll before resistances. */
  roll: v.optional(RollRef),
  applied: maybeNum,
  critical: flag,
  /** The entries that stood as it was typed, and that the typed amount did not allow for. */
  unheeded: v.optional(strings),
});
export type Blow = v.InferOutput<typeof Blow>;

/** Damage that has landed on one creature. */
export const Hit = v.object({
  type: v.literal("hit"),
  id: str,
  /** When it landed: in which session and turn, and after which chat messages, newest first. */
  session: maybeNum,
  stamp: v.optional(TurnRef),
  follows: v.optional(strings),

  /** The blow as it landed, and as each later click has made it. The last one counts. */
  landed: Blow,
  amended: v.optional(v.array(v.object({ by: str, blow: Blow }))),
  kind: maybeStr,
  kills: Kills,
  /** The pools that it takes from, in order, where they are not the usual ones. */
  drains: v.optional(v.array(v.picklist(POOLS))),
  /** The amount that was typed, where the system named no roll. With `floored` it was all there was, and may have been more. */
  typed: maybeNum,
  floored: flag,
  /** Nobody typed it after all: the system worked it out from some roll, at this multiple. So fate's share is still in it. */
  multiplier: maybeNum,
  /** For a typed loss that fits no roll, the roll that it came straight after. Only predestination goes by this. */
  near: v.optional(RollRef),

  /** What fate has made of it: the uses that reduce it, and the entry by which it misses. */
  reductions: v.optional(v.array(Reduction)),
  struck: maybeStr,
  /** The system's own undo has taken it back. */
  reverted: flag,
  /** The table went on to the next death save without counting it towards death. */
  uncounted: flag,
});
export type Hit = v.InferOutput<typeof Hit>;

/** Healing, with its whole amount where that is known, and any other change of hit points that is no hit. */
const Gain = v.object({
  type: v.literal("gain"),
  id: str,
  session: maybeNum,
  value: num,
  buffer: num,
  /** Temporary hit points do not add up, so these say what they rose or fell to. */
  tempRose: maybeNum,
  tempFell: maybeNum,
  /** It was given to someone who was dead. Other healing does nothing for the dead. */
  raises: flag,
});

/** A roll against dying. `outcome` runs from 0, a critical failure, to 3. */
const DeathSave = v.object({
  type: v.literal("deathSave"),
  id: str,
  session: num,
  outcome: num,
  amended: v.optional(v.array(v.object({ by: str, outcome: num }))),
  /** The system leaves it to the table to mark the result, and nobody has yet. */
  unmarked: flag,
});

/** Sets a fallen creature's hit points outright. */
const Rescue = v.object({ type: v.literal("rescue"), id: str, session: maybeNum, hp: Hp, awake: v.boolean() });

/** What the table has changed on the sheet that does not follow from the rest of the list. */
const Edit = v.object({
  type: v.literal("edit"),
  id: str,
  stats: v.optional(Stats),
  marks: v.optional(Marks),
  /** For an edit during a fall: the marks that it replaced, and the hit that it answered. */
  was: v.optional(Marks),
  hit: maybeStr,
});

/** One thing that happened. What the module did has the id of its ledger entry, and a death save that of its message. */
export const HpItem = v.variant("type", [Hit, Gain, DeathSave, Rescue, Edit]);
export type HpItem = v.InferOutput<typeof HpItem>;
export type HpItemOf<T extends HpItem["type"]> = Extract<HpItem, { type: T }>;

/** A creature's hit points, statuses and dying counts are what its items, oldest first, make of `start`. */
export const HpList = v.object({
  start: Body,
  items: v.array(HpItem),
  /** The marks that the sheet had when the list was last saved. */
  seen: Marks,
  /** The entries and rolls behind the latest items that were dropped for room. */
  forgotten: v.optional(strings),
});
export type HpList = v.InferOutput<typeof HpList>;

/** A creature's list, with the means to play it. */
export interface Health {
  /** It is up to date with the sheet. */
  list: HpList;
  /** The list as it is stored, if it is. */
  saved?: HpList;
  step: Step;
}

/** Where a change leaves a creature. */
export const Forecast = v.object({ hp: num, life: Life });
export type Forecast = v.InferOutput<typeof Forecast>;
