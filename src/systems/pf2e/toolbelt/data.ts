/** What PF2e Toolbelt's Target Helper keeps on a spell's or a damage roll's card, read into a typed shape. */
import * as v from "valibot";
import { at } from "../../../util/unknown";
import { listOf, maybe, maybeNumber, maybeText, shape, truthy } from "../../common/shape";
import { Adjustments, asSystemActor, Note, texts } from "../data";

export const TARGET_HELPER = "flags.pf2e-toolbelt.targetHelper";

const entriesOf = <T>(value: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, [string, T][]> =>
  v.pipe(
    maybe(v.record(v.string(), value)),
    v.transform((record) => Object.entries(record ?? {})),
  );

const Save = shape({
  roll: maybeText,
  private: truthy,
  rerolled: truthy,
  dosAdjustments: Adjustments,
  notes: listOf(Note),
  modifiers: listOf(v.unknown()),
});
export type Save = v.InferOutput<typeof Save>;

const TargetHelper = shape({
  type: maybeText,
  author: maybeText,
  targets: texts,
  splashTargets: texts,
  /** By the id of the spell's variant, and then by the id of the token, in the order that they were rolled. */
  saveVariants: entriesOf(shape({ dc: maybeNumber, saves: entriesOf(Save) })),
});
export type TargetHelper = v.InferOutput<typeof TargetHelper>;

export function targetHelperOf(message: unknown): TargetHelper | undefined {
  const stored = at(message, TARGET_HELPER);
  return stored ? v.parse(TargetHelper, stored) : undefined;
}

/** The document with this uuid, if it is in the world. */
export const documentAt = (uuid = ""): unknown => foundry.utils.fromUuidSync(uuid, { strict: false });

export function tokenAt(uuid?: string): TokenDocument.Implementation | undefined {
  const token = documentAt(uuid);
  return token instanceof TokenDocument ? token : undefined;
}

/** Whether Toolbelt draws no row for a token on a player's screen. */
export const isUnseen = ({ hidden, actor }: TokenDocument.Implementation): boolean =>
  hidden || (!!actor && asSystemActor(actor).hasCondition("unnoticed", "undetected"));
