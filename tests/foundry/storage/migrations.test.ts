import { readFileSync } from "node:fs";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { anyFormat, formatOf, isNewer, migrate } from "../../../src/foundry/storage/migrations";
import { inTablesAndEntries, renameKeys } from "../../../src/foundry/storage/migrations/migration";
import { Entry } from "../../../src/rules/model/entry";
import { Table } from "../../../src/rules/model/table";

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));

const { Setting, JournalEntry } = fixture("world-1.1.0").documents;
const setting = JSON.parse(Setting.find(({ key }) => key === "fate-shards.table").value);
const deflated = JournalEntry[0].pages[0].flags["fate-shards"].ledger;
const plain = fixture("world-format-1").documents.JournalEntry[0].pages[0].flags["fate-shards"].ledger;
const entriesOn = (page: unknown) =>
  v.parse(
    v.array(Entry),
    Object.values(migrate("ledger", page).entries).map((text) => JSON.parse(text)),
  );

describe("records saved by 1.1.0", () => {
  it("the table keeps its pending reductions and lasting effects", () => {
    const { table, back, ledger } = migrate("table", setting);
    expect(back, "the way back fits only the old shape").toBeUndefined();
    expect(v.parse(Table, table)).toMatchObject({
      pendingReductions: [{ effect: "halveDamage" }],
      lastingEffects: expect.arrayContaining([expect.objectContaining({ effect: "grantMajor" })]),
    });
    expect(Object.keys(table)).not.toContain("wards");
    expect(v.parse(v.array(Entry), ledger).map(({ writes }) => writes)).toMatchObject(
      setting.ledger.map(({ steps }) => steps),
    );
  });

  it("a deflated page becomes plain JSON, without its index", () => {
    expect(deflated.format).toBe(2);
    expect(Object.keys(migrate("ledger", deflated)).sort()).toEqual(["book", "entries", "format"]);
    const entries = entriesOn(deflated);
    expect(entries).toHaveLength(40);
    expect(entries.findLast(({ type }) => type === "startSession")).toMatchObject({
      pendingReductions: [{ effect: "halveDamage" }],
    });
  });

  it("pages of formats 1 and 2 with the same entries read the same", () => {
    expect(entriesOn(fixture("page-format-2"))).toEqual(entriesOn(plain));
  });

  it("a hidden die stays hidden", () => {
    const [entry] = migrate("export", { format: 1, ledger: [{ veiled: true }] }).ledger;
    expect(entry).toMatchObject({ dieHidden: true });
  });
});

describe("the runner", () => {
  it("changes nothing that it is given, and migrates once", () => {
    const before = structuredClone(setting);
    const migrated = migrate("table", setting);
    expect(setting).toEqual(before);
    expect(migrated.format).toBe(formatOf("table"));
    expect(migrate("table", migrated)).toBe(migrated);
  });

  it.each([0, 1.5, "1", undefined, 99])("does not take a format of %s for an older one", (format) => {
    const record = { ...setting, format };
    expect(migrate("table", record)).toBe(record);
    expect(v.is(anyFormat("table", v.unknown()), record)).toBe(false);
    expect(isNewer("table", record)).toBe(format === 99);
  });

  it("reports an older record that cannot be read, and does not throw", () => {
    for (const page of [
      { ...deflated, entries: "not Base64!" },
      { ...plain, entries: "[" },
    ]) {
      expect(v.safeParse(anyFormat("ledger", v.unknown()), page).success).toBe(false);
    }
  });

  it("reaches the table that an import replaced, wherever its entry is", () => {
    const { table, ledger } = inTablesAndEntries({ table: renameKeys({ a: "b" }) });
    const [before, after] = ["a", "b"].map((key) => ({ id: "x", replaced: { table: { [key]: 1 } } }));
    expect(table({ table: {}, ledger: [before] }).ledger).toEqual([after]);
    expect(JSON.parse(ledger({ entries: { x: JSON.stringify(before) } }).entries.x)).toEqual(after);
  });

  it("gives a world whose picture is a script the module's own gem, and leaves other pictures alone", () => {
    const tiersWith = (picture: string) => ({
      minor: { picture },
      major: { picture: "https://pictures.example/a.png" },
    });
    const old = { format: 2, ledger: [], table: { rules: { tiers: tiersWith("javascript:a.png") } } };
    expect(migrate("table", old).table.rules.tiers).toEqual(tiersWith(""));
  });
});
