import { MODULE_ID } from "../../util/module-id";
const NAMES = [
  "badges",
  "card",
  "cards",
  "chat",
  "extra-turns",
  "gems",
  "hand",
  "header-button",
  "hero",
  "injury",
  "lasting",
  "line",
  "options",
  "page",
  "panel",
  "pouch-data",
  "pouch-party",
  "pouch-session",
  "pouch-window",
  "prompt",
  "saves",
  "self-check",
  "swaps",
  "welcome",
];

export const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

const compiled = new Map<string, (data: object) => string>();
let loading: Promise<void> | undefined;

/** Loads every template once, each also as the partial `fate-shards.<name>`, so that drawing never has to wait. */
export function loadTemplates(): Promise<void> {
  const paths = Object.fromEntries(NAMES.map((name) => [`${MODULE_ID}.${name}`, templatePath(name)]));
  return (loading ??= foundry.applications.handlebars.loadTemplates(paths).then((templates) => {
    templates.forEach((template, i) => compiled.set(NAMES[i] ?? "", template));
  }));
}

/** Renders a template; or nothing, without data or before the templates have loaded. */
export const render = (name: string, data?: object): string => (data && compiled.get(name)?.(data).trim()) ?? "";
