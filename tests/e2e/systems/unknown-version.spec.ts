import { expect, test } from "../harness";
import { cardFor } from "../module";
import { sitDown } from "./support";

test("an unknown major version tells the GM once, and shows players no odds and no die of a foe @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e", generation: 14, systemVersion: "7.0.0" });
  const { gm, player, use, roll } = await sitDown(table, { minor: 2 });
  await gm.evaluate(() => game.settings.set("dnd5e", "attackRollVisibility", "all"));
  await player.targetToken("Foe 1");
  const own = await roll(player, "Attack", 4);
  await expect(cardFor(player, own, "reroll")).toBeVisible();
  await expect(player.card(own)).not.toContainText("%");

  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const foes = await roll(gm, "Attack", 17);
  await gm.scriptDice(13);
  await use("reroll", { message: foes });
  await expect(gm.card(foes).locator(".fate-shards").first()).toContainText(/17.*13/s);
  await expect(player.card(foes).locator(".fate-shards").first()).not.toContainText(/17|13/);

  const warnings = (seat) =>
    seat.locator("#chat .chat-message", { hasText: "has not been checked against D&D 5e 7.0.0" });
  await table.leave(gm);
  const again = await table.join("Gamemaster");
  await table.settle();
  await expect(warnings(again)).toHaveCount(1);
  await expect(warnings(player)).toHaveCount(0);
});
