/** Importing, and getting back what was lost. */
import { readFileSync } from "node:fs";
import { expect, type Seat, type Table, test, uuidsOf } from "../../harness";
import { api, must, setHands } from "../../module";
import { expectAccessible } from "../draw/support";
import * as play from "../support";
import { button, click, expectHand, expectPoints, pouch } from "../support";
import { setSetting } from "../../foundry/support";
import { lossNotice, pickFile, preview, previewImport, remake, undoOffer, wipeFlags } from "./support";

/** Maren holds two shards, has one point and bears an injury. Tobrin is mythic. */
async function campaign(table: Table) {
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren", "@Tobrin"] });
  await setHands(gm, { Maren: { minor: 1, major: 1 }, Tobrin: { moderate: 2 }, gm: {} });
  await must(gm, "adjust", "@Maren", { heroPoints: 1 });
  await must(gm, "setInjury", "@Maren", { text: "A limp" });
  await must(gm, "adjust", "@Tobrin", { mythicTier: 2 });
  return gm;
}

const injuriesOf = (seat: Seat, name: string) =>
  seat.evaluate(
    (name) => (game.actors.getName(name).flags["fate-shards"]?.hero?.events ?? []).flatMap(({ text }) => text ?? []),
    name,
  );
const settingsOf = (seat: Seat) =>
  seat.evaluate(() => ["draw", "hideGmHand"].map((key) => game.settings.get("fate-shards", key)));
const ledgerIds = async (seat: Seat) => (await api(seat, "ledger")).map(({ id }) => id);

async function expectMaren(gm: Seat, name = "Maren") {
  await expectHand(gm, name, { minor: 1, major: 1 });
  await expectPoints(gm, name, { owned: 1 });
  expect(await injuriesOf(gm, name)).toEqual(["A limp"]);
}

test("an import into a world with other ids is shown, corrected, made and undone", async ({ openTable }) => {
  test.slow();
  const source = await campaign(await openTable());
  await setSetting(source, "draw", 4);
  await setSetting(source, "hideGmHand", true);
  const [file, lines] = [await api(source, "exportData"), await ledgerIds(source)];

  const table = await openTable({ generation: 14, otherIds: true, users: ["Player 5"] });
  const gm = await table.join("Gamemaster");
  expect(await gm.evaluate(() => game.actors.getName("Maren").uuid)).not.toBe(uuidsOf("Maren").actor);
  await gm.evaluate(async () => void (await game.actors.getName("Tobrin").update({ name: "Tobrin the Grey" })));
  await setHands(gm, { Maren: { minor: 5 }, Oswin: { major: 2 } });
  await must(gm, "setInjury", "@Oswin", { text: "One eye" });
  const before = await ledgerIds(gm);

  await test.step("the preview says what would change, and changes nothing", async () => {
    const window = await previewImport(table, gm, file);
    await expect(window.locator("tr", { has: gm.getByLabel("Who Maren") })).toContainText(
      /5 Minor, 2 of 2 hero points\s*1 Minor, 1 Major, 1 of 1 hero point, 1 lasting injury/,
    );
    await expect(window.locator("tr", { has: gm.getByLabel("Who Tobrin") })).toContainText("Kept aside");
    await expect(window).toContainText(/left alone: Tobrin the Grey and Oswin/);
    await expect(window).toContainText(/Shards for each player\s*3\s*4/);
    await expect(window).toContainText("played more recently than the file");
    await expectAccessible(gm, "#fate-shards-import .fate-shards");
    await click(table, button(window, "Cancel"));
    expect(await ledgerIds(gm)).toEqual(before);
  });

  await test.step("the GM corrects a match, and imports", async () => {
    const window = await previewImport(table, gm, file);
    await window.getByLabel("Who Tobrin").selectOption("Tobrin the Grey (Player 2)");
    await expect(window).toContainText("mythic tier 2");
    await click(table, button(window, "Import"));
    await expect(preview(gm)).toHaveCount(0);
    await expectMaren(gm);
    await expectHand(gm, "Tobrin the Grey", { moderate: 2 });
    await expectPoints(gm, "Tobrin the Grey", { mythic: { tier: 2 } });
    await expectHand(gm, "Oswin", { major: 2 });
    expect([await injuriesOf(gm, "Oswin"), await settingsOf(gm)]).toEqual([["One eye"], [4, true]]);
    const ledger = await api(gm, "ledger");
    expect(ledger.slice(0, -1).map(({ id }) => id)).toEqual(lines);
    expect(new Set(ledger.map(({ user }) => user))).toEqual(new Set([await gm.evaluate(() => game.user.id)]));
  });

  await test.step("Undo brings back this world's table, records, settings and ledger", async () => {
    await click(table, undoOffer(pouch(gm)));
    await expectHand(gm, "Maren", { minor: 5 });
    await expectPoints(gm, "Tobrin the Grey", { owned: 2, mythic: null });
    await expect.poll(() => settingsOf(gm)).toEqual([3, false]);
    await gm.reload();
    await gm.evaluate(() => practiceTable.started);
    expect(await injuriesOf(gm, "Maren")).toEqual([]);
    expect((await api(gm, "ledger")).map(({ id, type }) => (before.includes(id) ? id : type))).toEqual([
      ...before,
      "import",
      "undo",
    ]);
    await must(gm, "undo", before.at(-1));
  });

  await test.step("importData matches in the same way, and the next deal follows the file's settings", async () => {
    expect(await api(gm, "importData", file, { matches: { nobody: null } })).toEqual({ ok: false, reason: "invalid" });
    await must(gm, "importData", file);
    await expectMaren(gm);
    await must(gm, "startSession", { seats: ["@Isolde"] });
    expect(Object.values<number>(await api(gm, "hand", "@Isolde")).reduce((a, b) => a + b)).toBe(4);
  });

  await test.step("whoever was kept aside can be given out later", async () => {
    await gm.evaluate(() => ui.notifications.clear());
    const window = await play.openPouch(table, gm, "Party");
    await window.getByLabel("Who gets what Tobrin had").selectOption("Tobrin the Grey");
    await click(table, button(window, "It is the same character"));
    await expectHand(gm, "Tobrin the Grey", { moderate: 2 });
    await expectPoints(gm, "Tobrin the Grey", { mythic: { tier: 2 } });
  });
});

