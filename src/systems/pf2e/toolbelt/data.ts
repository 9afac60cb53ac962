/** What PF2e Toolbelt's Target Helper keeps on a spell's or a damage roll's card. */
import { at, entriesAt, listAt, numberAt, stringAt, stringsAt } from "../../../util/unknown";
import { parseRoll, type RollData } from "../../d20/roll-data";
import { adjustmentsAt, asSystemActor, noteOf, outcomeRulesOf } from "../data";
import type { Check } from "../outcome-rules";

export const TARGET_HELPER = "flags.pf2e-toolbelt.targetHelper";

/** One token's row, with its save as Toolbelt stores it at `path`. */
export interface Row {
  tokenId: string;
  path: string;
  save: unknown;
  data: RollData;
  check: Check;
}

/** A card's rolled rows. They are kept by the id of the spell's variant, and then in the order that they were rolled. */
export const rowsOf = (message: unknown): Row[] =>
  entriesAt(message, `${TARGET_HELPER}.saveVariants`).flatMap(([variantId, variant]) =>
    entriesAt(variant, "saves").flatMap(([tokenId, save]) => {
      const [data, dc] = [parseRoll(stringAt(save, "roll")), numberAt(variant, "dc")];
      if (!data || dc === undefined) return [];
      const path = `${TARGET_HELPER}.saveVariants.${variantId}.saves.${tokenId}`;
      const notes = listAt(save, "notes").map(noteOf);
      const rules = outcomeRulesOf(at(data.options, "fateShards.rules"));
      return {
        tokenId,
        path,
        save,
        data,
        check: { dc, notes, rules, adjustments: adjustmentsAt(save, "dosAdjustments") },
      };
    }),
  );

/** The uuids of a card's targets, and of those who are only splashed. */
export const targetsOn = (message: unknown): { targets: string[]; splashed: string[] } => ({
  targets: stringsAt(message, `${TARGET_HELPER}.targets`),
  splashed: stringsAt(message, `${TARGET_HELPER}.splashTargets`),
});

/** Whether Toolbelt draws no row for a token on a player's screen. */
export const isUnseen = ({ hidden, actor }: TokenDocument.Implementation): boolean =>
  hidden || (!!actor && asSystemActor(actor).hasCondition("unnoticed", "undetected"));
