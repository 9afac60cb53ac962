/** What PF2e Toolbelt's Target Helper keeps on a spell's or a damage roll's card, read into a typed shape. */
import { entriesAt, isSetAt, listAt, numberAt, stringAt, stringsAt } from "../../../util/unknown";
import { type Adjustments, adjustmentsAt, asSystemActor, type Note, noteOf } from "../data";

export const TARGET_HELPER = "flags.pf2e-toolbelt.targetHelper";

/** The save on one token's row. */
export interface Save {
  tokenId: string;
  /** The dotted path of its data. */
  path: string;
  dc?: number;
  roll?: string;
  private: boolean;
  rerolled: boolean;
  adjustments: Adjustments;
  notes: Note[];
  modifiers: unknown[];
}

/** A card's saves. They are kept by the id of the spell's variant, and then in the order that they were rolled. */
export const savesOn = (message: unknown): Save[] =>
  entriesAt(message, `${TARGET_HELPER}.saveVariants`).flatMap(([variantId, variant]) =>
    entriesAt(variant, "saves").map(([tokenId, save]) => ({
      tokenId,
      path: `${TARGET_HELPER}.saveVariants.${variantId}.saves.${tokenId}`,
      dc: numberAt(variant, "dc"),
      roll: stringAt(save, "roll"),
      private: isSetAt(save, "private"),
      rerolled: isSetAt(save, "rerolled"),
      adjustments: adjustmentsAt(save, "dosAdjustments"),
      notes: listAt(save, "notes").map(noteOf),
      modifiers: listAt(save, "modifiers"),
    })),
  );

/** The uuids of a card's targets, and of those who are only splashed. */
export const targetsOn = (message: unknown): { targets: string[]; splashed: string[] } => ({
  targets: stringsAt(message, `${TARGET_HELPER}.targets`),
  splashed: stringsAt(message, `${TARGET_HELPER}.splashTargets`),
});

/** Whether Toolbelt draws no row for a token on a player's screen. */
export const isUnseen = ({ hidden, actor }: TokenDocument.Implementation): boolean =>
  hidden || (!!actor && asSystemActor(actor).hasCondition("unnoticed", "undetected"));
