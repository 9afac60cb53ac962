import { expect, test } from "../harness";
import { cardFor } from "../module";
import * as ui from "./support";
import { roll } from "./support";

test("table talk draws nothing", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await expect(cardFor(maren, await roll(maren, "Attack", 3), "reroll")).toBeVisible();
  // The hand and every tray localize something each time they are drawn.
  await maren.evaluate(() => {
    const { localize } = Handlebars.helpers;
    globalThis.localized = [];
    Handlebars.registerHelper("localize", (key, options) => (localized.push(key), localize(key, options)));
  });
  const drawn = () => maren.evaluate(() => localized.filter((key) => key.startsWith("fate-shards.")).length);
  await expect(maren.card(await gm.chat("The door creaks."))).toContainText("The door creaks.");
  await table.settle();
  expect(await drawn()).toBe(0);
  await roll(maren, "Attack", 4);
  await expect.poll(drawn).toBeGreaterThan(0);
});
