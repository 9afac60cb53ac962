import { type Data, expandObject, getProperty, mergeObject } from "../../shared/objects";
import { report } from "../harsh";
import { fetchText } from "./utils";

/** Core localises names and titles too, so only what is shaped like a key can be called missing. */
const KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

const CORE = { Yes: "Yes", No: "No", Cancel: "Cancel", Close: "Close", Confirm: "Confirm" };

export class Localization {
  readonly lang = "en";
  translations: Data = {};
  /** The top-level names in the modules' language files. */
  readonly _moduleScopes = new Set<string>();

  async _load(systemFiles: string[], moduleFiles: string[]): Promise<void> {
    const read = async (path: string) => expandObject(JSON.parse(await fetchText(path)) as Data);
    const files = await Promise.all([...systemFiles, ...moduleFiles].map(read));
    this.translations = files.reduce((all, file) => mergeObject(all, file), { ...CORE });
    for (const scope of files.slice(systemFiles.length).flatMap(Object.keys)) this._moduleScopes.add(scope);
  }
  has(key: string): boolean {
    return typeof getProperty(this.translations, key) === "string";
  }
  localize(key: string): string {
    if (this.has(key)) return getProperty(this.translations, key) as string;
    if (KEY.test(key)) report("i18n", `Missing key ${key}`);
    return key;
  }
  /** No escaping and no plurals. */
  format(key: string, data: Data = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name: string) => {
      if (data[name] === undefined) report("i18n", `No value for {${name}} in ${key}`);
      return String(data[name]);
    });
  }
  getListFormatter(options: Intl.ListFormatOptions = {}): Intl.ListFormat {
    return new Intl.ListFormat(this.lang, options);
  }
}
