/** The grid of everyone's hands and points. */
import { expect, test } from "../../harness";
import { api, must } from "../../module";
import * as ui from "../support";
import { click } from "../support";

test("a mythic character gains no point, and no message claims one @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  await must(gm, "adjust", "@Maren", { mythicTier: 1 });
  await ui.updateActor(maren, "Maren", { "system.details.level": 8 });
  const grid = await ui.openPouch(table, gm, "Edit");
  await grid.getByLabel("Maren: Points owned").fill("1");
  await click(table, ui.button(grid, "Save changes"));
  await expect(grid).toContainText("A mythic character has no hero points.");
  expect(await api(gm, "heroPoints", "@Maren")).toMatchObject({ owned: 0, mythic: { tier: 1 } });
  await expect(maren.locator("#chat")).not.toContainText("milestone");
});
