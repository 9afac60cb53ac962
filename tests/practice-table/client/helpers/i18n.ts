import { type Data, expandObject, getProperty, mergeObject } from "../../shared/objects";
import { report } from "../harsh";
import { Hooks } from "../hooks";
import { params } from "../state";
import { fetchText } from "./utils";

/** Core localises names and titles too, so only what is shaped like a key can be called missing. */
const KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

const CORE = { Yes: "Yes", No: "No", Cancel: "Cancel", Close: "Close", Confirm: "Confirm" };

export class Localization {
  readonly lang = params.get("lang") ?? "en";
  translations: Data = {};
  /** English, for the keys that another language lacks. */
  _fallback: Data = {};
  /** The top-level names in the modules' language files. */
  readonly _moduleScopes = new Set<string>();

  readonly #filesOf: (lang: string) => string[];

  constructor(filesOf: (lang: string) => string[]) {
    this.#filesOf = filesOf;
  }
  async initialize(): Promise<void> {
    await this.setLanguage(this.lang);
    Hooks.callAll("i18nInit");
  }
  async setLanguage(lang: string): Promise<void> {
    this.translations = await this.#read(this.#filesOf(lang));
    if (lang !== "en") this._fallback = await this.#read(this.#filesOf("en"));
  }
  async #read(paths: string[]): Promise<Data> {
    const read = async (path: string) => {
      const file = expandObject(JSON.parse(await fetchText(path)) as Data);
      if (path.startsWith("modules/")) for (const scope of Object.keys(file)) this._moduleScopes.add(scope);
      return file;
    };
    return (await Promise.all(paths.map(read))).reduce((all, file) => mergeObject(all, file), { ...CORE });
  }
  #find(key: string): string | undefined {
    return [this.translations, this._fallback]
      .map((all) => getProperty(all, key))
      .find((text) => typeof text === "string");
  }
  has(key: string): boolean {
    return this.#find(key) !== undefined;
  }
  localize(key: string): string {
    const text = this.#find(key);
    if (text !== undefined) return text;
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
