/** The module's surfaces among core's: its faded left column, its keys, its window headers and its detached windows. */
import type { Locator } from "@playwright/test";
import { expect, test } from "../harness";
import { api } from "../module";
import { button, click, expectHand, hand, openPanel, openPouch, startSolo } from "./support";

/** How opaque an element is, with the fading of everything around it. */
const opacityOf = (element: Locator) =>
  element.evaluate((node) => {
    let opacity = 1;
    for (let at: Element | null = node; at; at = at.parentElement) opacity *= Number(getComputedStyle(at).opacity);
    return opacity;
  });

/** Whether nothing cuts an element off or lies over its middle. */
const isUncovered = (element: Locator) =>
  element.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("the hand is opaque and wide, and leaves core's controls and players in reach", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2, major: 1 }, gm: { minor: 3, moderate: 2 } });
  for (const seat of [gm, maren]) {
    // The smallest screen that Foundry supports, and a common one.
    for (const size of [
      { width: 1024, height: 768 },
      { width: 1920, height: 1080 },
    ]) {
      await seat.setViewportSize(size);
      await seat.mouse.move(600, 10);
      await expect(hand(seat)).toBeInViewport({ ratio: 1 });
      expect(await opacityOf(hand(seat))).toBe(1);
      expect((await hand(seat).boundingBox()).width).toBeGreaterThan(150);
      for (const control of await seat.locator("#scene-controls button, #players-active .player").all()) {
        await expect.poll(() => isUncovered(control), await control.evaluate((node) => node.outerHTML)).toBe(true);
      }
    }
  }
});

test("after a click on Start session, Space pauses the game and deals nothing @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await table.join("Player 1");
  await click(table, button(await openPouch(table, gm), "Start session"));
  const ledger = await api(gm, "ledger");
  expect(ledger).toMatchObject([{ type: "startSession" }]);
  for (const paused of [true, false]) {
    await gm.keyboard.press("Space");
    await table.settle();
    expect(await gm.evaluate(() => game.paused)).toBe(paused);
  }
  expect(await api(gm, "ledger")).toEqual(ledger);
});

test("the header button takes a click that slips a little, and does not drag its sheet @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { maren } = await startSolo(table, { Maren: { major: 1 } });
  await maren.evaluate(() => {
    Hooks.on("renderGenericActorSheet", (_sheet, element) => element.querySelector(".sheet-header").remove());
  });
  const sheet = await maren.openSheet("Maren");
  const [place, { x, y }] = [await sheet.boundingBox(), await button(sheet, "Fate").boundingBox()];
  await maren.mouse.move(x + 5, y + 5);
  await maren.mouse.down();
  await maren.mouse.move(x + 9, y + 8);
  await maren.mouse.up();
  await expect(maren.locator(".fate-shards-window")).toContainText("1 Major");
  expect(await sheet.boundingBox()).toEqual(place);
});

test("a sheet and the pouch work in v14's detached windows, and follow the game there @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  const sheet = await maren.detach((await openPanel(maren, "Maren")).sheet);
  const pouch = await gm.detach(await openPouch(table, gm, "Edit"));
  const panel = sheet.getByRole("group", { name: "House rules" });
  await expect(panel).toContainText("1 Minor");

  await pouch.getByLabel("Maren: Minor").fill("2");
  await click(table, button(pouch.locator("body"), "Save changes"));
  await expectHand(maren, "Maren", { minor: 2 });
  await expect(panel).toContainText("2 Minor");

  await click(table, panel.locator('button[data-effect="bonusBefore"]').first());
  await expect(panel).toContainText("is ready");
  await expect(panel.locator(":focus")).toHaveCount(0);
});
