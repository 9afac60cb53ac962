/** Each sheet's panel acts for its own character. */
import { expect, test } from "../../harness";
import * as ui from "../support";
import { cardIn, click, expectBody } from "../support";

test("with two sheets open, the second character pays @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  for (const name of ["Maren", "Tobrin"]) await ui.wound(gm, name, 5);
  const first = await ui.openPanel(gm, "Maren");
  await gm.evaluate(() => game.actors.getName("Tobrin").sheet.render({ force: true }).then(Boolean));
  const second = gm.locator('.sheet[id*="Tobrin"]');
  await click(table, cardIn(second, "recoverHp"));
  await expect(second).toContainText("1 of 2 hero points");
  await expect(first.panel).toContainText("2 of 2 hero points");
  await expectBody(gm, "Tobrin", { value: 16 });
  await expectBody(gm, "Maren", { value: 15 });
});
