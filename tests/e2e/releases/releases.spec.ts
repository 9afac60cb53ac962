/** Each release's world and export must open as that release showed them, so the fixtures are never made again. */
import { readdirSync, readFileSync } from "node:fs";
import { isArchiving, noticesOf, rejoin, roll, setHp, settlement, stateOf, stored } from "../foundry/support";
import { expect, test } from "../harness";
import { api, must, NO_SHARDS } from "../module";
import { holdingsOn, recapAtEnd, shownOn } from "./shown";

const FIXTURES = new URL("../../fixtures/", import.meta.url);
const RELEASES = readdirSync(FIXTURES).flatMap((name) => /^shown-(.+)\.json$/.exec(name)?.[1] ?? []);

for (const release of RELEASES) {
  const textOf = (kind: string) => readFileSync(new URL(`${kind}-${release}.json`, FIXTURES), "utf8");
  const shown = JSON.parse(textOf("shown"));
  const seedOf = (kind: string) => (world) => void Object.assign(world, JSON.parse(textOf(kind)).documents);
  const saved = { generation: 14 as const, seed: seedOf("world") };

  // A later version may show more of a line, but nothing less and nothing else.
  test(`a world saved by ${release} shows what it showed then, before and after it is saved anew`, async ({
    openTable,
  }) => {
    const table = await openTable(saved);
    const player = await table.join("Player 1");
    expect(await shownOn(player), "before any GM joins").toMatchObject(shown.player);
    const gm = await table.join("Gamemaster");
    await table.settle();
    await rejoin(table, gm);
    await table.settle();
    expect({ gm: await shownOn(gm), player: await shownOn(player) }).toMatchObject({
      gm: shown.gm,
      player: shown.player,
    });
    expect(await noticesOf(gm), "nothing is reported as lost or unreadable").toEqual([]);
    const { moments, accounts } = await recapAtEnd(table, gm);
    expect(accounts).toEqual(shown.recap.accounts);
    // How moments are ranked and worded may change. That each is still told, with its story, may not.
    for (const moment of shown.recap.moments.slice(0, 2)) expect(moments.join("\n")).toContain(moment.split(" · ")[0]);
    expect(moments.join("\n")).toContain("The rope holds.");
  });

  test(`the old entries of ${release} shrink and read as before, though the GM drops out at it`, async ({
    openTable,
  }) => {
    const table = await openTable(saved);
    const storedEntries = () =>
      Object.values<string>(table.world().JournalEntry[0].pages[0].flags["fate-shards"].ledger.entries);
    const cut = table.network.cutAtWrite({ when: "before", match: isArchiving });
    const gm = await table.join("Gamemaster");
    await cut;
    await rejoin(table, gm);
    await table.settle();
    const oldOnes = () => storedEntries().filter((text) => !text.includes('"writes"')).length;
    const startOf = (n: number) =>
      shown.gm.ledger.findIndex(({ type, amount }) => type === "startSession" && amount === n);
    expect(oldOnes(), "the first of four sessions").toBe(startOf(2));
    await must(gm, "endSession");
    await table.settle();
    expect(oldOnes(), "and the second, once the fourth has ended").toBe(startOf(3));
    const player = await table.join("Player 1");
    expect((await api(gm, "ledger")).slice(0, -1)).toMatchObject(shown.gm.ledger);
    expect((await api(player, "ledger")).slice(0, -1)).toMatchObject(shown.player.ledger);
    const deed = shown.gm.ledger.find(({ type }) => type === "addMiraculous");
    expect(await api(gm, "undo", deed.id)).toMatchObject({ ok: false, reason: "not-undoable" });
  });

  test(`the fight that was saved by ${release} goes on`, async ({ openTable }) => {
    const table = await openTable(saved);
    const gm = await table.join("Gamemaster");
    await table.settle();
    expect(await api(gm, "use", "@Maren", "extraAction")).toMatchObject({ reason: "locked" });
    const waiting = shown.gm.ledger.findLast(({ effect }) => effect === "halveDamage").message;
    await setHp(gm, "Maren", 6);
    await table.settle();
    await must(gm, ...(await settlement(gm, waiting)));
    expect(stored(table).table.lastingEffects).toMatchObject([{ effect: "extraAction" }]);
    await roll(gm, "Tobrin");
    await table.settle();
    await must(gm, "undo", shown.gm.ledger.findLast(({ text }) => text === "The rope holds.").id);
    expect(await stateOf(gm)).toMatchObject({
      Maren: { hand: "2 0 1 1", hp: 11 },
      Tobrin: { hand: "2 1 0 0", locks: "shard,hero" },
    });
  });

  test(`an import that was made in ${release} can still be undone @long`, async ({ openTable }) => {
    const table = await openTable({ ...saved, seed: seedOf("imported") });
    const gm = await table.join("Gamemaster");
    await table.settle();
    expect(await holdingsOn(gm)).toMatchObject(shown.gm.holdings);
    await must(gm, "undo", (await api(gm, "ledger")).findLast(({ type }) => type === "import").id);
    const ended = { gm: NO_SHARDS, pouch: expect.anything() };
    expect(await holdingsOn(gm)).toMatchObject({ ...shown.gm.holdings, ...ended });
    expect(await api(gm, "ledger")).toContainEqual(expect.objectContaining({ type: "endSession", amount: 4 }));
    expect(await noticesOf(gm)).toEqual([]);
  });

  test(`a file exported by ${release} brings its campaign to a new world @long`, async ({ openTable }) => {
    const table = await openTable();
    const gm = await table.join("Gamemaster");
    const sheets = JSON.parse(textOf("world")).documents.Actor.map(({ _id, system }) => ({ _id, system }));
    await gm.evaluate(async (sheets) => void (await Actor.updateDocuments(sheets)), sheets);
    await table.settle();
    await must(gm, "importData", textOf("export"));
    expect(await holdingsOn(gm)).toMatchObject(shown.gm.holdings);
    expect((await api(gm, "ledger")).slice(0, -1)).toMatchObject(shown.gm.ledger);
  });
}
