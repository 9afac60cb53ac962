import * as v from "valibot";
import { byTier, flag, LIMITS, str, tier, whole } from "./fields";

const IMAGE_FILE = /^[^"\\<>\p{Cc}]+\.(apng|avif|gif|jpe?g|png|svg|webp)$/iu;
/** Such as `javascript:` or `file:`. */
const OTHER_SCHEME = /^(?!https?:\/\/)[a-z][a-z\d+.-]*:/i;

/** An empty name or picture stands for the module's own. */
const name = v.optional(v.pipe(str, v.trim(), v.maxLength(LIMITS.name)), "");
const color = v.optional(v.pipe(str, v.regex(/^(#[0-9a-f]{6})?$/i, "a colour is written as #rrggbb")), "");
const picture = v.optional(
  v.pipe(
    str,
    v.trim(),
    v.maxLength(LIMITS.text),
    v.check(
      (path) => !path || (IMAGE_FILE.test(path) && !OTHER_SCHEME.test(path)),
      "a picture is the path or the web address of an image file",
    ),
  ),
  "",
);
const onByDefault = v.optional(v.boolean(), true);
const offByDefault = v.optional(v.boolean(), false);

/** What a table has changed about one effect. */
const EffectRule = v.strictObject({
  off: flag,
  tier: v.optional(tier),
  points: v.optional(whole(LIMITS.points, 1)),
  bonus: v.optional(whole(LIMITS.bonus, 1)),
});

export const HeroRules = v.pipe(
  v.strictObject({
    /** The points of a new character, and of one who has lost mythic power. */
    first: v.optional(whole(LIMITS.points), 2),
    cap: v.optional(whole(LIMITS.points, 1), 3),
    /** A point is gained at this level, and then again after every so many levels. */
    firstLevel: v.optional(whole(LIMITS.level, 2), 4),
    everyLevels: v.optional(whole(LIMITS.level, 1), 4),
  }),
  v.forward(
    v.check(({ first, cap }) => first <= cap, "a character cannot start with more points than the cap"),
    ["first"],
  ),
);
export type HeroRules = v.InferOutput<typeof HeroRules>;

/** A table's own version of the rules, as plain data. Whatever is left out is as written. */
export const RuleSet = v.strictObject({
  names: v.optional(v.strictObject({ shards: name, shard: name, heroPoints: name, heroPoint: name }), {}),
  tiers: v.optional(byTier(v.optional(v.strictObject({ name, color, picture }), {})), {}),
  /** By the effect's id. */
  effects: v.optional(v.record(str, EffectRule), {}),
  heroPoints: v.optional(HeroRules, {}),
  /** A natural 1 or 20 binds every shard but a Miraculous one. */
  predestination: onByDefault,
  /** After one shard, no other until the next turn. */
  lock: onByDefault,
  /** An effect for an ally takes two shards, not one. */
  allyPair: onByDefault,
  /** A familiar or companion counts as its master: for shards, and for points used on its rolls. */
  companionShards: offByDefault,
  companionPoints: offByDefault,
});
export type RuleSet = v.InferOutput<typeof RuleSet>;

const drawn = (written: number): v.GenericSchema<number | undefined, number> => v.optional(whole(LIMITS.draw), written);

/** The rules that are kept in Foundry's settings. */
export const DealSettings = v.strictObject({
  /** Shards drawn by each seat, by the GM, and by the GM for each seat. */
  draw: drawn(3),
  gmDraw: drawn(1),
  gmDrawPerSeat: drawn(1),
  /** The most shards that carry over, or 0 for no cap. */
  carry: drawn(0),
  /** After one immediate action, no other until the turn ends. */
  immediateLock: onByDefault,
});
export type DealSettings = v.InferOutput<typeof DealSettings>;

export const AS_WRITTEN: RuleSet = v.parse(RuleSet, {});

/** The rules that a table plays by. */
export const rulesOf = (table: { rules?: RuleSet }): RuleSet => table.rules ?? AS_WRITTEN;
