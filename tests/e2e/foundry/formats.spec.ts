/** A world in each released format. Every later version must open them, so the fixtures are never regenerated. */
import { readFileSync } from "node:fs";
import { expect, type Seat, type Table, test } from "../harness";
import { api, must } from "../module";
import {
  isTakeover,
  noticesOf,
  onBoth,
  openPouch,
  rejoin,
  roll,
  setHp,
  settlement,
  stateOf,
  stored,
  untilServing,
} from "./support";

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));

const settlePendingReduction = async (table: Table, seat: Seat) =>
  must(seat, ...(await settlement(seat, stored(table).table.pendingReductions[0].message)));

const WORLDS = {
  1: (world) => void Object.assign(world, fixture("world-format-1").documents),
  2(world) {
    WORLDS[1](world);
    world.JournalEntry[0].pages[0].flags["fate-shards"].ledger = fixture("page-format-2");
  },
};

for (const [format, seed] of Object.entries(WORLDS)) {
  onBoth(
    `a world of format ${format} opens whole, and play goes on in it`,
    async (table) => {
      const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await untilServing(table, maren);
      expect(table.network.writes.map(({ documentName }) => documentName).sort()).toEqual([
        // Three hero records and two lists of hits.
        ...Array(5).fill("Actor"),
        // The ledger's three pages and a new one.
        ...Array(4).fill("JournalEntryPage"),
        // The takeover and the table.
        ...Array(2).fill("Setting"),
      ]);
      const state = await stateOf(maren);
      expect(state).toMatchObject({
        Maren: { hand: "4 0 1 0", points: "3 of 3", hp: 15, locks: "shard" },
        Tobrin: { hand: "2 2 1 0", points: "1 of 2", locks: "" },
        Isolde: { hand: "0 0 0 0", points: "5 mythic" },
        Quill: { hand: "1 0 0 0", points: "0 of 0", injuries: 1 },
        "Foe 1": { locks: "shard" },
        pouch: "16 9 6 0",
        gm: "1 1 0 0",
      });
      const ledger = await api(gm, "ledger");
      expect(ledger).toHaveLength(40);
      await expect(await gm.openSheet("Quill")).toContainText("A lost eye");
      const pouch = await openPouch(gm, "ledger");
      await pouch.locator('[data-action="showOlder"]').click();
      await expect(pouch.locator(".fate-shards-entry").last(), "its oldest entry").toContainText("Session 1");
      await expect(pouch).toContainText("Held the bridge at Kraków");
      const reroll = ledger.find(({ effect }) => effect === "reroll");
      await maren.card(reroll.message).scrollIntoViewIfNeeded();
      await expect(maren.card(reroll.message)).toContainText("The wind turns.");
      expect(await noticesOf(gm), "no record is reported as unreadable").toEqual([]);

      // A lock still holds, a reduction still waits, an armed effect still fires, and an archived use can be undone.
      expect(await api(maren, "use", "@Maren", "step")).toMatchObject({ reason: "locked" });
      await setHp(maren, "Maren", 5);
      await settlePendingReduction(table, maren);
      await roll(gm, "Tobrin");
      await must(gm, "undo", reroll.id);
      expect(await stateOf(gm)).toMatchObject({
        Maren: { hand: "5 0 1 0", hp: 15 },
        Tobrin: { hand: "2 1 1 0", locks: "shard" },
        totals: [13, ...state.totals.slice(1), expect.any(Number)],
      });
    },
    { seed },
  );
}

const seedOf110 = (world) => void Object.assign(world, fixture("world-1.1.0").documents);

/** What version 1.1.0 itself showed of that world. */
const HOLDINGS_OF_110 = {
  Maren: { hand: "4 2 1 0", points: "2 of 2" },
  Tobrin: { hand: "3 3 1 0", points: "1 of 2" },
  Isolde: { points: "5 mythic" },
  Quill: { injuries: 1 },
  pouch: "17 7 4 0",
};

test("a world saved by 1.1.0 opens whole before any GM joins, and is written back once", async ({ openTable }) => {
  const table = await openTable({ generation: 14, seed: seedOf110 });
  const maren = await table.join("Player 1");
  const before = await stateOf(maren);
  expect(before).toMatchObject(HOLDINGS_OF_110);
  expect(before).toMatchObject({ Maren: { locks: "shard" }, "Foe 1": { locks: "shard" }, totals: [3, 22, 15, 10] });
  expect(before.ledger).toHaveLength(60);

  // The first GM is cut off with the table written back, but not the page.
  const page = () => table.world().JournalEntry[0].pages[0].flags["fate-shards"].ledger;
  const cut = table.network.cutAtWrite({
    when: "before",
    match: ({ action, documentName }) => action === "update" && documentName === "JournalEntryPage",
  });
  const gm = await table.join("Gamemaster");
  await cut;
  expect(stored(table).format).toBeGreaterThan(1);
  const copies = stored(table).table.known.flatMap(({ record }) => record ?? []);
  expect(copies, "hero records have their copies").toContainEqual(expect.objectContaining({ type: "injury" }));
  expect(page().format).toBe(2);
  await rejoin(table, gm);
  await untilServing(table, maren);
  expect(Object.keys(page()).sort()).toEqual(["book", "entries", "format"]);
  expect(Object.keys(page().entries).length).toBeGreaterThanOrEqual(40);
  table.network.clearLog();
  await rejoin(table, gm);
  await untilServing(table, maren);
  expect(table.network.writes.filter((write) => !isTakeover(write))).toEqual([]);
  expect([await stateOf(gm), await stateOf(maren)]).toEqual([before, before]);
  expect(await noticesOf(gm)).toEqual([]);

  // The pending reduction lands, the armed effect fires, and an archived use can be undone.
  await setHp(maren, "Maren", 10);
  await settlePendingReduction(table, maren);
  await roll(gm, "Tobrin");
  await table.settle();
  await must(gm, "undo", (await api(gm, "ledger")).find(({ effect }) => effect === "reroll").id);
  const after = await stateOf(gm);
  expect(after).toMatchObject({ Maren: { hand: "5 2 1 0", hp: 15 }, totals: [3, 13, 15, 10, expect.any(Number)] });
  expect(after.ledger.slice(-3)).toEqual([expect.stringContaining("settleDamage"), "use rollTwice", "undo reroll"]);
});

test("a file exported by 1.1.0 still imports @long", async ({ openTable }) => {
  const gm = await (await openTable()).join("Gamemaster");
  await must(gm, "importData", JSON.stringify(fixture("export-1.1.0")));
  expect(await stateOf(gm)).toMatchObject(HOLDINGS_OF_110);
  expect(await api(gm, "ledger")).toHaveLength(61);
});
