import js from "@eslint/js";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import globals from "globals";
import { fileURLToPath } from "node:url";
import ts from "typescript-eslint";

/** The parts of `src`, lowest first. Each may import those before it and no other. */
const LAYERS = [
  { files: ["src/util/**"], names: ["util"] },
  { files: ["src/rules/**"], names: ["rules"] },
  { files: ["src/systems/**"], names: ["systems"] },
  { files: ["src/foundry/**"], names: ["foundry"] },
  { files: ["src/api.ts"], names: ["api", "api-types"] },
  { files: ["src/ui/**"], names: ["ui"] },
  { files: ["src/main.ts"], names: ["main"] },
];

const forbid = (files, ...patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

const layering = LAYERS.map(({ files, names }, index) => {
  const above = [...LAYERS.slice(index + 1).flatMap((layer) => layer.names), "tests", "scripts"];
  // A folder leaves its layer by "../". A file at the top of `src` does so by "./" too.
  const climb = files[0].endsWith(".ts") ? "(\\.\\.?/)+" : "(\\.\\./)+";
  return forbid(
    files,
    {
      regex: `^${climb}(src/)?(${above.join("|")})(/|\\.[jt]s$|$)`,
      message: `The ${names[0]} layer may import only the layers below it.`,
    },
    ...(names[0] === "rules" ? [{ regex: "^(?!\\.|valibot$)", message: "The rules use no package but valibot." }] : []),
  );
});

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
  layering,
  forbid(["src/api-types.ts"], { regex: ".", message: "This file ships alone, as the package's type declarations." }),
);
