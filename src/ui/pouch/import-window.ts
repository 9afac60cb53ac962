import { api } from "../../api";
import { tableSettings } from "../../foundry/storage/table-settings";
import { type ExportFile, readExport } from "../../foundry/transfer/export-file";
import { type ImportChoices, suggestedMatches } from "../../foundry/transfer/import";
import { charactersOf } from "../../rules/import/campaign";
import type { FormState } from "../controls/form-state";
import { closeWindow, showWindow } from "../controls/window";
import { notify, t, tellRefusal } from "../words/text";
import { drawImport } from "./import-view";

const ID = "fate-shards-import";

/** Says who a character of the file is. An actor that is picked for one character is no longer taken for another. */
function rematch(matches: Map<string, string>, character: string, picked?: string): void {
  for (const [id, actor] of matches) if (id === character || actor === picked) matches.delete(id);
  if (picked) matches.set(character, picked);
}

async function accept(text: string, file: ExportFile, choices: ImportChoices): Promise<void> {
  const matches = Object.fromEntries(charactersOf(file).map(({ id }) => [id, choices.matches.get(id) ?? null]));
  if (!(await api.importData(text, { ...choices, matches })).ok) return;
  notify("info", t("data.imported"));
  await closeWindow(ID);
}

/**
 * Shows what importing a file would change, and lets the GM say who is who; or says why the file cannot be used.
 * Nothing changes until they agree.
 */
export async function previewImport(text: string): Promise<void> {
  await closeWindow(ID);
  const file = readExport(text, tableSettings());
  if (typeof file === "string") {
    tellRefusal(file);
    return;
  }
  const matches = new Map(suggestedMatches(file));
  const choicesIn = (form: FormState): ImportChoices => ({ matches, webPictures: !!form.get("webPictures") });
  await showWindow({
    id: ID,
    title: () => t("import.title"),
    icon: "fa-solid fa-file-import",
    position: { width: 660, top: 50 },
    draw: (_context, form) => drawImport(file, choicesIn(form)),
    actions: {
      rematch: ({ data: { field = "" }, fields }) => rematch(matches, field, fields[field]),
      accept: ({ form }) => accept(text, file, choicesIn(form)),
      cancel: () => closeWindow(ID),
    },
  });
}
