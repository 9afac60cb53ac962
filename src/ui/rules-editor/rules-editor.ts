import { api, refused } from "../../api";
import type { Result } from "../../api-types";
import { snapshot } from "../../foundry/read/snapshot";
import { ruleSettings, setSetting, setting } from "../../foundry/settings";
import { TIERS } from "../../rules/model/shards";
import { rulesOf } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { type Field, fieldsIn, isEdited } from "../controls/fields";
import { downloadJson, takePickedFile } from "../controls/files";
import {
  action,
  FormWindow,
  onChange,
  onSubmit,
  type Parts,
  showWindow,
  type WindowOptions,
} from "../controls/form-window";
import { templatePath } from "../controls/templates";
import { t } from "../words/text";
import { lastChange, type LastChange } from "../words/undo";
import { addressOf, useTableLook } from "../rules/table-look";
import { editorView, type EditorView } from "./editor-view";
import {
  AS_WRITTEN_HOUSE_RULES,
  type FieldValues,
  fieldValuesOf,
  type HouseRules,
  houseRulesOf,
  readRulesFile,
  rulesFile,
} from "./house-rules";
import { asciiJson } from "../../util/text";

const ID = "fate-shards-rules-editor";
/** The one field that is no rule. It is a setting of this world, and no part of a shared file or of the ledger. */
const HIDE_OWN = "hideOwnHeroPoints";

function savedRules(): HouseRules {
  const { draw, gmDraw, gmDrawPerSeat, carry, immediateLock } = ruleSettings();
  return { rules: rulesOf(snapshot().table), settings: { draw, gmDraw, gmDrawPerSeat, carry, immediateLock } };
}

function valueOf(field: Field): FieldValues[string] {
  if (field.type === "checkbox") return field.matches(":checked");
  return field.type === "number" ? Number(field.value) : field.value;
}

function rulesIn(form: HTMLFormElement): ReturnType<typeof houseRulesOf> {
  const fields = fieldsIn(form).filter(({ name }) => name !== HIDE_OWN);
  return houseRulesOf(Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])));
}

const fieldNamed = (form: HTMLFormElement, name: string): Field | undefined =>
  fieldsIn(form).find((field) => field.name === name);

/** A tier with no name of its own goes by the one that shows in its empty field. */
function checkTierNames(form: HTMLFormElement): void {
  const fields = TIERS.flatMap((tier) => fieldNamed(form, `tiers.${tier}.name`) ?? []);
  const nameIn = (field: Field): string =>
    (field.value.trim() || (field.getAttribute("placeholder") ?? "")).toLowerCase();
  for (const field of fields.filter(isEdited)) {
    if (fields.some((other) => other !== field && nameIn(other) === nameIn(field)))
      field.setCustomValidity(t("editor.fault.sameName"));
  }
}

/** Explains the two faults that the rules find and a field's own range does not: a picture's path, and too many points. */
function blame(form: HTMLFormElement, names: string[]): void {
  for (const field of fieldsIn(form).filter(({ name, validity }) => names.includes(name) && validity.valid)) {
    field.setCustomValidity(t(field.name.endsWith(".picture") ? "editor.fault.picture" : "editor.fault.overCap"));
  }
}

async function canLoad(picture: string): Promise<boolean> {
  const image = Object.assign(new Image(), { src: addressOf(picture) });
  return image.decode().then(
    () => true,
    () => false,
  );
}

