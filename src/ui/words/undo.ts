import { loadPart } from "../../foundry/parts";
import type { Snapshot } from "../../foundry/read/snapshot";
import type { previewUndo } from "../../rules/decide";
import { type Entry, whoOf } from "../../rules/model/entry";
import type { WriteOf } from "../../rules/model/writes";
import { lineView } from "./ledger-line";
import { plural, shownName, t } from "./text";

let preview: typeof previewUndo | undefined;

/** To tell whether an undo would be refused takes all of the rules, which only a GM's tab loads. */
export async function loadUndoCheck(): Promise<void> {
  preview = (await loadPart(import("../../rules/decide")))?.previewUndo;
}

/** Names what goes along with an undo. */
function alongWith({ effects }: Snapshot, later: Entry[]): string {
  const uses = later.filter((entry) => entry.type === "use");
  const changes = later.filter(({ type }) => OWN_CHANGES.includes(type)).length;
  const rescue = uses.find(({ effect }) => effects[effect].rescues);
  const others = uses.length + changes - 1;
  if (rescue) return others ? plural("ledger.undoRescueAndMore", others) : t("ledger.undoRescue");
  if (changes) return plural("ledger.undoChanges", uses.length + changes);
  return uses.length ? plural("ledger.undoMore", uses.length) : t("undo");
}

/** Where an undo leaves a creature, if that is not where it is. */
function leavesInWords(context: Snapshot, { doc, leaves: { hp, life } }: WriteOf<"hits">): string[] {
  const creature = context.world.creature(doc);
  if (!creature || (creature.vitals.hp?.value === hp && creature.vitals.life === life)) return [];
  return [t(`ledger.leaves.${life}`, { who: shownName(context, creature.who), hp })];
}

/** What an entry's Undo button says. Nothing, and so no button, if this user's undo would be refused. */
export function undoLabel(context: Snapshot, entry: Entry): string | undefined {
  const undo = context.user.gm ? preview?.(context, entry.id) : undefined;
  if (typeof undo !== "object") return undefined;
  const title = alongWith(context, undo.later);
  const text = undo.hits.flatMap((write) => leavesInWords(context, write)).join("; ");
  return text ? t("ledger.titled", { title, text }) : title;
}

/** What a GM changes from the pouch window, the rules editor or a sheet. */
const OWN_CHANGES: Entry["type"][] = [
  ...(["endSession", "dealIn", "dealShards", "addMiraculous", "renameDeed", "removeDeed", "setStock"] as const),
  ...(["adjust", "moveHand", "restore", "confirmDeath", "setRules", "import", "injury", "returnPoint"] as const),
];
/** The GM can take these back too, but they need no mention when they go along with something else. */
const ALSO_OFFERED: Entry["type"][] = ["startSession", "swapMiraculous", "unlock", "rest"];

/** For the partial `words/last-change`, whose button sends the action `undo` with this `id`. */
export interface LastChange {
  id: string;
  title: string;
  undo: string;
}

/** The change that this GM has just made, while it is the latest in the ledger. With `about`, only one to that character. */
export function lastChange(context: Snapshot, about?: string): LastChange | undefined {
  const [entry] = context.history.newest();
  if (entry?.user !== context.user.id || ![...OWN_CHANGES, ...ALSO_OFFERED].includes(entry.type)) return undefined;
  const concerned = [whoOf(entry), ...(entry.heroes ?? []).map(({ who }) => who)];
  if (about && !concerned.some((who) => who?.id === about)) return undefined;
  const undo = undoLabel(context, entry);
  if (!undo) return undefined;
  const { title, text } = lineView(context, entry);
  return { id: entry.id, title: text ? t("ledger.titled", { title, text }) : title, undo };
}
