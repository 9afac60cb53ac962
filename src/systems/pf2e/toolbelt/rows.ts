/** Target Helper posts no card for a save. It keeps each on a row of the card that asked for it. */
import { CRITICAL_FAILURE, CRITICAL_SUCCESS } from "../../../rules/model/degrees";
import { MODULE_ID } from "../../../util/module-id";
import type { Patch } from "../../../util/patch";
import { isSetAt, listAt, stringAt } from "../../../util/unknown";
import type { D20Reading, Edit, MessageData } from "../../adapter";
import { documentAt, messageById, speakersOf, tokenAt } from "../../common/documents";
import { d20Of } from "../../d20/roll-data";
import { bonusModifiers, storedRoll } from "../check-roll";
import { hidesName, isTurnedOn } from "../data";
import { outcomeAt } from "../degree";
import { actionOf } from "../flags";
import { asStored, notesFor, resultFor } from "../outcome-rules";
import { isUnseen, type Row, rowsOf, TARGET_HELPER, targetsOn } from "./data";
import { markChanged, wasChangedBeforeMoving } from "./moved-rows";

/** The attribute that names a drawn row's token. Toolbelt's own markup does not. */
export const ROW_TOKEN = `data-${MODULE_ID}-token`;

/** What Toolbelt shows players of a row. */
function visibilityOf(
  message: MessageData,
  save: unknown,
  token?: TokenDocument.Implementation,
): Pick<D20Reading, "outcomeShown" | "shown" | "veiled" | "gmOnly"> {
  const caster = messageById(message._id)?.speakerActor;
  const author = documentAt(stringAt(message, `${TARGET_HELPER}.author`));
  const isPlayers = !!token?.actor?.hasPlayerOwner;
  const outcomeShown = isTurnedOn("metagame.results") || !caster || caster.hasPlayerOwner;
  return {
    outcomeShown,
    shown: outcomeShown && (isTurnedOn("metagame.dcs") || (author instanceof Actor && author.hasPlayerOwner)),
    veiled: !isTurnedOn("metagame.breakdowns") && !isPlayers,
    gmOnly: !token || isUnseen(token) || (isSetAt(save, "private") && !isPlayers),
  };
}

function readRow(message: MessageData, { tokenId, path, save, data, check }: Row): D20Reading {
  const { targets, splashed } = targetsOn(message);
  const uuid = [...targets, ...splashed].find((target) => target.endsWith(`.${tokenId}`));
  const token = tokenAt(uuid);
  return {
    kind: "save",
    data,
    roller: uuid ?? tokenId,
    against: speakersOf(message._id),
    action: actionOf(message),
    label: token?.actor && !hidesName(token.actor, token) ? token.name : undefined,
    storedAt: path,
    mount: `.target-row[${ROW_TOKEN}="${tokenId}"]`,
    fixed: !d20Of(data),
    rerolled: isSetAt(save, "rerolled"),
    cancelled: isSetAt(data.options, "fateShards.cancelled"),
    range: [CRITICAL_FAILURE, CRITICAL_SUCCESS],
    ...visibilityOf(message, save, token),
    degree: (natural, total) => resultFor(check, natural, total).degree,
    moot: () => !token || wasChangedBeforeMoving(message, tokenId),
  };
}

/** The saves on a card's rows, in the order that they were rolled. */
export const readRows = (message: MessageData): D20Reading[] => rowsOf(message).map((row) => readRow(message, row));

/** The patch that makes a row show an edit. Toolbelt picks the row's damage button by its outcome. */
export function rewriteRow(message: MessageData, edit: Edit): Patch | undefined {
  const row = rowsOf(message).find(({ path }) => path === edit.reading.storedAt);
  const { natural, degree, data } = edit;
  if (!row || degree === null) return undefined;
  const fields = {
    roll: storedRoll(edit, markChanged(message)),
    value: data.total,
    success: outcomeAt(degree),
    unadjustedOutcome: outcomeAt(resultFor(row.check, natural, data.total).plain),
    notes: asStored(notesFor(row.check, natural, data.total, degree)),
    modifiers: [
      ...listAt(row.save, "modifiers"),
      ...bonusModifiers(edit).map((bonus) => ({ ...bonus, excluded: false })),
    ],
    // These name the modifiers that decided the old outcome.
    significantModifiers: [],
    ...(natural > 0 && { die: natural }),
    // This takes Toolbelt's own reroll off the row.
    ...(edit.rerolled && { rerolled: "new" }),
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${row.path}.${key}`, value]));
}
