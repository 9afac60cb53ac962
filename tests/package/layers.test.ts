import { ESLint } from "eslint";
import ts from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked as ESLint.Options["overrideConfig"] });

test.each([
  ["src/rules/a.ts", "valibot", true],
  ["src/rules/effects/a.ts", "../model/shards", true],
  ["src/rules/effects/shared/a.ts", "..", true],
  ["src/rules/model/a.ts", "../effects", false],
  ["src/rules/hero/a.ts", "../combat/turns", false],
  ["src/rules/commands/a.ts", "../undo", false],
  ["src/rules/unlisted/a.ts", "../model/shards", false],
  ["src/rules/a.ts", "node:fs", false],
  ["src/rules/a.ts", "../systems/adapter", false],
  ["src/systems/pf2e/a.ts", "../../rules/model/world", true],
  ["src/systems/pf2e/a.ts", "../../foundry/queue", false],
  ["src/foundry/a.ts", "../systems/adapter", true],
  ["src/foundry/a.ts", "../api", false],
  ["src/foundry/queue/a.ts", "../storage/store", true],
  ["src/foundry/storage/a.ts", "../read/snapshot", false],
  ["src/foundry/read/a.ts", "../annotate/rolls", false],
  ["src/foundry/transport/a.ts", "../self-check/run", false],
  ["src/api.ts", "./api-types", true],
  ["src/api.ts", "./ui/tray", false],
  ["src/api-types.ts", "./rules/model/shards", false],
  ["src/api-types.ts", "valibot", false],
  ["src/ui/a.ts", "../api", true],
  ["src/ui/a.ts", "../main", false],
  ["src/main.ts", "./ui/tray", true],
  ["src/main.ts", "../tests/practice-table/cli", false],
])("%s importing %s: allowed is %s", async (filePath, source, allowed) => {
  const [result] = await eslint.lintText(`import "${source}";\n`, { filePath });
  const rule = expect.stringMatching(/^(house\/floors|no-restricted-imports)$/);
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : [rule]);
});

test.each([
  ["src/ui/a.ts", ["no-restricted-syntax"]],
  ["src/main.ts", []],
])("only main.ts may subscribe as it is imported: %s", async (filePath, rules) => {
  const [result] = await eslint.lintText('Hooks.on("ready", console.log);\n', { filePath });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});
