import js from "@eslint/js";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import globals from "globals";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript-eslint";

/**
 * The floors of each folder, lowest first. A file may import from its own floor and those below it, types included.
 * A floor is a folder or a file, named without its extension. Those that stand side by side may not import each other.
 */
const FLOORS = {
  src: ["api-types", "util", "rules", "systems", "foundry", ["api", "api-hooks.d"], "ui", "main"],
  "src/rules": [
    ...["model", "pouch", "sides", "secrets", ["hero", "combat"], "damage", "effects", "use"],
    ...["commands", "ledger", "undo", "import", "decide"],
  ],
  "src/systems": ["d20", "adapter", "common", ["generic", "pf2e", "pf1", "dnd5e"], ["changes", "registered"], "index"],
  "src/foundry": [
    ["chance", "changed", "documents", "packs", "parts", "when-gm"],
    ...[
      "hold-setup",
      "villains",
      "settings",
      "types.d",
      "election",
      "storage",
      "read",
      "turns",
      "annotate",
      "writes",
      "queue",
      "transport",
    ],
    ["transfer", "automatic-commands", "services", "self-check"],
  ],
  "src/ui": [
    ...["words", "controls", ["stage", "recap", "redraw"], "draw", "cards", "holdings"],
    ...[["banners", "notices", "rules"], ["rules-editor", "party"], "pouch", "fall"],
    ["chat", "hand", "map", "sheet", "tracker", "self-check"],
  ],
};

/** The first name on the way from a folder to a path inside it. Undefined for a path outside it. */
function nameIn(folder, path) {
  const [name] = relative(resolve(import.meta.dirname, folder), path).split(sep);
  return name === ".." ? undefined : name.replace(/\.[jt]s$/, "");
}

/** Why one file may not import another, if it may not. */
function floorFault(from, to) {
  if (nameIn("src", to) === undefined) return "The module imports nothing from outside src.";
  for (const [folder, floors] of Object.entries(FLOORS)) {
    const names = [nameIn(folder, from), nameIn(folder, to)];
    if (names.includes(undefined) || names[0] === names[1]) continue;
    const [own, other] = names.map((name) => floors.findIndex((floor) => [floor].flat().includes(name)));
    if (own < 0 || other < 0) return `${folder}/${names[own < 0 ? 0 : 1]} has no floor in eslint.config.js.`;
    if (own <= other) return `${folder}/${names[0]} may import only the floors below it, and ${names[1]} is not one.`;
  }
  return undefined;
}

const keepFloors = {
  create: (context) => ({
    "ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration"({ source }) {
      if (!source?.value?.startsWith(".") || source.value.endsWith(".css")) return;
      const message = floorFault(context.filename, resolve(dirname(context.filename), source.value));
      if (message) context.report({ node: source, message });
    },
  }),
};

const forbid = (files, ...patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

const TYPED = ["src/**/*.ts", "scripts/**/*.{js,ts}", "packs/*.ts", "tests/practice-table/**/*.ts"];

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: TYPED,
    ignores: ["**/*.test.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNumber: true, allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
    },
  },
  {
    files: ["{src,scripts,packs}/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  // The League's types give a stored document as an intersection, which this rule takes for a forged instance.
  { files: ["src/**"], rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" } },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["*.js", "scripts/**/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["tests/practice-table/public/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/**/*.ts"], plugins: { house: { rules: { floors: keepFloors } } }, rules: { "house/floors": "error" } },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/main.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          // `import.meta.glob` is only a list of imports.
          selector: 'Program > ExpressionStatement:not([expression.callee.object.type="MetaProperty"])',
          message: "Importing a file starts nothing. Start this from main.ts.",
        },
      ],
    },
  },
  forbid(["src/rules/**"], { regex: "^(?!\\.|valibot$)", message: "The rules use no package but valibot." }),
  forbid(["src/api-types.ts"], {
    regex: "^[^.]",
    message: "This file ships alone, as the package's type declarations.",
  }),
);
