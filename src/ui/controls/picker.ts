/** A drop-down list, for the partial `controls/picker`. Its value is kept in the form state, under `field`. */
export interface Picker {
  field: string;
  label: string;
  options: { value: string; label: string; selected?: boolean }[];
}

/** The item that the user picked, as long as it is still on offer. */
export const picked = <T>(items: T[], valueOf: (item: T) => string, value?: string): T | undefined =>
  items.find((item) => valueOf(item) === value);

/** A picker, or nothing where there is no choice to make. */
export const pickerOf = (field: string, label: string, options: Picker["options"]): Picker | undefined =>
  options.length > 1 ? { field, label, options } : undefined;
