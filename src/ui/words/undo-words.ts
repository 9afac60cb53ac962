/** What an Undo says before it is clicked. To tell that takes all of the rules, so only a GM's tab loads this. */
import type { Snapshot } from "../../foundry/read/snapshot";
import { previewUndo } from "../../rules/decide";
import { lineOf } from "../../rules/ledger/line";
import { type Entry, whoOf } from "../../rules/model/entry";
import type { Who } from "../../rules/model/table";
import type { WriteOf } from "../../rules/model/writes";
import { effectNameOf, hasOwnLine, lineView } from "./ledger-line";
import { explainWhy, listOf, plural, shownName, t } from "./text";

/** Where an undo leaves a creature, if that is not where it is. */
function leavesInWords(context: Snapshot, { doc, leaves: { hp, life } }: WriteOf<"hits">): string[] {
  const creature = context.world.creature(doc);
  if (!creature || (creature.vitals.hp?.value === hp && creature.vitals.life === life)) return [];
  return [t(`ledger.leaves.${life}`, { who: shownName(context, creature.who), hp })];
}

const quoted = (words: string): string => t("ledger.quoted", { text: words.replace(/\.$/, "") });

/** An entry as a sentence can name it. An edit has no telling title, so it goes by what it changed. */
function nameOfEntry(context: Snapshot, entry: Entry): string {
  if (entry.type === "use")
    return t("ledger.useOf", { who: shownName(context, entry.who), effect: effectNameOf(lineOf(context, entry)) });
  const { title, details, hands } = lineView(context, entry);
  const changed = [...hands.map(({ name }) => t("ledger.handOf", { who: name })), ...details.map(quoted)];
  return entry.type === "adjust" && changed.length ? changed.join(", ") : quoted(title);
}

/** The most entries that a button names. It counts the others. */
const NAMED = 3;

/** Names what goes along with an undo: a rescue first, since that matters most. */
function alongWith(context: Snapshot, later: Entry[]): string[] {
  const isRescue = (entry: Entry): number => Number(entry.type === "use" && !!context.effects[entry.effect].rescues);
  const told = later.filter(hasOwnLine).sort((a, b) => isRescue(b) - isRescue(a));
  const names = told.slice(0, NAMED).map((entry) => nameOfEntry(context, entry));
  return told.length > NAMED ? [...names, plural("ledger.more", told.length - NAMED)] : names;
}

/** The card of an edit tells only who ascended or fell, so its Undo names all else that was saved with that. */
function restOfEdit(context: Snapshot, entry: Entry): string[] {
  if (entry.type !== "adjust") return [];
  const isTold = ({ who }: { who: Who }): boolean => !!entry.mythicChanges?.some((one) => one.who.id === who.id);
  const rest = { ...entry, heroes: entry.heroes?.filter((hero) => !isTold(hero)) };
  return rest.moves || rest.heroes?.length ? [nameOfEntry(context, rest)] : [];
}

/** The words of an Undo button, for the partial `words/undo-label`. */
export interface UndoWords {
  label: string;
  /** What goes along with it and the hit points that it leaves, in sentences. Empty if there is nothing to tell. */
  follows: string;
}

/** An entry's Undo: the words of its button, or why there is none. One that is past undoing needs no reason. */
export interface UndoView {
  undo?: UndoWords;
  whyNot?: string;
}

/** What the GM is offered for an entry: on its line, or with `onCard` on its card in chat. */
export function undoView(context: Snapshot, entry: Entry, onCard = false): UndoView {
  const undo = context.user.gm ? previewUndo(context, entry.id) : undefined;
  if (!undo || undo === "not-undoable") return {};
  if (typeof undo === "string") return { whyNot: t("ledger.stands", { why: explainWhy(undo) }) };
  const along = [...(onCard ? restOfEdit(context, entry) : []), ...alongWith(context, undo.later)];
  const leaves = undo.hits.flatMap((write) => leavesInWords(context, write));
  const sentences = [
    ...(along.length ? [t("ledger.undoWith", { along: listOf(along) })] : []),
    ...leaves.map((text) => t("ledger.undoLeaves", { text })),
  ];
  // Damage on the same card may have an Undo too, which leaves other hit points.
  const isNamed = entry.type === "use" && leaves.length > 0;
  const label = isNamed ? t("ledger.undoNamed", { effect: effectNameOf(lineOf(context, entry)) }) : t("undo");
  return { undo: { label, follows: sentences.join(" ") } };
}

/** What a GM changes from the pouch window, the rules editor or a sheet. A new deed takes the stage, and its card has its Undo. */
const OWN_CHANGES: Entry["type"][] = [
  ...(["endSession", "dealIn", "dealShards", "renameDeed", "removeDeed", "setStock"] as const),
  ...(["adjust", "moveHand", "restore", "confirmDeath", "setRules", "import", "injury", "returnPoint"] as const),
  ...(["startSession", "swapMiraculous", "unlock", "rest", "reward"] as const),
];

/** For the partial `words/last-change`, whose button sends the action `undo` with this `id`. */
export interface LastChange {
  id: string;
  title: string;
  undo: UndoWords;
}

/** The change that this GM has just made, while it is the latest in the ledger. With `about`, only one to that character. */
export function lastChange(context: Snapshot, about?: string): LastChange | undefined {
  const [entry] = context.history.newest();
  if (entry?.user !== context.user.id || !OWN_CHANGES.includes(entry.type)) return undefined;
  const concerned = [whoOf(entry), ...(entry.heroes ?? []).map(({ who }) => who)];
  if (about && !concerned.some((who) => who?.id === about)) return undefined;
  // Like its card, the title of an edit in which somebody ascends or falls tells nothing else.
  const { undo } = undoView(context, entry, entry.type === "adjust" && !!entry.mythicChanges);
  if (!undo) return undefined;
  const { title, text } = lineView(context, entry);
  // A reward's reason is on its card.
  return { id: entry.id, title: text && entry.type !== "reward" ? t("ledger.titled", { title, text }) : title, undo };
}
