/** A lock lasts until a new turn begins. */
import { expect, test } from "../../harness";
import { startCombat } from "../../module";
import * as ui from "../support";
import { hand, roll } from "../support";

test("stepping back a turn and forward again does not unlock", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  await gm.act("Next turn");
  await ui.useFromHand(table, maren, "step");
  await gm.act("Previous turn");
  await gm.act("Next turn");
  await expect(ui.tray(maren, await roll(maren, "Attack", 5)).locator("[data-effect=reroll]")).toHaveCount(0);
  await expect(hand(maren)).toContainText("No more shards until your next turn.");
  await expect(ui.trackerRow(gm, "Maren")).toContainText("Shard used");
});
