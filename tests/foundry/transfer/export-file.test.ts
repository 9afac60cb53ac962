import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import english from "../../../lang/en.json";
import { readExport } from "../../../src/foundry/transfer/export-file";

const TEXT = readFileSync(new URL("../../fixtures/export-1.2.0.json", import.meta.url), "utf8");
const read = (text: unknown) => readExport(text, { draw: 3, shards: true });

function edited(edit) {
  const data = JSON.parse(TEXT);
  edit(data);
  return JSON.stringify(data);
}

test("a file reads the same with a byte order mark, indented, and with Windows line ends", () => {
  const saved = `\uFEFF${JSON.stringify(JSON.parse(TEXT), null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  expect(read(TEXT)).toMatchObject({ settings: { draw: 2 }, table: { session: { number: 4 } } });
  expect(read(saved)).toEqual(read(TEXT));
});

test("no write that a file lists is ever applied", () => {
  const write = { type: "child", doc: "", name: "ChatMessage", data: { content: "<img src=//example.com/a.png>" } };
  const { ledger } = read(edited((data) => data.ledger[0].writes.push(write)));
  expect(ledger[0]).toMatchObject({ writes: [], readOnly: true });
});

const DEEP = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;

test.each([
  [undefined, "notExport"],
  [" \n", "empty"],
  ['{"flags":{"fate-shards":{}}}', "notExport"],
  [TEXT.replace("{", "{,"), "typo"],
  [TEXT + TEXT, "typo"],
  [TEXT.replace('"writes":[]', `"writes":${DEEP}`), "tooDeep"],
  [edited((data) => delete data.format), "missingField?field=format"],
  [edited((data) => (data.format = 99)), "newer"],
  [edited((data) => (data.rulesFormat = 1)), "onlyRules"],
  [edited((data) => (data.settings.draw = 1e9)), "tooHigh?field=settings.draw"],
  [edited((data) => (data.settings.draw = 1.5)), "notWhole?field=settings.draw"],
  [edited((data) => (data.settings.shards = "yes")), "notBoolean?field=settings.shards"],
  [edited((data) => (data.table.stock.minor = 0)), "unsound"],
  [edited((data) => (data.ledger[3].id = "a.b")), "wrongValue?field=ledger.3.id"],
  [edited((data) => (data.table.rules.tiers.minor.picture = "javascript:alert(1)//.png")), "notPicture"],
])("a wrong file is refused with a cause that has words (%#)", (text, cause) => {
  expect(read(text)).toContain(`invalid:file.${cause}`);
  expect(english["fate-shards"].invalid.file).toHaveProperty(cause.split("?")[0]);
});

test("a file that is cut anywhere is said to be cut short", () => {
  for (let end = 30; end < TEXT.length; end += 97) expect(read(TEXT.slice(0, end))).toContain("cutShort");
});
