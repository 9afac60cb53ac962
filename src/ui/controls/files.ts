import { MODULE_ID } from "../../util/module-id";

/** Hands the user a JSON file to save. */
export function downloadJson(json: string, name: string): void {
  foundry.utils.saveDataToFile(json, "application/json", `${MODULE_ID}-${name}.json`);
}

/** A FileReader follows a byte order mark, so it also reads the UTF-16 that Windows editors write. */
const textOf = (file: File): Promise<string> =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : "");
    reader.readAsText(file);
  });

/** The text of the file that was picked in a form, if one was. The same file can then be picked again. */
export async function takePickedFile(form: HTMLFormElement): Promise<string | undefined> {
  const file = form.querySelector<HTMLInputElement>('input[type="file"]')?.files?.[0];
  form.reset();
  return file && textOf(file);
}
