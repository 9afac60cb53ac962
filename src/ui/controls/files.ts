import { MODULE_ID } from "../../util/module-id";
import type { Click } from "./controls";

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

/** The action of a file picker. It is handed the text of the file that was picked. */
export const withFile =
  (read: (text: string, click: Click) => unknown) =>
  async (click: Click): Promise<void> => {
    const file = (click.inputs[0] as HTMLInputElement).files?.[0];
    if (file) await read(await textOf(file), click);
  };
