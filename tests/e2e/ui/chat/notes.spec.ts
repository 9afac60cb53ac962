/** What chat says of a use. */
import { expect, test } from "../../harness";
import { cardFor, must } from "../../module";
import { APPLY } from "../../systems/pf2e-support";
import * as ui from "../support";
import { button, click, foeRolls } from "../support";

test("a use on a roll is one note under that roll, with the icon of its card", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  const id = await foeRolls(gm, "Damage", 6, "Maren");
  const icon = await cardFor(maren, id, "halveDamage").locator("i").getAttribute("class");
  await click(table, cardFor(maren, id, "halveDamage"));
  await expect(maren.card()).toHaveAttribute("data-message-id", id);
  const notes = maren.card(id).locator(".fate-shards-notes");
  await expect(notes.locator(".fate-shards-glyph i")).toHaveClass(icon);
  await expect(notes).toContainText(/Maren: Halve Damage[^]*5/);
  await expect(notes).not.toContainText(/half|halved/);
  await expect(button(maren.locator("#chat"), "Rules")).toHaveCount(0);

  await test.step("the damage lands, and neither its receipt nor the ledger tells it again", async () => {
    await gm.selectToken("Maren");
    await click(table, gm.card(id).locator(APPLY));
    await expect(maren.card()).toContainText("Maren takes 5 damage");
    for (const seat of [gm, maren]) await expect(seat.card().locator(".fate-shards")).toHaveCount(0);
    const lines = (await ui.openPouch(table, gm, "Ledger")).locator(".fate-shards-entry");
    await expect(lines.filter({ hasText: "Halve Damage" })).toHaveCount(1);
    await ui.close(table, ui.pouch(gm));
  });

  await test.step("a hit that has landed is offered under its roll, and not under its receipt too", async () => {
    const next = await foeRolls(gm, "Damage", 2, "Maren");
    await gm.selectToken("Maren");
    await click(table, gm.card(next).locator(APPLY));
    await expect(cardFor(maren, next, "halveDamage")).toContainText("6 → 3");
    await expect(maren.card().locator(".fate-shards")).toHaveCount(0);
  });
});

test("the page for broadcasts shows a halved hit as it was taken @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const stream = await table.join("Gamemaster", { view: "stream" });
  const { maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await maren.applyDamage(8);
  await must(maren, "use", "@Maren", "halveDamage");
  await expect(stream.locator("#chat .damage-taken .statements")).toContainText("4");
});

test("the page for broadcasts has the notes, and nothing to click, even as a GM", async ({ openTable }) => {
  const table = await openTable();
  const stream = await table.join("Gamemaster", { view: "stream" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  const message = await ui.roll(maren, "Attack", 3);
  const use = await must(maren, "use", "@Maren", "reroll", { message, narration: "The wind turns." });
  await must(maren, "use", "@Maren", "step");
  await expect(stream.card(message)).toContainText(/Maren: Reroll[^]*The wind turns/);
  await expect(stream.card()).toContainText("Maren: Step");
  await expect(stream.locator(".fate-shards button, .fate-shards-surface")).toHaveCount(0);
  await must(gm, "undo", use);
  await expect(stream.card(message)).not.toContainText("Reroll");
});
