import { rescueInRange } from "../../rules/effects/shared/range";
import type { Message } from "../../foundry/read/messages";
import { rawFlag } from "../../foundry/documents";
import { inUse } from "../../foundry/settings";
import type { Snapshot } from "../../foundry/read/snapshot";
import { entryKey, isUndone, standing } from "../../rules/model/history";
import { isOn } from "../../rules/use/offer";
import { effectOf, type Entry, type EntryOf, isDeal } from "../../rules/model/entry";
import { isTold } from "../../rules/ledger/line";
import { controls, sees } from "../../rules/sides";
import { knowsAffairsOf, knowsOldOutcome } from "../../rules/secrets";
import { swapsOf } from "../draw/swaps";
import { followUpTotal, type LineView, lineView } from "../words/ledger-line";
import type { FormState } from "../controls/form-state";
import { type Gem, shownName, t } from "../words/text";
import { undoView, type UndoWords } from "../words/undo";
import { injuriesOf, type InjuryView } from "../holdings/injury";
import { moveWords, showMovesFor } from "../holdings/moves";
import { knownOutcome } from "./tray-rolls";

/** Why an entry was undone, where nobody asked for that. */
const whyUndone = ({ history }: Snapshot, { id }: Entry): string[] =>
  standing(history, entryKey(id), "undo").some(({ mode }) => mode === "rollDeleted") ? [t("damage.rollDeleted")] : [];

/** A use under its roll, or the changeable part of one of the module's cards, with what this user can do about it. */
interface NoteView {
  line: LineView;
  /** The message is this entry's own card, which already shows its line. */
  own?: boolean;
  /** Which of the message's rolls it is on, where there are several. */
  label?: string;
  story?: string;
  /** What has come of it since. */
  later: string[];
  injury?: InjuryView;
  narrate: boolean;
  narrating: boolean;
  /** What the GM can do: the words of the Undo button, and the rulings that wait for them. */
  undo?: UndoWords;
  editInjury?: boolean;
  maySucceed?: boolean;
  mayFail?: boolean;
  outOfRange?: string;
  swaps?: Gem[];
}

/** The latest ruling on a use that this user is told of: a save's verdict, or a move out of range. */
const toldRulingOn = (context: Snapshot, { id }: Entry): Entry | undefined =>
  standing(context.history, entryKey(id)).findLast(
    (entry) => ["judge", "outOfRange"].includes(entry.type) && isTold(context, entry),
  );

/** Whether an entry belongs to this session, and stands. */
const isInPlay = ({ table, history }: Snapshot, { id, session, readOnly }: Entry): boolean =>
  session === table.session.id && !readOnly && !isUndone(history, id);

function rangeLabel(context: Snapshot, use: EntryOf<"use">): string {
  const label = t("note.outOfRange");
  return rescueInRange(context, use) ? t("damage.button.pastRescue", { label }) : label;
}

function gmsChoices(context: Snapshot, entry: Entry, ruling?: Entry): Partial<NoteView> {
  const { undo } = undoView(context, entry, true);
  if (!context.user.gm || !isInPlay(context, entry)) return { undo };
  if (entry.type !== "use") return { undo, swaps: isDeal(entry) ? swapsOf(context) : [] };
  return {
    undo,
    editInjury: true,
    maySucceed: !!entry.retry && !(ruling?.type === "judge" && ruling.mode === "success"),
    mayFail: !!entry.retry && !ruling,
    outOfRange: entry.mode === "interrupt" && !ruling ? rangeLabel(context, entry) : undefined,
  };
}

/** A ruling in words, unless the facts about the same card's damage say it already. */
function ruledWords(context: Snapshot, ruling: Entry, damageFacts?: string[]): string[] {
  const { title } = lineView(context, ruling);
  if (ruling.type !== "outOfRange" || !damageFacts) return [title];
  const isSaid = damageFacts.includes(t("damage.outOfRange", { who: shownName(context, ruling.who) }));
  return isSaid ? [] : [t("note.evaded", { ruling: title })];
}

