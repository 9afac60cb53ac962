import { api } from "../../api";
import type { Result } from "../../api-types";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { ruleSettings, setSetting, setting } from "../../foundry/settings";
import { sitesNamedBy, withoutWebPictures } from "../../foundry/transfer/web-pictures";
import { TIERS } from "../../rules/model/shards";
import { type RuleSet, rulesOf } from "../../rules/model/rule-set";
import type { Actions, Click } from "../controls/controls";
import { type Field, fieldsIn, isEdited, nameOf } from "../controls/fields";
import { downloadJson, withFile } from "../controls/files";
import type { FormState } from "../controls/form-state";
import { refresh } from "../controls/slots";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { listOf, t, tellRefusal } from "../words/text";
import { lastChange } from "../words/undo";
import { addressOf, useTableLook } from "../rules/table-look";
import { editorView } from "./editor-view";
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

function rulesIn(inputs: Field[]): ReturnType<typeof houseRulesOf> {
  const fields = inputs.filter((field) => nameOf(field) !== HIDE_OWN);
  return houseRulesOf(Object.fromEntries(fields.map((field) => [nameOf(field), valueOf(field)])));
}

const isPicture = (field: Field): boolean => nameOf(field).endsWith(".picture");

/** A tier with no name of its own goes by the one that shows in its empty field. */
function checkTierNames(inputs: Field[]): void {
  const fields = inputs.filter((field) => TIERS.some((tier) => nameOf(field) === `tiers.${tier}.name`));
  const nameIn = (field: Field): string =>
    (field.value.trim() || (field.getAttribute("placeholder") ?? "")).toLowerCase();
  for (const field of fields.filter(isEdited)) {
    if (fields.some((other) => other !== field && nameIn(other) === nameIn(field)))
      field.setCustomValidity(t("editor.fault.sameName"));
  }
}

/** Explains the two faults that the rules find and a field's own range does not: a picture's path, and too many points. */
function blame(inputs: Field[], names: string[]): void {
  for (const field of inputs.filter((one) => names.includes(nameOf(one)) && one.validity.valid)) {
    field.setCustomValidity(t(isPicture(field) ? "editor.fault.picture" : "editor.fault.overCap"));
  }
}

async function canLoad(picture: string): Promise<boolean> {
  const image = Object.assign(new Image(), { src: addressOf(picture) });
  return image.decode().then(
    () => true,
    () => false,
  );
}

/** The pictures that could not be loaded at the last save. One that is typed or picked anew gets another try. */
let missingPictures: string[] = [];

function check(editor: HTMLElement): void {
  const inputs = fieldsIn(editor).filter(({ type }) => type !== "file");
  const missing = inputs.filter((field) => isPicture(field) && missingPictures.includes(field.value));
  missingPictures = missing.map(({ value }) => value);
  for (const field of missing) field.setCustomValidity(t("editor.fault.missingPicture"));
  checkTierNames(inputs);
  const read = rulesIn(inputs);
  if ("wrong" in read) blame(inputs, read.wrong);
  else useTableLook(read.rules.tiers, editor);
}

async function picturesLoad(inputs: Field[]): Promise<boolean> {
  const missing: Field[] = [];
  for (const field of inputs.filter((one) => isPicture(one) && one.value.trim() && isEdited(one))) {
    if (!(await canLoad(field.value.trim()))) missing.push(field);
  }
  missingPictures = missing.map(({ value }) => value);
  missing[0]?.focus();
  return !missing.length;
}

async function save({ inputs, fields }: Click): Promise<Pick<Result, "ok">> {
  const edited = rulesIn(inputs);
  if ("wrong" in edited || !(await picturesLoad(inputs))) return { ok: false };
  const hideOwn = HIDE_OWN in fields ? !!fields[HIDE_OWN] : setting(HIDE_OWN);
  const isSame = JSON.stringify(fieldValuesOf(edited)) === JSON.stringify(fieldValuesOf(savedRules()));
  const { ok } = isSame ? { ok: true } : await api.setRules(edited.rules, edited.settings);
  if (ok && hideOwn !== setting(HIDE_OWN)) await setSetting(HIDE_OWN, hideOwn);
  return { ok };
}

/** Puts values in the form, where they show as unsaved. */
function fill(form: FormState, values: FieldValues): void {
  for (const [name, value] of Object.entries(values)) form.set(`rules.${name}`, value === false ? "" : String(value));
}

/** The rules in the file that was loaded last, while the GM has yet to agree to its pictures from other sites. */
let loadedRules: RuleSet | undefined;

/** Fills the form with a file's rules or those as written. The form shows its pictures, so those from the web must wait. */
function load(form: FormState, { rules, settings }: HouseRules): void {
  loadedRules = rules;
  fill(form, fieldValuesOf({ rules: withoutWebPictures(rules, savedRules().rules), settings }));
  form.set("rules.askPictures", "on");
}

function useWebPictures({ form }: Click): void {
  for (const tier of TIERS) {
    const name = `tiers.${tier}.picture`;
    if (!form.get(`rules.${name}`)) fill(form, { [name]: loadedRules?.tiers[tier].picture ?? "" });
  }
  loadedRules = undefined;
}

const actions: Actions = {
  save,
  reset: ({ form }) => load(form, AS_WRITTEN_HOUSE_RULES),
  useWebPictures,
  // The rules are shared as they stand in the form, saved or not.
  share({ inputs }) {
    const rules = rulesIn(inputs);
    if (!("wrong" in rules)) downloadJson(asciiJson(rulesFile(rules), 2), "rules");
  },
  load: withFile((text, { form }) => {
    const rules = readRulesFile(text);
    if (typeof rules === "string") tellRefusal(rules);
    else load(form, rules);
  }),
  async browse({ data: { id = "" }, form }) {
    const callback = (path: string): void => {
      missingPictures = [];
      fill(form, { [`tiers.${id}.picture`]: path });
      refresh();
    };
    const Picker = foundry.applications.apps.FilePicker.implementation;
    await new Picker({ type: "image", callback }).render({ force: true });
  },
  undo: ({ data: { id = "" } }) => api.undo(id),
};

/** The question lasts as long as the form's unsaved values do. */
function pictureQuestion(form: FormState): string | undefined {
  const sites = loadedRules && form.get("rules.askPictures") ? sitesNamedBy(loadedRules, savedRules().rules) : [];
  return sites.length ? t("webPictures.told", { sites: listOf(sites) }) : undefined;
}

function draw(context: Snapshot, form: FormState): string {
  const change = lastChange(context);
  const isOwn = context.history.get(change?.id ?? "")?.type === "setRules";
  const view = editorView(fieldValuesOf(savedRules()));
  return render("rules-editor/rules-editor", {
    ...view,
    webPictures: pictureQuestion(form),
    lastChange: isOwn ? change : undefined,
  });
}

/** Where a GM makes the rules their own. Nothing changes until it is saved, and each change of a rule can be undone. */
export const showRulesEditor = (): Promise<void> =>
  showWindow({
    id: ID,
    title: () => t("editor.title"),
    icon: "fa-solid fa-scale-balanced",
    position: { width: 640, top: 40 },
    draw,
    actions,
    check,
  });
