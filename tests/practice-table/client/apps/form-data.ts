import type { Data } from "../../shared/objects";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function valueOf(field: Field): unknown {
  if (field instanceof HTMLSelectElement && field.multiple) return [...field.selectedOptions].map(({ value }) => value);
  if (field instanceof HTMLInputElement && field.type === "checkbox") {
    return field.hasAttribute("value") ? (field.checked ? field.value : null) : field.checked;
  }
  const isNumber = field.dataset.dtype === "Number" || ["number", "range"].includes(field.type);
  return isNumber ? (field.value === "" ? null : Number(field.value)) : field.value;
}

/** `object` holds every named, enabled field under its flat name. Fields that share a name give an array. */
export class FormDataExtended extends FormData {
  readonly object: Data = {};

  constructor(form: HTMLFormElement) {
    super(form);
    const fields = [...form.querySelectorAll<Field>(":is(input, select, textarea)[name]:enabled:not([readonly])")];
    for (const [name, group] of Map.groupBy(fields, (field) => field.name)) {
      const isRadio = group[0]?.type === "radio";
      const values = (isRadio ? group.filter((field) => field.matches(":checked")) : group).map(valueOf);
      this.object[name] = values.length > 1 ? values : (values[0] ?? null);
    }
  }
}