/** `damageFacts` are what is said beneath a use that is under its roll. An entry's own card has nothing beneath it. */
function noteOf(context: Snapshot, entry: Entry, form: FormState, damageFacts?: string[]): NoteView {
  const withResult = !damageFacts || entry.type !== "use" || !isResultShown(context, entry, damageFacts.length > 0);
  const ruling = toldRulingOn(context, entry);
  // That somebody got out of range replaces that they try to.
  const line = lineView(context, entry, withResult && ruling?.type !== "outOfRange");
  const payer = entry.type === "use" ? context.world.creature(entry.who.id) : undefined;
  const injuries = payer && knowsAffairsOf(context, payer.who) ? injuriesOf(payer) : [];
  const ruled = ruling ? ruledWords(context, ruling, damageFacts) : [];
  showMovesFor(context, effectOf(entry));
  return {
    line,
    story: entry.type === "use" ? line.text : undefined,
    later: line.undone ? whyUndone(context, entry) : [...(moveWords?.distanceGone(context, entry) ?? []), ...ruled],
    injury: injuries.find(({ id }) => id === entry.id),
    narrate: entry.type === "use" && isInPlay(context, entry) && controls(context, payer),
    narrating: !!form.get(`narrating.${entry.id}`),
    ...gmsChoices(context, entry, ruling),
  };
}

/** The name of one of a message's d20s, where it has several. */
function labelOf({ world }: Snapshot, message: Message, index = 0): string | undefined {
  const { d20s } = world.open(message).parsed;
  return d20s.length > 1 ? d20s[index]?.label : undefined;
}

/** What a changed d20 now comes to, and what could not follow it. `uses` are those that changed it. */
function resultsOn(context: Snapshot, message: Message, index: number, uses: Entry[]): string[] {
  const roll = context.world.roll(message.id ?? "", index);
  if (!roll) return [];
  const outcome = roll.shift ? knownOutcome(context, roll) : null;
  const caveats = context.world.open(message).caveats.filter((item) => item.index === index);
  // A caveat that tells the old and the new outcome is put in general words for whoever may not know both.
  const toShow = (caveat: string): string =>
    caveat.startsWith("left.") && !knowsOldOutcome(context, roll) ? "automation" : caveat;
  const results = [
    outcome === null ? undefined : t("line.outcome", { outcome: t(`outcome.${outcome}`) }),
    uses.map((use) => followUpTotal(context, use)).find(Boolean),
    ...new Set(caveats.map(({ caveat }) => t(`caveat.${toShow(caveat)}`))),
  ].filter((text) => text !== undefined);
  const label = labelOf(context, message, index);
  return label ? results.map((text) => t("line.labelled", { label, text })) : results;
}

function resultsOf(context: Snapshot, message: Message, uses: Entry[]): string[] {
  const changes = uses.filter(({ writes }) => writes.some(({ type }) => type === "roll"));
  const on = (roll: number): Entry[] => changes.filter(({ index = 0 }) => index === roll);
  const rolls = new Set(changes.map(({ index = 0 }) => index));
  return [...rolls].flatMap((roll) => resultsOn(context, message, roll, on(roll)));
}

/** Whether what a use did is plain from its name, or is said beneath it: the damage that is left, or the new outcome. */
function isResultShown(
  context: Snapshot,
  { effect, message = "", index = 0, writes }: EntryOf<"use">,
  saysDamage: boolean,
): boolean {
  const { on, bonus } = context.effects[effect];
  if (on === "damage") return saysDamage;
  const shifts = writes.some((write) => write.type === "roll" && write.change.type === "shift");
  const roll = shifts ? context.world.roll(message, index) : undefined;
  return !!bonus || (!!roll?.shift && knownOutcome(context, roll) !== null);
}

function isShown(context: Snapshot, entry: Entry): boolean {
  const effect = effectOf(entry);
  return sees(context.user.id, entry) && (effect ? isOn(context, effect) : inUse());
}

/** The notes under a message: its own entry if it is one of the module's cards, or else the uses on its rolls. */
export function notesOf(
  context: Snapshot,
  message: Message,
  form: FormState,
  damageFacts: string[],
): { notes: NoteView[]; results: string[] } {
  const { history, effects } = context;
  const id = message.id ?? "";
  const own = rawFlag(message, "entry") ? history.get(id) : undefined;
  if (own) return { notes: isShown(context, own) ? [{ ...noteOf(context, own, form), own: true }] : [], results: [] };
  const uses = standing(history, id, "use").filter((use) => isShown(context, use));
  const notes = uses.map((use) => ({
    ...noteOf(context, use, form, damageFacts),
    label: effects[use.effect].on === "damage" ? undefined : labelOf(context, message, use.index),
  }));
  return { notes, results: resultsOf(context, message, uses) };
}