test("a file from 1.1.0, which names no players, finds its characters in a world with other ids @long", async ({
  openTable,
}) => {
  const file = readFileSync("tests/fixtures/export-1.1.0.json", "utf8");
  const holdings = [];
  for (const otherIds of [false, true]) {
    const gm = await (await openTable({ otherIds })).join("Gamemaster");
    await must(gm, "importData", file);
    const of = async (name: string) => [
      await api(gm, "hand", `@${name}`),
      await api(gm, "heroPoints", `@${name}`),
      await injuriesOf(gm, name),
    ];
    holdings.push(await Promise.all(["Maren", "Tobrin", "Isolde", "Quill"].map(of)));
  }
  expect(holdings[1]).toEqual(holdings[0]);
  expect(holdings[1][0][0]).toEqual(JSON.parse(file).table.hands.find(({ who }) => who.name === "Maren").shards);
});

test("an export of more than 10 MB can be imported, and exported again @long", async ({ openTable }) => {
  test.slow();
  const gm = await campaign(await openTable());
  const sizes = await gm.evaluate(async () => {
    const { api } = game.modules.get("fate-shards");
    const file = JSON.parse(api.exportData());
    const injury = { ...file.ledger.find(({ type }) => type === "injury"), text: "龍".repeat(500) };
    file.ledger.push(...Array.from({ length: 3300 }, () => ({ ...injury, id: foundry.utils.randomID() })));
    const first = await api.importData(JSON.stringify(file));
    const large = api.exportData();
    return {
      ok: [first.ok, (await api.importData(large)).ok],
      bytes: large.length,
      gained: api.ledger().length - file.ledger.length,
    };
  });
  expect(sizes).toMatchObject({ ok: [true, true], gained: 2 });
  expect(sizes.bytes).toBeGreaterThan(10_000_000);
  await expectMaren(gm);
});

test("a character who is imported over, or made anew, is offered everything back @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await campaign(table);

  await wipeFlags(gm, "Maren");
  await expect(lossNotice(gm)).toContainText(
    "Recorded: 1 of 1 hero point, 1 lasting injury. On the sheet: 2 of 2 hero points.",
  );
  const { heroes } = JSON.parse(await api(gm, "exportData"));
  expect(JSON.stringify(heroes), "a backup that is made meanwhile still has her record").toContain("A limp");
  await click(table, button(lossNotice(gm), "Put it back"));
  await expectMaren(gm);
  await expect(lossNotice(gm)).toHaveCount(0);

  await remake(gm, "Maren");
  await expect(lossNotice(gm)).toContainText(
    "Maren seems to have been made anew. The deleted one had: 1 Minor, 1 Major",
  );
  await click(table, button(lossNotice(gm), "Not now"));
  await expect(lossNotice(gm)).toHaveCount(0);
  await click(table, button(await play.openPouch(table, gm), "Give it back"));
  await expectMaren(gm);
  await expect(button(pouch(gm), "Give it back")).toHaveCount(0);
});

test("a ledger whose journal is deleted is put back, and no hand is rolled back @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const gm = await campaign(table);
  const file = await api(gm, "exportData");
  async function deleteJournal({ copy = false, reload = false }) {
    await table.settle();
    await gm.evaluate(async (copy) => {
      const journal = game.journal.get("fateShardsLedger");
      const { _id, ...data } = journal.toObject();
      if (copy) await JournalEntry.create(data);
      await journal.delete();
      if (!copy) await JournalEntry.deleteDocuments(game.journal.map(({ id }) => id));
    }, copy);
    if (reload) await gm.reload().then(() => gm.evaluate(() => practiceTable.started));
    await expect(lossNotice(gm)).toContainText(/\d+ lines are missing/);
  }

  for (const [how, options] of [
    ["in the tab that saw it go", {}],
    ["from a copy under another id", { copy: true, reload: true }],
  ] as const) {
    await test.step(how, async () => {
      const lines = await ledgerIds(gm);
      await deleteJournal(options);
      lines.push(await must(gm, "addMiraculous", how));
      await click(table, button(lossNotice(gm), /^Put \d+ lines back/));
      await expect(lossNotice(gm)).toHaveCount(0);
      expect(await ledgerIds(gm)).toEqual(lines);
    });
  }

  await test.step("from an export, as far as that goes", async () => {
    await deleteJournal({ reload: true });
    await expect(button(lossNotice(gm), /^Put/)).toHaveCount(0);
    await click(table, button(lossNotice(gm), "Take them from an export"));
    await pickFile(pouch(gm).getByLabel("Take them from an export"), file);
    await expect(pouch(gm)).toContainText("1 line is missing");
    const [, edit] = await ledgerIds(gm);
    expect(await api(gm, "undo", edit), "a file lacks what an undo needs").toEqual({
      ok: false,
      reason: "not-undoable",
    });
    await click(table, button(pouch(gm), "Do without them"));
    await expect(pouch(gm)).toContainText("1 line is missing");
    await click(table, button(pouch(gm), "Click again to give them up for good"));
    await expect(pouch(gm)).not.toContainText("missing");
  });
  await expectMaren(gm);
  expect(await api(gm, "pouch")).toMatchObject({ miraculous: 2 });
});
