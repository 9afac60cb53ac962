import * as v from "valibot";
import { effect } from "../effects/catalog";
import { armedKind, byTier, count, flag, LIMITS, text, tier, whole } from "../model/fields";
import { DealSettings, RuleSet } from "../model/rule-set";

const id = v.pipe(v.string(), v.nonEmpty(), v.maxLength(200));
const maybeId = v.optional(id);
const index = v.optional(whole(1000));
const someShards = byTier(v.optional(count));
const few = <T extends v.GenericSchema>(item: T): v.GenericSchema<v.InferOutput<T>[]> =>
  v.pipe(v.array(item), v.maxLength(LIMITS.seats));

const command = <T extends string, E extends v.ObjectEntries>(
  type: T,
  entries: E,
): v.StrictObjectSchema<{ type: v.LiteralSchema<T, undefined> } & E, undefined> =>
  v.strictObject({ type: v.literal(type), ...entries });

/** Everything that can be asked of the rules. Creatures and messages are named by id. */
export const Command = v.variant("type", [
  command("use", {
    actor: id,
    effect,
    message: maybeId,
    roll: index,
    hit: maybeId,
    ally: maybeId,
    against: flag,
    kind: armedKind,
    pay: v.optional(few(tier)),
    narration: v.optional(text),
    byHand: flag,
    mode: v.optional(v.picklist(["interrupt", "follow"])),
    condition: maybeId,
    save: maybeId,
    dc: v.optional(whole(1000)),
  }),
  command("disarm", { id }),
  command("narrate", { id, text }),
  command("endTurn", { id }),
  command("settleDamage", { message: id, roll: index, choice: id }),
  command("rest", { actor: id }),

  /** `after` is the id of the last session that the asker knows of. If another has started since, nothing is dealt. */
  command("startSession", { seats: few(id), after: v.optional(text) }),
  command("endSession", {}),
  command("dealIn", { actor: id }),
  command("dealShards", {}),
  command("swapMiraculous", { tier }),
  command("addMiraculous", { deed: text }),
  command("renameDeed", { deed: text, to: text, holder: maybeId }),
  command("removeDeed", { deed: text }),
  command("setRules", { rules: RuleSet, settings: v.optional(DealSettings) }),
  command("returnPoint", { actor: id }),
  command("setStock", { stock: someShards }),
  command("adjust", {
    changes: few(
      v.strictObject({
        holder: id,
        shards: v.optional(someShards),
        heroPoints: v.optional(whole(LIMITS.points)),
        mythicTier: v.optional(whole(10)),
        mythicBurned: v.optional(whole(22)),
      }),
    ),
    /** Miraculous shards that the pouch lacks are added to the stock, as for a campaign that was played on paper. */
    grow: flag,
  }),
  command("moveHand", { from: id, to: maybeId }),
  command("restore", { from: id, to: maybeId }),
  command("unlock", { actor: id }),
  command("confirmDeath", { actor: id }),
  command("injury", { actor: id, id: maybeId, text: v.optional(text), cure: v.optional(text), remove: flag }),
  command("undo", { id }),
  command("judge", { id, success: flag }),
  command("outOfRange", { id }),
  command("fire", { id, message: id, roll: index }),
  command("landed", { id }),
  command("rollDeleted", { id }),
  command("milestone", { actor: id, from: whole() }),
]);
export type Command = v.InferOutput<typeof Command>;
export type CommandOf<T extends Command["type"]> = Extract<Command, { type: T }>;
export type Use = CommandOf<"use">;
