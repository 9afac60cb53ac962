import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked as ESLint.Options["overrideConfig"] });

test.each([
  ["src/rules/a.ts", "valibot", true],
  ["src/rules/effects/a.ts", "../shards", true],
  ["src/rules/a.ts", "node:fs", false],
  ["src/rules/a.ts", "../systems/adapter", false],
  ["src/systems/pf2e/a.ts", "../../rules/world", true],
  ["src/systems/pf2e/a.ts", "../../foundry/queue", false],
  ["src/foundry/a.ts", "../systems/adapter", true],
  ["src/foundry/a.ts", "../api", false],
  ["src/api.ts", "./api-types", true],
  ["src/api.ts", "./ui/tray", false],
  ["src/api-types.ts", "./rules/shards", false],
  ["src/ui/a.ts", "../api", true],
  ["src/ui/a.ts", "../main", false],
  ["src/main.ts", "./ui/tray", true],
  ["src/main.ts", "../tests/practice-table/cli", false],
])("%s importing %s: allowed is %s", async (filePath, source, allowed) => {
  const [result] = await eslint.lintText(`import "${source}";\n`, { filePath });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ["no-restricted-imports"]);
});
