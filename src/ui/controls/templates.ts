import { MODULE_ID } from "../../util/module-id";

/** Every file under templates/, as the build found them, named by its path there: "hand/hand". */
const NAMES = Object.keys(import.meta.glob("../../../templates/**/*.hbs", { query: "?raw" })).map((path) =>
  path.replace(/^.*\/templates\/|\.hbs$/g, ""),
);

const templatePath = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

const compiled = new Map<string, (view: object) => string>();
let loading: Promise<void> | undefined;

async function loadAll(): Promise<void> {
  const { getTemplate } = foundry.applications.handlebars;
  const load = async (name: string): Promise<void> => {
    compiled.set(name, await getTemplate(templatePath(name), `${MODULE_ID}/${name}`));
  };
  await Promise.all(NAMES.map(load));
}

let loaded = false;

/** Loads every template once, each also as the partial `fate-shards/<name>`, so that drawing never has to wait. */
export const loadTemplates = (): Promise<void> => (loading ??= loadAll().then(() => void (loaded = true)));

/** Renders a template. Without a view, or before the templates have loaded, there is nothing to show. */
export function render(name: string, view?: object): string {
  if (!view || !loaded) return "";
  const template = compiled.get(name);
  if (!template) throw new Error(`There is no template named ${name}`);
  return template(view).trim();
}
