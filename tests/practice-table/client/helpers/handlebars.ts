import Handlebars from "handlebars";
import { type Data, escapeHTML, isEmpty } from "../../shared/objects";
import { lacks } from "../harsh";
import { game } from "../state";
import { fetchText } from "./utils";

export { Handlebars };

interface Options {
  hash: Data;
}

const loading = new Map<string, Promise<Handlebars.TemplateDelegate>>();

/** Also registers the template as a partial, under `id`. */
export function getTemplate(path: string, id = path): Promise<Handlebars.TemplateDelegate> {
  if (!/\.(hbs|handlebars|html)$/.test(path)) return Promise.reject(new Error(`${path} is not a template file`));
  const template =
    loading.get(id) ??
    fetchText(path).then((source) => {
      const compiled = Handlebars.compile(source, { preventIndent: true });
      Handlebars.registerPartial(id, compiled);
      return compiled;
    });
  loading.set(id, template);
  return template;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<Handlebars.TemplateDelegate[]> {
  if (Array.isArray(paths)) return Promise.all(paths.map((path) => getTemplate(path)));
  return Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, data: object = {}): Promise<string> {
  return (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

function selectOptions(choices: Data | Data[], { hash }: Options): Handlebars.SafeString {
  const { valueAttr = "value", labelAttr = "label" } = hash as Record<string, string | undefined>;
  const selected = [hash.selected].flat().map(String);
  const rows = Object.entries(choices).map(([key, choice]) => {
    const fields = typeof choice === "object" ? (choice as Record<string, string | number | undefined>) : {};
    return [String(fields[valueAttr] ?? key), String(fields[labelAttr] ?? choice)] as const;
  });
  if (typeof hash.blank === "string") rows.unshift(["", hash.blank]);
  const options = rows.map(([value, label]) => {
    const text = escapeHTML(hash.localize ? game.i18n.localize(label) : label);
    return `<option value="${escapeHTML(value)}"${selected.includes(value) ? " selected" : ""}>${text}</option>`;
  });
  return new Handlebars.SafeString(options.join(""));
}

function numberFormat(value: unknown, { hash }: Options): string {
  const minimumFractionDigits = Number(hash.decimals ?? 0);
  const digits = { minimumFractionDigits, maximumFractionDigits: minimumFractionDigits };
  return Number(value).toLocaleString("en", { ...digits, signDisplay: hash.sign ? "always" : "auto" });
}

Handlebars.registerHelper({
  localize: (key: unknown, { hash }: Options) =>
    isEmpty(hash) ? game.i18n.localize(String(key)) : game.i18n.format(String(key), hash),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  concat: (...values: unknown[]) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
  object: ({ hash }: Options) => hash,
  numberFormat,
  selectOptions,
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  lt: (a: number, b: number) => a < b,
  gt: (a: number, b: number) => a > b,
  lte: (a: number, b: number) => a <= b,
  gte: (a: number, b: number) => a >= b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
});

for (const name of ["numberInput", "radioBoxes", "formInput", "formGroup", "editor"]) {
  Handlebars.registerHelper(name, () => lacks(`the Handlebars helper ${name}`));
}
