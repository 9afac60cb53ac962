import { MODULE_ID } from "../../util/module-id";

/** Every file under templates/, as the build found them, named by its path there: "hand/hand". */
const NAMES = Object.keys(import.meta.glob("../../../templates/**/*.hbs", { query: "?raw" })).map((path) =>
  path.replace(/^.*\/templates\/|\.hbs$/g, ""),
);

let compiled: Map<string, (view: object) => string> | undefined;
let loading: Promise<void> | undefined;

async function loadAll(): Promise<void> {
  const { getTemplate } = foundry.applications.handlebars;
  const templates = NAMES.map(
    async (name) =>
      [name, await getTemplate(`modules/${MODULE_ID}/templates/${name}.hbs`, `${MODULE_ID}/${name}`)] as const,
  );
  compiled = new Map(await Promise.all(templates));
}

/** Loads every template once, each also as the partial `fate-shards/<name>`, so that drawing never has to wait. */
export const loadTemplates = (): Promise<void> => (loading ??= loadAll());

/** Renders a template. Without a view, or before the templates have loaded, there is nothing to show. */
export function render(name: string, view?: object): string {
  if (!view || !compiled) return "";
  const template = compiled.get(name);
  if (!template) throw new Error(`There is no template named ${name}`);
  return template(view).trim();
}
