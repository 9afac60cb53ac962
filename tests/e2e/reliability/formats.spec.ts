/** A world in each released format. Every later version must open them, so the fixtures are never regenerated. */
import { readFileSync } from "node:fs";
import { expect } from "../harness";
import { api, must } from "../module";
import { noticesOf, onBoth, openPouch, roll, setHp, stateOf } from "./support";

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));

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
      await table.settle();
      expect(table.network.writes, "opening it writes only the claim to serve").toHaveLength(1);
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
      await pouch.locator('[data-toggle="ledgerSize"]').click();
      await expect(pouch.locator(".fate-shards-entry").last(), "its oldest entry").toContainText("Session 1");
      await expect(pouch).toContainText("Held the bridge at Kraków");
      const reroll = ledger.find(({ effect }) => effect === "reroll");
      await expect(maren.card(reroll.message)).toContainText("The wind turns.");
      expect(await noticesOf(gm), "no record is reported as unreadable").toEqual([]);

      // A lock still holds, a ward still waits, an armed effect still fires, and an archived use can be undone.
      expect(await api(maren, "use", "@Maren", "step")).toMatchObject({ reason: "locked" });
      await setHp(maren, "Maren", 5);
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
