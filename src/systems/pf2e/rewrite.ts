import type { Patch } from "../../util/patch";
import { parseHtml } from "../../util/text";
import type { Caveat, Edit, MessageData } from "../adapter";
import { twiceOf } from "../d20/roll-data";
import { bonusModifiers, storedRoll } from "./check-roll";
import { isCrafting, removeCraftingResult } from "./crafting";
import { type StoredContext, contextOf } from "./data";
import { outcomeAt } from "./degree";
import { systemFlagAt, systemFlag } from "./flags";
import { addBonusTags, writeNotes, writeResult } from "./flavor";
import { asStored, type Check, notesFor, postRollOptions, resultFor } from "./outcome-rules";
import { checkOf, faceOf } from "./read";
import { rewriteRow } from "./toolbelt/rows";
import { treatWoundsCaveats } from "./treat-wounds";
import { isAppliedByWorkbench } from "./workbench/recovery";

/** Changes the result line and the notes, and returns the same changes to the stored context. */
function writeOutcome(message: MessageData, flavor: HTMLElement, check: Check, edit: Edit, degree: number): Patch {
  const context = contextOf(message);
  const { total } = edit.data;
  const face = faceOf(context, edit.data, edit.natural);
  const result = { ...resultFor(check, face, total), degree };
  const notes = isAppliedByWorkbench(message) ? [] : notesFor(check, face, total, degree);
  writeResult(flavor, result, total - check.dc, context.dc.scope);
  // Notes that stay the same keep the HTML that the system gave them.
  if (JSON.stringify(notes) !== JSON.stringify(context.notes)) writeNotes(flavor, notes);
  return {
    [systemFlag("context.notes")]: asStored(notes),
    [systemFlag("context.outcome")]: outcomeAt(degree),
    [systemFlag("context.unadjustedOutcome")]: outcomeAt(result.plain),
  };
}

/** What the card must say has not followed. Where players cannot see the outcome, that must not hang on it. */
function caveatsOf(message: MessageData, context: StoredContext, { degree, reading }: Edit): Caveat[] {
  if (degree === null || (reading.outcomeShown && outcomeAt(degree) === context.outcome)) return [];
  // A card from before the module was installed has no record of its other outcomes' notes.
  const lacksNotes = !context.fateShards && context.notes.some(({ outcome }) => outcome.length);
  return [
    ...(lacksNotes ? (["notes"] as const) : []),
    ...(isCrafting(context.options) ? (["crafting"] as const) : []),
    ...treatWoundsCaveats(message),
  ];
}

function modifiersPatch(message: MessageData, edit: Edit): Patch {
  const stored = systemFlagAt(message, "modifiers");
  const added = bonusModifiers(edit).map((modifier) => ({ ...modifier, type: "untyped", enabled: true }));
  return added.length ? { [systemFlag("modifiers")]: [stored ?? [], added].flat() } : {};
}

/** A check that is no longer rolled twice has neither the tag nor the roll option of its fortune or misfortune. */
function dropLuck(flavor: HTMLElement, { options }: StoredContext, { reading, data }: Edit): Patch {
  const twice = twiceOf(reading.data);
  if (!twice || twiceOf(data)) return {};
  const trait = twice > 0 ? "fortune" : "misfortune";
  flavor.querySelector(`.tags.modifiers [data-slug="${trait}"]`)?.remove();
  return { [systemFlag("context.options")]: options.filter((option) => option !== trait) };
}

/** Makes a check's card show an edit: its roll, result line, tags, notes and the context that other modules read. */
function rewriteCheck(message: MessageData, edit: Edit): { patch: Patch; caveats: Caveat[] } {
  const { data, natural, degree } = edit;
  const context = contextOf(message);
  const check = checkOf(context);
  const flavor = parseHtml(message.flavor ?? "");
  addBonusTags(flavor, edit);
  const outcome = check && degree !== null ? writeOutcome(message, flavor, check, edit, degree) : {};
  if (degree !== null && outcomeAt(degree) !== context.outcome && isCrafting(context.options)) {
    removeCraftingResult(flavor);
  }
  const patch = {
    ...outcome,
    ...modifiersPatch(message, edit),
    ...dropLuck(flavor, context, edit),
    ...(edit.rerolled && { [systemFlag("context.isReroll")]: true }),
    [systemFlag("context.contextualOptions.postRoll")]: postRollOptions(natural, data.total, check?.dc),
    // The system's own reroll leaves fixed HTML here. A plain total has core draw the roll and its buttons afresh.
    content: String(data.total),
    rolls: message.rolls.with(0, storedRoll(edit)),
    flavor: flavor.innerHTML,
  };
  return { patch, caveats: caveatsOf(message, context, edit) };
}

/** The patch that makes a check's card, or a row that Toolbelt keeps on another card, show an edit. */
export const rewrite = (message: MessageData, edit: Edit): { patch?: Patch; caveats?: Caveat[] } =>
  edit.reading.storedAt ? { patch: rewriteRow(message, edit) } : rewriteCheck(message, edit);
