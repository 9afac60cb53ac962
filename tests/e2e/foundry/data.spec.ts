/** Saved records: damaged, newer, exported, copied, archived and old. */
import { readFileSync } from "node:fs";
import { expect, GENERATIONS, type Seat, type Table, test, uuidsOf } from "../harness";
import { api, must, startCombat, startEvening } from "../module";
import { isArchiving, noticesOf, onBoth, openPouch, rejoin, roll, setHp, setSetting, stateOf, stored } from "./support";

const DEED = "Straße nach Kraków 龍 🐉";

async function download(gm: Seat, action: string) {
  const button = (await openPouch(gm, "manage")).locator(`[data-action="${action}"]`).first();
  const [file] = await Promise.all([gm.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Picks a file in the pouch window, and returns what the GM is told. */
async function upload(gm: Seat, content: string | Buffer, { accept = false } = {}) {
  const { length } = await noticesOf(gm);
  const file = { name: "table.json", mimeType: "application/json", buffer: Buffer.from(content) };
  await (await openPouch(gm, "manage")).getByLabel("Import from a file").setInputFiles(file);
  if (accept) await gm.locator("#fate-shards-import").getByRole("button", { name: "Import", exact: true }).click();
  await expect.poll(() => noticesOf(gm)).toHaveLength(length + 1);
  await gm.evaluate(() => ui.notifications.clear());
  return (await noticesOf(gm)).at(-1);
}

async function startAfresh(table: Table, gm: Seat) {
  await gm.evaluate(() => ui.notifications.clear());
  const button = (await openPouch(gm, "manage")).locator('[data-action="discardProblem"][data-id="0"]');
  await button.click();
  await expect(button).toContainText("Click again");
  await button.click();
  await expect(button).toHaveCount(0);
  await table.settle();
}

onBoth("a damaged or newer table is left untouched, explained, and can be downloaded", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  const [good, file] = [stored(table), await api(gm, "exportData")];
  const overdrawn = { ...good, table: { ...good.table, stock: { ...good.table.stock, minor: 0 } } };
  for (const [record, why] of [
    [{ ...good, format: 99 }, /newer version/],
    [{ ...good, ledger: [{ ...good.ledger[0], id: 5 }] }, /damaged.*ledger\.0\.id/],
    [overdrawn, /damaged.*do not add up/],
  ] as const) {
    await setSetting(gm, "table", record);
    await rejoin(table, gm);
    expect(await noticesOf(gm)).toEqual([expect.stringMatching(why)]);
    const refused = { ok: false, reason: "damaged" };
    expect(await api(maren, "use", "@Maren", "step")).toEqual(refused);
    expect(await api(gm, "startSession")).toEqual(refused);
    expect(await api(gm, "importData", file)).toEqual(refused);
    expect(await api(gm, "exportData"), "an empty table is no backup").toBeUndefined();
    await gm.evaluate(() => ui.notifications.clear());
    expect(JSON.parse(await download(gm, "downloadProblem"))).toEqual(record);
    expect(stored(table)).toEqual(record);
  }

  await startAfresh(table, gm);
  expect(JSON.parse(table.world().JournalEntry?.[0].pages.at(-1).flags["fate-shards"].discarded).raw).toEqual(
    overdrawn,
  );
  await must(gm, "importData", file);
  await must(maren, "use", "@Maren", "step");
});

onBoth("a damaged or newer record on a document is left untouched, and stops only what needs it", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 5 }, Tobrin: { minor: 5 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const message = await roll(maren, "Maren");
  await must(gm, "importData", await api(gm, "exportData"));
  const actor = uuidsOf("Maren").actor;
  const fighter = await gm.evaluate(() => game.combat.turns[0].uuid);
  const page = await gm.evaluate(() => game.journal.contents[0].pages.contents[0].uuid);
  const useOf =
    (effect: string, options = {}) =>
    async () =>
      (await api(maren, "use", "@Maren", effect, options)).ok;
  const flagAt = (uuid: string, key: string, value?: object) =>
    gm.evaluate(
      async ([uuid, key, value]) => {
        const doc = foundry.utils.fromUuidSync(uuid);
        if (value) await doc.update({ [`flags.fate-shards.${key}`]: value });
        return doc.flags["fate-shards"][key];
      },
      [uuid, key, value],
    );
  const nextRound = () => gm.evaluate(async () => void (await game.combat.nextRound())).then(useOf("step"));
  const hit = () => setHp(maren, "Maren", 15).then(useOf("halveDamage"));

  for (const [uuid, key, change, attempt] of [
    [actor, "hero", { format: 1, events: "lost" }, useOf("bonusAfter", { message })],
    [actor, "hits", { format: 1, list: [{}] }, hit],
    [`ChatMessage.${message}`, "edits", { format: 1 }, useOf("reroll", { message })],
    [fighter, "clock", { turns: "many" }, nextRound],
    [page, "ledger", { book: stored(table).book, entries: "[" }, async () => !(await api(gm, "ledger")).length],
  ] as const) {
    await test.step(key, async () => {
      const record = await flagAt(uuid, key, change);
      expect(await attempt()).toBe(false);
      await must(tobrin, "use", "@Tobrin", "step");
      expect(await noticesOf(gm)).toContainEqual(expect.stringContaining("is damaged"));
      await gm.evaluate(() => (ui.notifications.clear(), (practiceTable.notices.length = 0)));
      expect(JSON.parse(await download(gm, "downloadProblem"))).toEqual(record);
      expect(await flagAt(uuid, key)).toEqual(record);
      await startAfresh(table, gm);
    });
  }
  expect(await api(gm, "hand", "@Maren")).toMatchObject({ minor: 5 });

  const newer = await flagAt(actor, "hero", { format: 99, events: [] });
  expect(await api(gm, "adjust", "@Maren", { heroPoints: 3 })).toEqual({ ok: false, reason: "damaged" });
  expect(await noticesOf(gm)).toContainEqual(expect.stringMatching(/Maren was saved by a newer version/));
  await expect((await openPouch(gm, "manage")).locator('[data-action="discardProblem"]')).toHaveCount(0);
  expect(await flagAt(actor, "hero")).toEqual(newer);
});

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const indented = (file: string) => JSON.stringify(JSON.parse(file), null, "\t").replaceAll("\n", "\r\n") + "\r\n";
const EDITORS: Record<string, (file: string) => string | Buffer> = {
  untouched: (file) => file,
  "UTF-8 with a mark": (file) => `\uFEFF${file}`,
  "reformatted, with CRLF": indented,
  "UTF-16": (file) => utf16(indented(file)),
  "UTF-16, big-endian": (file) => utf16(file).swap16(),
  "a Western code page": (file) => Buffer.from(file, "latin1"),
};

for (const generation of GENERATIONS) {
  test(`an export gives the same table again, here or in a copy, after any editor (v${generation}) @long`, async ({
    openTable,
  }) => {
    test.slow();
    const table = await openTable({ generation });
    const { gm, maren } = await startEvening(table, { Maren: { minor: 2, moderate: 1 } });
    await must(gm, "addMiraculous", DEED);
    await must(gm, "adjust", "@Tobrin", { shards: { miraculous: 1 }, mythicTier: 2 });
    await must(gm, "setInjury", "@Maren", { text: DEED });
    await must(maren, "use", "@Maren", "burnReroll", { message: await roll(maren, "Maren") });
    await must(maren, "use", "@Maren", "rollTwice");
    const file = await download(gm, "exportFile");
    const holdings = async (seat: Seat) => ({ ...(await stateOf(seat)), totals: 0, cards: 0, imports: 0, ledger: 0 });
    const [before, ledger] = [await holdings(gm), await api(gm, "ledger")];

    async function expectRestored(seat: Seat, content: string | Buffer) {
      await must(seat, "adjustAll", [
        { holder: "@Maren", shards: { minor: 0, moderate: 0 }, heroPoints: 3 },
        { holder: "@Isolde", shards: { major: 1 }, heroPoints: 0 },
      ]);
      expect(await upload(seat, content, { accept: true })).toBe("The table was imported.");
      expect(await holdings(seat)).toEqual(before);
      expect(await api(seat, "ledger")).toEqual([...ledger, expect.objectContaining({ type: "import" })]);
      const again = JSON.parse(await api(seat, "exportData"));
      expect({ ...again, ledger: again.ledger.slice(0, -1) }).toEqual(JSON.parse(file));
    }
    for (const [name, edit] of Object.entries(EDITORS)) await test.step(name, () => expectRestored(gm, edit(file)));
    const copy = await openTable({ generation: generation === 13 ? 14 : 13 });
    await expectRestored(await copy.join("Gamemaster"), file);
  });
}

onBoth("a wrong file changes nothing, and says why", async (table) => {
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  const file = await api(gm, "exportData");
  const edited = (edit: (data: ReturnType<typeof stored>) => unknown) => {
    const data = JSON.parse(file);
    edit(data);
    return JSON.stringify(data);
  };
  await table.settle();
  table.network.clearLog();
  for (const [content, why] of [
    ["", /is empty/],
    ["null", /not a file exported/],
    [file.slice(0, -20), /was cut short/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /not a file exported/],
    [JSON.stringify(table.world().Actor?.[0]), /not a file exported/],
    [edited((data) => (data.format = 99)), /newer version/],
    [edited((data) => (data.table.hands[0].shards.minor = -1)), /table\.hands\.0\.shards\.minor/],
    [edited((data) => (data.table.hands[0].shards.major = 7)), /do not add up/],
    [edited((data) => delete data.heroes), /heroes/],
    [edited((data) => (data.settings.draw = -1)), /settings\.draw/],
    [edited((data) => (data.settings.draw = 1e9)), /settings\.draw is 1000000000, and it can be at most 2500/],
  ] as const) {
    expect(await upload(gm, content)).toMatch(why);
  }
  expect(table.network.writes).toEqual([]);
});

onBoth("a deleted character's hand is given or returned, and a copy has no shards", async (table) => {
  const { gm } = await startEvening(table, { Maren: { minor: 2, major: 1 }, Tobrin: { moderate: 2 } });
  const { pouch: before } = await stateOf(gm);
  await gm.evaluate(async () => void (await game.actors.getName("Maren").clone({ name: "Twin" }, { save: true })));
  expect(Object.values(await api(gm, "hand", "@Twin"))).toEqual([0, 0, 0, 0]);
  await gm.evaluate(
    async () => void (await Actor.deleteDocuments(["Maren", "Tobrin"].map((name) => game.actors.getName(name).id))),
  );
  expect(await stateOf(gm)).toMatchObject({ pouch: before });

  const pouch = await openPouch(gm, "party");
  const give = (name: string) => pouch.locator(`[data-action="passHand"][data-id="${uuidsOf(name).actor}"]`);
  await pouch.locator(`[data-form="absent.${uuidsOf("Maren").actor}"] select`).selectOption({ label: "Isolde" });
  await give("Maren").click();
  await expect(give("Maren")).toHaveCount(0);
  await pouch.getByRole("button", { name: "Back to the pouch" }).click();
  await expect(give("Tobrin")).toHaveCount(0);
  expect(await stateOf(gm)).toMatchObject({ Isolde: { hand: "2 0 1 0" }, pouch: "22 12 5 0" });
});

onBoth("the archive keeps every entry, and an archived use can be undone", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  const ids = async (seat: Seat) => (await api(seat, "ledger")).map(({ id }) => id);
  const first = await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") });
  const all = await ids(gm);
  async function addEntries(count: number) {
    const add = async (count) => {
      const ids = [];
      while (ids.length < count) ids.push((await game.modules.get("fate-shards").api.setStock({ major: 6 })).id);
      return ids;
    };
    all.push(...(await gm.evaluate(add, count)));
  }

  await table.settle();
  await gm.evaluate(() => void (globalThis.vetoed = Hooks.on("preUpdateJournalEntryPage", () => false)));
  await addEntries(5);
  expect(stored(table).ledger, "nothing is trimmed before it is archived").toHaveLength(5);
  await gm.evaluate(() => Hooks.off("preUpdateJournalEntryPage", globalThis.vetoed));
  const cut = table.network.cutAtWrite({ when: "after", match: isArchiving });
  await addEntries(1);
  await cut;
  await rejoin(table, gm);
  await addEntries(50);
  await must(gm, "endSession").then((id) => all.push(id));
  await table.settle();
  expect(stored(table).ledger.length).toBeLessThan(3);
  const linesOn = ({ text }) => text.content.match(/<p>/g).length;
  const shown = table.world().JournalEntry[0].pages.map(linesOn);
  expect(shown, "once the session has ended, the pages show every entry").toEqual([50, all.length - 50]);
  // A tab that had lost its place may archive the same entries later.
  await gm.evaluate(async () => {
    const [journal] = game.journal.contents;
    await journal.createEmbeddedDocuments("JournalEntryPage", [{ ...journal.pages.contents[0].toObject(), sort: 1e6 }]);
  });
  await rejoin(table, maren);
  for (const seat of [gm, maren]) expect(await ids(seat)).toEqual(all);
  expect(await maren.evaluate(() => game.journal.contents.map(({ visible }) => visible))).toEqual([false]);

  await must(gm, "undo", all.at(-1));
  await must(gm, "undo", first);
  expect(await stateOf(gm)).toMatchObject({ Maren: { hand: "1 0 0 0" }, totals: [13] });
});
