import { t } from "../words/text";

export type Field = HTMLInputElement | HTMLSelectElement;

/** The named fields inside an element. File pickers hold nothing to save, so they are left out. */
export const fieldsIn = (root: ParentNode): Field[] => [
  ...root.querySelectorAll<Field>('input[name]:not([type="file"]), select[name]'),
];

// A window can be moved to another browser window, where `instanceof` fails.
const isSelect = (field: Field): field is HTMLSelectElement => field.localName === "select";

/** Whether a field holds something other than the saved value that it was drawn with. */
export function isEdited(field: Field): boolean {
  if (isSelect(field)) {
    const saved = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
    return field.value !== (saved?.value ?? "");
  }
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue || field.validity.badInput;
}

export const markIfEdited = (field: Field): void => void field.classList.toggle("is-edited", isEdited(field));

/** What is wrong with a field, in plain words; or nothing. */
export function faultOf(field: Field): string {
  const { valid, customError } = field.validity;
  if (valid) return "";
  if (customError) return field.validationMessage;
  if (isSelect(field) || field.type !== "number") return t("field.required");
  return t("field.range", { min: field.min, max: field.max });
}

const labelOf = (field: Field): string => field.ariaLabel ?? field.labels?.[0]?.textContent.trim() ?? "";

/**
 * Shows which fields of a form are unsaved and which are wrong. A fault is told in the `.fate-shards-faults` of the
 * nearest `[data-fields]` around its field. A field that was left alone is marked only once the form has been `sent`.
 */
export function markFields(form: HTMLElement, sent = false): void {
  const fields = fieldsIn(form);
  for (const field of fields) {
    markIfEdited(field);
    field.ariaInvalid = (sent || isEdited(field)) && faultOf(field) ? "true" : null;
  }
  for (const list of form.querySelectorAll(".fate-shards-faults")) {
    const group = list.closest("[data-fields]") ?? form;
    const wrong = fieldsIn(group).filter((field) => field.ariaInvalid);
    const text = wrong.map((field) => t("field.fault", { label: labelOf(field), fault: faultOf(field) })).join("\n");
    if (list.textContent !== text) list.textContent = text;
  }
}

/** Puts the field that is being typed in where its newly drawn twin stands, so that its text and caret survive. */
function keepInput(old: HTMLInputElement, twin: HTMLInputElement): void {
  const edited = isEdited(old);
  for (const { name, value } of twin.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!edited && old.value !== twin.value) old.value = twin.value;
  twin.replaceWith(old);
}

/** Carries what has been typed, ticked or picked from markup that is about to be replaced to its replacement. */
export function carryEdits(prior: HTMLElement, fresh: HTMLElement): void {
  const twins = new Map(fieldsIn(fresh).map((field) => [field.name, field]));
  const focused = prior.ownerDocument.activeElement;
  for (const old of fieldsIn(prior)) {
    const twin = twins.get(old.name);
    if (!twin || !(isEdited(old) || old === focused)) continue;
    if (isSelect(old) || isSelect(twin)) {
      if (isEdited(old)) twin.value = old.value;
    } else if (old.type !== "checkbox") keepInput(old, twin);
    else if (isEdited(old)) twin.checked = old.checked;
  }
}
