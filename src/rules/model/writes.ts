import * as v from "valibot";
import type { EffectId } from "./effect-ids";
import { Body, Forecast, HpList, Marks } from "./hit-points";
import { anyObject, flag, LIMITS, maybeNum, maybeStr, num, str, whole } from "./fields";
import { HeroRules } from "./rule-set";

/** An effect's id where it serves only as a label, and so need not be one that this version has. */
const effect = v.custom<EffectId>((id) => typeof id === "string");
const points = whole(LIMITS.points);

/** One throw of a d20: the face that counts, any that a modifier rerolled first, and any that it exploded into. */
const ThrownDie = v.object({ face: num, rerolled: v.optional(v.array(num)), exploded: v.optional(v.array(num)) });
export type ThrownDie = v.InferOutput<typeof ThrownDie>;

/** One change to a d20 roll. */
export const Change = v.variant("type", [
  /** A new die. Without `reroll` it is the second die of rolling twice; with `spares`, the roller may still reroll. */
  v.object({
    type: v.literal("die"),
    ...ThrownDie.entries,
    keep: v.picklist(["new", "high", "low"]),
    reroll: flag,
    spares: flag,
  }),
  /** The first die thrown counts, as when rolling twice is cancelled. */
  v.object({ type: v.literal("first") }),
  /** With `faces`, the amount was rolled on a die of that size. */
  v.object({ type: v.literal("bonus"), amount: num, faces: maybeNum, effect }),
  /** Degrees of outcome. 0 only notes a use that the roll already shows. */
  v.object({ type: v.literal("shift"), by: num }),
]);
export type Change = v.InferOutput<typeof Change>;

/**
 * `at` counts the milestones that a character had reached by an event, under the rules of the time. `from` counts those
 * before their level last rose, in case that rise was a typo.
 */
const dated = { id: str, at: whole(), from: maybeNum };

/** One event in a character's record. */
export const HeroEvent = v.variant("type", [
  v.object({ type: v.literal("spend"), id: str, session: str, points: v.optional(points) }),
  v.object({ type: v.literal("burn"), ...dated, points, effect, mythic: flag }),
  v.object({ type: v.literal("award"), ...dated, points: whole(LIMITS.points, -LIMITS.points) }),
  /** The table changed its rules when they had this `level`. The events before this one are read under the `former`. */
  v.object({ type: v.literal("rules"), id: str, level: num, former: HeroRules }),
  /** From version 1.2: the points that they had when the table changed its rules. */
  v.object({ type: v.literal("kept"), id: str, at: whole(), points }),
  v.object({ type: v.literal("tier"), ...dated, tier: whole(10), burned: v.optional(whole(22)) }),
  v.object({ type: v.literal("expend"), id: str, points: v.optional(points) }),
  v.object({ type: v.literal("injury"), id: str, text: str, cure: str, kind: maybeStr, amount: maybeNum }),
]);
export type HeroEvent = v.InferOutput<typeof HeroEvent>;

export const SettingValue = v.union([v.boolean(), num, str]);
export type SettingValue = v.InferOutput<typeof SettingValue>;

const settings = v.record(str, SettingValue);
const events = v.array(HeroEvent);
const lock = v.nullable(num);
const ListPart = v.pick(HpList, ["items", "seen"]);

/** One write that a ledger entry makes to a document. `doc` is a uuid, or a message's id for `roll`. */
export const Write = v.variant("type", [
  v.object({ type: v.literal("roll"), doc: str, id: str, index: num, change: Change, remove: flag }),
  v.object({ type: v.literal("hero"), doc: str, add: events, remove: events }),
  /**
   * Rewrites or adds items of a creature's list, and gives it the hit points that the list then comes to. `start` begins
   * a list that is not saved yet, and `lagging` are the marks that the table had left unmade.
   */
  v.object({
    type: v.literal("hits"),
    doc: str,
    start: v.optional(Body),
    to: ListPart,
    from: ListPart,
    lagging: v.optional(Marks),
    leaves: Forecast,
  }),
  v.object({ type: v.literal("life"), doc: str, to: Marks, from: Marks }),
  v.object({ type: v.literal("lock"), doc: str, lock: v.picklist(["shard", "hero", "round"]), to: lock, from: lock }),
  v.object({ type: v.literal("initiative"), doc: str, by: num }),
  /** Sets fields, by their dotted paths. With `hit`, they are the system's own record of that hit. */
  v.object({ type: v.literal("patch"), doc: str, to: anyObject, from: anyObject, hit: maybeStr }),
  /** Sets the module's settings, by their keys. `doc` is empty. */
  v.object({ type: v.literal("settings"), doc: str, to: settings, from: settings }),
  /** Creates or removes a document, `data._id`, inside `doc`; or a chat message, where `doc` is empty. */
  v.object({ type: v.literal("child"), doc: str, name: str, data: anyObject, remove: flag }),
  v.object({ type: v.literal("save"), doc: str, save: str, dc: maybeNum }),
  /** Announces the entry in chat, to the audience of the message `doc` if there is one. */
  v.object({ type: v.literal("card"), doc: str }),
]);
export type Write = v.InferOutput<typeof Write>;
export type WriteOf<T extends Write["type"]> = Extract<Write, { type: T }>;

/** The writes that take these back, last first. Cards and saves stay in chat. */
export function invert(writes: readonly Write[]): Write[] {
  return writes.toReversed().flatMap((write): Write[] => {
    switch (write.type) {
      case "roll":
      case "child":
        return [{ ...write, remove: !write.remove }];
      case "hero":
        return [{ ...write, add: write.remove, remove: write.add }];
      case "initiative":
        return [{ ...write, by: -write.by }];
      case "hits":
      case "life":
      case "lock":
      case "patch":
      case "settings":
        return [{ ...write, to: write.from, from: write.to } as Write];
      default:
        return [];
    }
  });
}

/** The write that gives the settings in `now` the values that `goal` has for them, if any differ. */
export function settingsWrites(
  now: Record<string, SettingValue>,
  goal: Partial<Record<string, SettingValue>>,
): Write[] {
  const changed = Object.entries(now).filter(([key, value]) => value !== (goal[key] ?? value));
  const to = Object.fromEntries(changed.map(([key, value]) => [key, goal[key] ?? value]));
  return changed.length ? [{ type: "settings", doc: "", to, from: Object.fromEntries(changed) }] : [];
}
