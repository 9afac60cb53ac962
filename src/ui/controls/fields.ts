/** The fields of a slot: what each holds, whether that is unsaved, and what is wrong with it. */
import { t } from "../words/text";
import type { FormState } from "./form-state";

export type Field = HTMLInputElement | HTMLSelectElement;

export const formAround = (control: HTMLElement): HTMLElement | null => control.closest("[data-form]");

export const fieldsIn = (element: Element | null): Field[] => [
  ...(element?.querySelectorAll<Field>("[data-field]") ?? []),
];

/** A field's name within its form. */
export const nameOf = (field: HTMLElement): string => field.dataset.field ?? "";

/** A field's name in the form state. */
export const pathOf = (field: HTMLElement): string =>
  [formAround(field)?.dataset.form, nameOf(field)].filter(Boolean).join(".");

// A window can be moved to another browser window, where `instanceof` fails.
const isSelect = (field: Field): field is HTMLSelectElement => field.localName === "select";
const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";

/** What a field holds. A box that is not ticked holds nothing. */
export const valueOf = (field: Field): string => (isCheckbox(field) && !field.checked ? "" : field.value);

/** The value that a field was drawn with. */
export function defaultOf(field: Field): string {
  if (isSelect(field)) return ([...field.options].find((one) => one.defaultSelected) ?? field.options[0])?.value ?? "";
  if (field.type === "checkbox") return field.defaultChecked ? field.value : "";
  return field.defaultValue;
}

export const isEdited = (field: Field): boolean => valueOf(field) !== defaultOf(field) || field.validity.badInput;

/** Puts what was typed in a field, or else what it was drawn with. */
export function showValue(field: Field, typed: string | undefined): void {
  const offered = !isSelect(field) || [...field.options].some(({ value }) => value === typed);
  const value = (offered ? typed : undefined) ?? defaultOf(field);
  if (isCheckbox(field)) field.checked = !!value;
  // Setting the same value again would move the caret.
  else if (field.value !== value) field.value = value;
}

function faultOf(field: Field): string {
  const label = field.ariaLabel ?? field.labels?.[0]?.textContent.trim();
  const range = !isSelect(field) && field.type === "number" && t("field.range", { min: field.min, max: field.max });
  const fault = field.validity.customError ? field.validationMessage : range || t("field.required");
  return t("field.fault", { label, fault });
}

/**
 * Marks the unsaved fields, and the wrong ones that the user has touched. A fault is told in the `.fate-shards-faults`
 * of the nearest `[data-fields]` or form around its field.
 */
export function markFields(slot: HTMLElement, form: FormState): void {
  for (const field of fieldsIn(slot)) {
    field.classList.toggle("is-edited", isEdited(field));
    field.ariaInvalid = !field.validity.valid && form.typed(pathOf(field)) !== undefined ? "true" : null;
  }
  for (const list of slot.querySelectorAll(".fate-shards-faults")) {
    const wrong = fieldsIn(list.closest("[data-fields], [data-form]")).filter((field) => field.ariaInvalid);
    const text = wrong.map(faultOf).join("\n");
    if (list.textContent !== text) list.textContent = text;
  }
}
