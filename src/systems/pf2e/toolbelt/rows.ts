/** Target Helper posts no card for a save. It keeps each on a row of the card that asked for it. */
import { CRITICAL_FAILURE, CRITICAL_SUCCESS } from "../../../rules/model/degrees";
import { MODULE_ID } from "../../../util/module-id";
import { type Patch, patched } from "../../../util/patch";
import { at, isSetAt, stringAt } from "../../../util/unknown";
import type { D20Reading, Edit, MessageData } from "../../adapter";
import { documentAt, messageById, tokenAt } from "../../common/documents";
import { d20Of, parseRoll, type RollData } from "../../d20/roll-data";
import { bonusModifiers, storedRoll } from "../check-roll";
import { isTurnedOn, type OutcomeRules, outcomeRulesOf } from "../data";
import { outcomeAt } from "../degree";
import { actionOf } from "../flags";
import { hidesTokenName } from "../names";
import { asStored, type Check, notesFor, resultFor } from "../outcome-rules";
import { isUnseen, type Save, savesOn, TARGET_HELPER, targetsOn } from "./data";
import { markChanged, wasChangedBeforeMoving } from "./moved-rows";

/** The attribute that names a drawn row's token. Toolbelt's own markup does not. */
export const ROW_TOKEN = `data-${MODULE_ID}-token`;

/** What the module adds to a row's roll, under `options.fateShards`. The roll is the one field that Toolbelt keeps whole. */
interface Added {
  rules?: OutcomeRules;
  cancelled: boolean;
}

interface Row {
  save: Save;
  data: RollData;
  check: Check;
}

const rowsOf = (message: MessageData): Row[] =>
  savesOn(message).flatMap((save) => {
    const { dc, notes, adjustments } = save;
    const data = parseRoll(save.roll);
    if (!data || dc === undefined) return [];
    return {
      save,
      data,
      check: { dc, notes, adjustments, rules: outcomeRulesOf(at(data.options, "fateShards.rules")) },
    };
  });

/** A row's roll, with what its check's draft knew and Toolbelt is about to throw away. */
export function withAdded(roll: string, added: Added): string {
  const data = parseRoll(roll);
  return data ? JSON.stringify(patched(data, { "options.fateShards": added })) : roll;
}

/** What Toolbelt shows players of a row. */
function visibilityOf(
  message: MessageData,
  save: Save,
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
    gmOnly: !token || isUnseen(token) || (save.private && !isPlayers),
  };
}

function readRow(message: MessageData, { save, data, check }: Row): D20Reading {
  const { tokenId, path } = save;
  const { targets, splashed } = targetsOn(message);
  const uuid = [...targets, ...splashed].find((target) => target.endsWith(`.${tokenId}`));
  const token = tokenAt(uuid);
  return {
    kind: "save",
    data,
    roller: uuid ?? tokenId,
    against: [messageById(message._id)?.speakerActor?.uuid ?? []].flat(),
    action: actionOf(message),
    label: token?.actor && !hidesTokenName(token.actor, token) ? token.name : undefined,
    storedAt: path,
    mount: `.target-row[${ROW_TOKEN}="${tokenId}"]`,
    fixed: !d20Of(data),
    rerolled: save.rerolled,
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
  const row = rowsOf(message).find(({ save }) => save.path === edit.reading.storedAt);
  const { natural, degree, data } = edit;
  if (!row || degree === null) return undefined;
  const fields = {
    roll: storedRoll(edit, markChanged(message)),
    value: data.total,
    success: outcomeAt(degree),
    unadjustedOutcome: outcomeAt(resultFor(row.check, natural, data.total).plain),
    notes: asStored(notesFor(row.check, natural, data.total, degree)),
    modifiers: [...row.save.modifiers, ...bonusModifiers(edit).map((bonus) => ({ ...bonus, excluded: false }))],
    // These name the modifiers that decided the old outcome.
    significantModifiers: [],
    ...(natural > 0 && { die: natural }),
    // This takes Toolbelt's own reroll off the row.
    ...(edit.rerolled && { rerolled: "new" }),
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${row.save.path}.${key}`, value]));
}
