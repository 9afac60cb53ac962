/** The panel of a fall. */
import { expect, test } from "../../harness";
import { startEvening } from "../../module";
import * as ui from "../support";
import { cardIn, prompt } from "../support";

test("whoever drops or dies is offered the way out, wherever their hand is @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { major: 1 } });
  await ui.wound(gm, "Maren", 20);
  await expect(cardIn(prompt(maren), "wardDeath")).toBeInViewport();
  await ui.wound(gm, "Tobrin", 40);
  await ui.setStatus(gm, "Tobrin", "dead");
  await expect(cardIn(prompt(tobrin), "cheatDeath")).toBeInViewport();
  await expect(prompt(tobrin)).toContainText("no help against Constitution damage or death effects");
});
