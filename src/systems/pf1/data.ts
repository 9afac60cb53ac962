/** The system's data, read once into typed shapes. A field that is missing or odd reads as absent. */
import * as v from "valibot";
import { posted } from "../common/documents";
import { count, listOf, maybe, maybeNumber, maybeText, shape, truthy } from "../common/shape";
import type { RollData } from "../d20/roll-data";
import type { Action, ActorMembers, SystemApi } from "./system";

const texts = listOf(v.string());

/** Where an action's card keeps its attacks. `message.rolls` is empty there. */
export const ATTACKS = "system.rolls.attacks";

/** What kind of check a card is for. */
export const Subject = maybe(v.object({ save: maybeText, skill: maybeText, core: maybeText }));

const DamagePart = shape({ total: count, options: shape({ damageType: texts }) });
const stored = v.optional(v.unknown());

const Attack = shape({
  attack: stored,
  critConfirm: stored,
  damage: listOf(DamagePart),
  critDamage: listOf(DamagePart),
});
export type Attack = v.InferOutput<typeof Attack>;

const Card = shape({
  system: shape({
    subject: Subject,
    /** The uuid of the card that asked for this check. */
    reference: maybeText,
    dc: maybeNumber,
    actor: maybeText,
    targets: texts,
    rolls: shape({ attacks: listOf(Attack) }),
  }),
});

/** What the system keeps on a check's or an action's message. */
export const cardOf = (message: unknown): v.InferOutput<typeof Card>["system"] => v.parse(Card, message).system;

/** The card with this uuid, as a check's `reference` gives it. */
export const cardAt = (reference?: string): ChatMessage.Implementation | undefined => posted(reference?.split(".")[1]);

const RollOptions = shape({
  flavor: maybeText,
  /** The lowest face that threatens. */
  critical: maybeNumber,
  misfire: count,
  dc: maybeNumber,
  staticRoll: maybeNumber,
  /** The armed effects that went into it. */
  fateShards: shape({ ids: texts, bonus: count }),
  /** On a confirmation that the module posted: the attack that it confirms. */
  confirms: maybe(v.object({ id: maybeText, against: texts, veiled: truthy })),
});

export const optionsOf = (roll?: Pick<RollData, "options">): v.InferOutput<typeof RollOptions> =>
  v.parse(RollOptions, roll?.options);

const Creature = shape({
  system: shape({
    attributes: shape({
      hp: shape({ value: maybeNumber, max: count, temp: count, nonlethal: count }),
      hd: shape({ total: count }),
      attack: shape({ critConfirm: count }),
    }),
    // Constructs and the undead have no Constitution score.
    abilities: shape({ con: shape({ total: maybeNumber, mod: count, damage: count }) }),
    details: shape({ level: shape({ value: count }), mythicTier: maybeNumber }),
  }),
});

/** An actor's prepared data. */
export const creatureOf = (actor: unknown): v.InferOutput<typeof Creature>["system"] => v.parse(Creature, actor).system;

/** The action that a card came from, unless its item is gone. */
export const actionOf = (message?: ChatMessage.Implementation): Action | undefined =>
  (message as { actionSource?: Action | null } | undefined)?.actionSource ?? undefined;

/** The global `pf1`. The self-check looks for each member that is used. */
export const systemApi = (): SystemApi => (globalThis as object as { pf1: SystemApi }).pf1;

/** An actor with the members that the system's own class gives it. */
export const asSystemActor = (actor: Actor.Implementation): ActorMembers => actor as object as ActorMembers;
