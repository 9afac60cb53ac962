/** What the table has lost behind the module's back, and the GM's ways to get it back. */
import { api } from "../../api";
import { changed } from "../../foundry/changed";
import { freshness } from "../../foundry/election/serving-tab";
import { partyActors } from "../../foundry/read/players";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { inUse } from "../../foundry/settings";
import {
  forgetMissingLines,
  keepDeletedPages,
  recoverableLines,
  restoreFromFile,
  restoreFromPages,
} from "../../foundry/transfer/missing-lines";
import { store } from "../../foundry/storage/store";
import { tableSettings } from "../../foundry/storage/table-settings";
import { asCharacters } from "../../foundry/transfer/export";
import { readExport } from "../../foundry/transfer/export-file";
import { absentCharacters, alteredCharacters, backupOf } from "../../rules/hero/backup";
import { eventsOf } from "../../rules/hero/hero";
import { matchCharacters, type Matches } from "../../rules/import/match";
import { handOf, seatOf } from "../../rules/pouch/pouch";
import { size } from "../../rules/model/shards";
import type { Actions, Click } from "../controls/controls";
import { withFile } from "../controls/files";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";
import { plural, t, tellRefusal } from "../words/text";
import { openPouch } from ".";
import { recordInWords, shardsInWords } from "./holdings-in-words";

/** One loss, for the partial `pouch/loss-buttons`. A button with `confirm` takes a second click. */
interface Loss {
  key: string;
  text: string;
  buttons: { action: string; label: string; id?: string; to?: string; confirm?: string }[];
  /** The ledger's lines can also come from an exported file. */
  takesFile?: boolean;
}

/** The party's characters who seem to be deleted ones made anew, by the deleted one's uuid. */
export function successors(context: Snapshot): Matches {
  const absent = absentCharacters(context).map(({ id, name }) => {
    const player = game.users.get(seatOf(context.table, id)?.player ?? "")?.name;
    return { id, name, player };
  });
  return absent.length ? matchCharacters(absent, asCharacters(partyActors())) : new Map();
}

function alteredLosses(context: Snapshot): Loss[] {
  // An entry is saved before its writes reach the actors, and the time in between must not pass for a loss.
  const isAtRest = !store.unfinished?.writes.some(({ type }) => type === "hero");
  return (context.settings.heroPoints && isAtRest ? alteredCharacters(context) : []).map((creature) => {
    const { id, name: who } = creature.home;
    const had = recordInWords(context, creature, backupOf(context.table, id));
    const has = recordInWords(context, creature, eventsOf(creature));
    return {
      key: id,
      text: t("loss.altered", { who, had, has }),
      buttons: [
        { action: "restoreCharacter", label: t("loss.putBack"), id, to: id },
        { action: "restoreCharacter", label: t("loss.leave"), id },
      ],
    };
  });
}

function remadeLosses(context: Snapshot): Loss[] {
  return [...successors(context)].flatMap(([id, to]) => {
    const heir = context.world.creature(to);
    if (!heir) return [];
    const [hand, record] = [handOf(context.table, id), backupOf(context.table, id)];
    const had = [
      ...(size(hand) ? [shardsInWords(hand)] : []),
      ...(record.length ? [recordInWords(context, heir, record)] : []),
    ];
    return {
      key: id,
      text: t("loss.remade", { who: heir.home.name, had: had.join("; ") }),
      buttons: [{ action: "restoreCharacter", label: t("loss.giveBack"), id, to }],
    };
  });
}

function ledgerLosses(): Loss[] {
  // A tab that has missed changes lacks lines that the world still has.
  const missing = freshness.isBehind ? 0 : store.missingLines;
  if (!missing) return [];
  const recoverable = recoverableLines();
  const putBack = recoverable ? [{ action: "restoreLines", label: plural("loss.putLinesBack", recoverable) }] : [];
  const buttons = [...putBack, { action: "forgetLines", label: t("loss.doWithout"), confirm: t("loss.forGood") }];
  return [{ key: "ledger", text: plural("loss.lines", missing), buttons, takesFile: true }];
}

let losses: Loss[] = [];

/** The losses as they stood when the table last came to rest. */
export const knownLosses = (): Loss[] => losses;

function findLosses(): void {
  const context = snapshot();
  const found = inUse() ? [...ledgerLosses(), ...alteredLosses(context), ...remadeLosses(context)] : [];
  if (JSON.stringify(found) === JSON.stringify(losses)) return;
  losses = found;
  changed.fire();
}

/** What the buttons of a loss do, in the pouch window and on the notice alike. */
export const lossActions: Actions = {
  restoreCharacter: ({ data: { id = "", to } }) =>
    api.restoreCharacter(id, to ? { uuid: to } : undefined).finally(findLosses),
  restoreLines: () => restoreFromPages().finally(findLosses),
  forgetLines: () => forgetMissingLines().finally(findLosses),
  linesFromFile: withFile(async (text) => {
    const file = readExport(text, tableSettings());
    const refusal = typeof file === "string" ? file : await restoreFromFile(file);
    if (refusal) tellRefusal(refusal);
    findLosses();
  }),
};

const dismiss = ({ form }: Click): void => form.set("dismissed", losses.map(({ key }) => key).join());

const actions: Actions = {
  ...lossActions,
  dismiss,
  openPouch(click) {
    dismiss(click);
    openPouch();
  },
};

/** Losses are looked for once changes have stopped for this long, so that the search never slows a click. */
const AT_REST_MS = 700;

/** Tells the GM of each loss with a notice, until it is mended or waved away. The pouch window goes on showing it. */
export function watchForLosses(): void {
  keepDeletedPages();
  changed.on(foundry.utils.debounce(findLosses, AT_REST_MS));
  mount("losses", document.body, {
    actions,
    draw(_context, form) {
      const dismissed = form.get("dismissed")?.split(",") ?? [];
      const news = losses.filter(({ key }) => !dismissed.includes(key));
      if (!losses.length) form.forget("dismissed");
      return render("pouch/loss-notice", news.length ? { losses: news } : undefined);
    },
  });
  findLosses();
}
