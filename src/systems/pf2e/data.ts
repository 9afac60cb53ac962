/** The system's data, read once into typed shapes. A field that is missing or odd reads as absent. */
import * as v from "valibot";
import { count, listOf, maybe, maybeNumber, maybeText, shape, truthy } from "../common/shape";
import { flagAt } from "./flags";
import type { ActorMembers, SystemApi } from "./system";

export const texts = listOf(v.string());

/** A change of degree: a number of steps, or the name of the outcome to jump to. */
const Adjustment = v.object({ label: maybeText, amount: v.union([v.number(), v.string()]) });

/** Adjustments by the outcome that they apply to, or by `all`. */
export const Adjustments = shape({
  all: maybe(Adjustment),
  criticalFailure: maybe(Adjustment),
  failure: maybe(Adjustment),
  success: maybe(Adjustment),
  criticalSuccess: maybe(Adjustment),
});
export type Adjustments = v.InferOutput<typeof Adjustments>;

/** A line of text under a check. With no `outcome` listed it is shown for all. */
export const Note = v.object({
  selector: v.fallback(v.string(), "all"),
  title: maybeText,
  text: v.string(),
  outcome: texts,
  visibility: maybeText,
});
export type Note = v.InferOutput<typeof Note>;

/** A test that hangs on the die or the total: its statements, and the other roll options that it asks about. */
const Condition = v.object({ statements: v.array(v.unknown()), options: texts });
export type Condition = v.InferOutput<typeof Condition>;

/** Every note and adjustment that a check could have had. The system itself stores only those of the result it rolled. */
export const OutcomeRules = v.object({
  notes: listOf(v.object({ note: Note, when: maybe(Condition) })),
  adjustments: listOf(v.object({ adjustments: Adjustments, when: maybe(Condition) })),
});
export type OutcomeRules = v.InferOutput<typeof OutcomeRules>;

const Party = shape({ actor: maybeText });

const Context = shape({
  type: maybeText,
  title: maybeText,
  origin: Party,
  target: Party,
  dc: shape({ value: maybeNumber, scope: maybeText }),
  outcome: maybeText,
  options: texts,
  isReroll: truthy,
  dosAdjustments: Adjustments,
  notes: listOf(Note),
  substitutions: listOf(v.object({ selected: truthy, value: count })),
  fateShards: maybe(OutcomeRules),
});
export type Context = v.InferOutput<typeof Context>;

/** What the system keeps of a check or a damage roll, on a message or its data. */
export const contextOf = (message: unknown): Context => v.parse(Context, flagAt(message, "context"));

/** Whether a check's fortune and misfortune have cancelled each other. */
export const hasBothTraits = (options: string[]): boolean =>
  options.includes("fortune") && options.includes("misfortune");

const Modifiers = listOf(shape({ slug: maybeText, enabled: truthy }));

/** The modifiers of a check, those that did not count too. */
export const modifiersOf = (message: unknown): v.InferOutput<typeof Modifiers> =>
  v.parse(Modifiers, flagAt(message, "modifiers"));

const Meter = shape({ value: count, max: count });

const Creature = shape({
  type: maybeText,
  alliance: maybeText,
  system: shape({
    attributes: shape({ hp: shape({ max: count, unrecoverable: count, sp: Meter }), dying: Meter, wounded: Meter }),
    details: shape({ level: shape({ value: count }) }),
    abilities: shape({ con: shape({ mod: count }) }),
    traits: shape({ value: texts }),
  }),
});

/** An actor's prepared data. Hazards, loot and familiars lack much of it. */
export const creatureOf = (actor: Actor.Implementation): v.InferOutput<typeof Creature> => v.parse(Creature, actor);

const ItemData = shape({ type: maybeText, slug: maybeText, system: shape({ value: shape({ value: maybeNumber }) }) });

export const itemOf = (item: Item.Implementation): v.InferOutput<typeof ItemData> => v.parse(ItemData, item);

const Settings = shape({
  metagame: shape({ dcs: truthy, results: truthy, breakdowns: truthy }),
  tokens: shape({ nameVisibility: truthy }),
});

/** What the world lets players see. */
export const systemSettings = (): v.InferOutput<typeof Settings> =>
  v.parse(shape({ pf2e: shape({ settings: Settings }) }), game).pf2e.settings;

/** `game.pf2e`, which Starfinder 2e has under the same name. The self-check looks for each member that is used. */
export const systemApi = (): SystemApi => (game as object as { pf2e: SystemApi }).pf2e;

/** An actor with the members that the system's own class gives it. */
export const asSystemActor = (actor: Actor.Implementation): ActorMembers => actor as object as ActorMembers;
