import { api } from "../../api";
import { readExport, type ExportFile } from "../../foundry/transfer/export";
import { suggestedMatches } from "../../foundry/transfer/import";
import { render } from "../controls/templates";
import { closeWindow, showWindow } from "../controls/window";
import { notify, t, tellRefusal } from "../words/text";
import { importView } from "./import-view";

const ID = "fate-shards-import";

/** Says who a character of the file is. An actor that is picked for one character is no longer taken for another. */
function rematch(matches: Map<string, string>, character: string, picked?: string): void {
  for (const [id, actor] of matches) if (id === character || actor === picked) matches.delete(id);
  if (picked) matches.set(character, picked);
}

async function accept(text: string, file: ExportFile, picked: Map<string, string>): Promise<void> {
  const { characters } = importView(file, picked);
  const matches = Object.fromEntries(characters.map(({ id }) => [id, picked.get(id) ?? null]));
  if (!(await api.importData(text, { matches })).ok) return;
  notify("info", t("data.imported"));
  await closeWindow(ID);
}

/**
 * Shows what importing a file would change, and lets the GM say who is who; or says why the file cannot be used.
 * Nothing changes until they agree.
 */
export async function previewImport(text: string): Promise<void> {
  await closeWindow(ID);
  const file = readExport(text);
  if (typeof file === "string") return tellRefusal(file);
  const matches = new Map(suggestedMatches(file));
  await showWindow({
    id: ID,
    title: () => t("import.title"),
    icon: "fa-solid fa-file-import",
    position: { width: 660, top: 50 },
    draw: () => render("pouch/import-window", importView(file, matches)),
    actions: {
      rematch: ({ data: { field = "" }, fields }) => rematch(matches, field, fields[field]),
      accept: () => accept(text, file, matches),
      cancel: () => closeWindow(ID),
    },
  });
}
