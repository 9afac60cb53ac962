import { api, refused } from "../../api";
import { readExport, type ExportFile } from "../../foundry/transfer/export";
import { suggestedMatches } from "../../foundry/transfer/import";
import { MODULE_ID } from "../../util/module-id";
import { fieldsIn, isEdited } from "../controls/fields";
import { action, FormWindow, onChange, type Parts, type WindowOptions } from "../controls/form-window";
import { templatePath } from "../controls/templates";
import { notify, t } from "../words/text";
import { importView, type ImportView } from "./import-view";

const ID = "fate-shards-import";

/** Shows what importing a file would change, and lets the GM say who is who. Nothing changes until they agree. */
class ImportWindow extends FormWindow<ImportView> {
  static override DEFAULT_OPTIONS: WindowOptions = {
    id: ID,
    window: { title: `${MODULE_ID}.import.title`, icon: "fa-solid fa-file-import", resizable: true },
    position: { width: 660, top: 50 },
    actions: {
      accept: action((app: ImportWindow) => app.#import()),
      cancel: action((app: ImportWindow) => app.close()),
    },
  };

  static override PARTS: Parts = {
    preview: {
      template: templatePath("pouch/import-window"),
      scrollable: [""],
      forms: { '[name="matches"]': onChange((app: ImportWindow, form) => app.#rematch(form)) },
    },
  };

  readonly #text: string;
  readonly #file: ExportFile;
  readonly #matches: Map<string, string>;

  constructor(text: string, file: ExportFile) {
    super();
    this.#text = text;
    this.#file = file;
    this.#matches = new Map(suggestedMatches(file));
  }

  protected override _prepareContext(): Promise<ImportView> {
    return Promise.resolve(importView(this.#file, this.#matches));
  }

  /** An actor that is picked for one character is no longer taken for another. */
  #rematch(form: HTMLFormElement): void {
    for (const { name, value } of fieldsIn(form).filter(isEdited)) {
      for (const [id, actor] of this.#matches) if (id === name || actor === value) this.#matches.delete(id);
      if (value) this.#matches.set(name, value);
    }
    form.reset();
  }

  async #import(): Promise<void> {
    const { characters } = importView(this.#file, this.#matches);
    const matches = Object.fromEntries(characters.map(({ id }) => [id, this.#matches.get(id) ?? null]));
    if (!(await api.importData(this.#text, { matches })).ok) return;
    notify("info", t("data.imported"));
    await this.close();
  }
}

/** Opens the preview of a file, in place of any earlier one; or says why the file cannot be used. */
export async function previewImport(text: string): Promise<void> {
  await foundry.applications.instances.get(ID)?.close();
  const file = readExport(text);
  if (typeof file === "string") refused.fire(file);
  else await new ImportWindow(text, file).render({ force: true });
}