/** Where a GM makes the rules their own. Nothing changes until it is saved, and each change of a rule can be undone. */
class RulesEditor extends FormWindow<EditorView & { lastChange?: LastChange }> {
  static override DEFAULT_OPTIONS: WindowOptions = {
    id: ID,
    window: { title: `${MODULE_ID}.editor.title`, icon: "fa-solid fa-scale-balanced", resizable: true },
    position: { width: 640, top: 40 },
    actions: {
      reset: action((app: RulesEditor) => app.#fill(fieldValuesOf(AS_WRITTEN_HOUSE_RULES))),
      share: action((app: RulesEditor) => app.#share()),
      browse: action((app: RulesEditor, { id }) => app.#browse(`tiers.${id}.picture`)),
      undo: action((_, { id }) => api.undo(id)),
    },
  };

  static override PARTS: Parts = {
    rules: {
      template: templatePath("rules-editor/rules-editor"),
      scrollable: [""],
      forms: { '[name="rules"]': onSubmit((app: RulesEditor, form) => app.#save(form)) },
    },
    footer: {
      template: templatePath("rules-editor/footer"),
      forms: { '[name="load"]': onChange((app: RulesEditor, form) => app.#load(form)) },
    },
  };

  /** The pictures that were tried at a save, and could not be loaded. */
  readonly #missingPictures = new Set<string>();

  protected override _prepareContext(): Promise<EditorView & { lastChange?: LastChange }> {
    const context = snapshot();
    const change = lastChange(context);
    const isOwn = context.history.get(change?.id ?? "")?.type === "setRules";
    return Promise.resolve({ ...editorView(fieldValuesOf(savedRules())), lastChange: isOwn ? change : undefined });
  }

  protected override checkForm(form: HTMLFormElement): void {
    checkTierNames(form);
    for (const field of fieldsIn(form)) {
      if (field.name.endsWith(".picture") && this.#missingPictures.has(field.value))
        field.setCustomValidity(t("editor.fault.missingPicture"));
    }
    const read = rulesIn(form);
    if ("wrong" in read) blame(form, read.wrong);
    else useTableLook(read.rules.tiers, form);
  }

  /** Puts values in the form, where they show as unsaved. */
  #fill(values: FieldValues): void {
    const form = this.formNamed("rules");
    if (!form) return;
    for (const field of fieldsIn(form)) {
      const value = values[field.name];
      if (value !== undefined) Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
    }
    this.mark(form);
  }

  async #save(form: HTMLFormElement): Promise<Pick<Result, "ok">> {
    const edited = rulesIn(form);
    if ("wrong" in edited || !(await this.#picturesLoad(form))) return { ok: false };
    const hideOwn = fieldNamed(form, HIDE_OWN)?.matches(":checked") ?? setting(HIDE_OWN);
    const isSame = JSON.stringify(fieldValuesOf(edited)) === JSON.stringify(fieldValuesOf(savedRules()));
    const { ok } = isSame ? { ok: true } : await api.setRules(edited.rules, edited.settings);
    if (ok && hideOwn !== setting(HIDE_OWN)) await setSetting(HIDE_OWN, hideOwn);
    return { ok };
  }

  async #picturesLoad(form: HTMLFormElement): Promise<boolean> {
    const fields = fieldsIn(form).filter(
      (field) => field.name.endsWith(".picture") && field.value.trim() && isEdited(field),
    );
    for (const { value } of fields) if (!(await canLoad(value.trim()))) this.#missingPictures.add(value);
    const missing = fields.find(({ value }) => this.#missingPictures.has(value));
    this.mark(form);
    // The file may be there by the next try.
    this.#missingPictures.clear();
    missing?.focus();
    return !missing;
  }

  /** Shares the rules as they stand in the form, saved or not. */
  #share(): void {
    const form = this.formNamed("rules");
    const rules = form && this.isSound(form) && rulesIn(form);
    if (rules && !("wrong" in rules)) downloadJson(asciiJson(rulesFile(rules), 2), "rules");
  }

  async #load(form: HTMLFormElement): Promise<void> {
    const text = await takePickedFile(form);
    const rules = text === undefined ? undefined : readRulesFile(text);
    if (typeof rules === "string") refused.fire(rules);
    else if (rules) this.#fill(fieldValuesOf(rules));
  }

  async #browse(name: string): Promise<void> {
    const callback = (path: string): void => this.#fill({ [name]: path });
    const Picker = foundry.applications.apps.FilePicker.implementation;
    await new Picker({ type: "image", callback }).render({ force: true });
  }
}

export const showRulesEditor = (): Promise<void> => showWindow(ID, () => new RulesEditor());
