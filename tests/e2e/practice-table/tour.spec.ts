/** The page at the bare URL, as a visitor meets it. */
import type { Page } from "@playwright/test";
import { expect, test } from "../harness";

const hint = (page: Page) => page.locator("#tour > p:visible");
const playerIn = (page: Page) => page.frameLocator('[title="Player 1"]');

async function dealAndSwing(page: Page) {
  await page.getByRole("button", { name: "Deal the shards" }).click();
  await expect(hint(page)).toContainText("Click the pouch");
  for (let shard = 0; shard < 3; shard++) await playerIn(page).getByLabel("Draw a shard").click();
  await page.getByRole("button", { name: "Swing at the foe" }).click();
  await expect(hint(page)).toContainText("Click Reroll");
}

const SCREENS = [
  { name: "a desktop", viewport: { width: 1440, height: 900 } },
  { name: "a tablet", viewport: { width: 1024, height: 768 } },
  { name: "a phone", viewport: { width: 375, height: 667 } },
];

for (const { name, viewport } of SCREENS) {
  test(`on ${name}, six clicks lead a visitor to a miss that becomes a hit @long`, async ({ openTable, page }) => {
    const table = await openTable({ system: "pf2e", newWorld: true });
    await page.setViewportSize(viewport);
    await page.goto(table.url);
    await dealAndSwing(page);
    const reroll = playerIn(page).locator('#chat button[data-effect="reroll"]');
    await expect(reroll).toBeInViewport({ ratio: 0.99 });
    await reroll.click();
    await expect(playerIn(page).locator(".fate-shards-banner")).toContainText("→ Hit");
    await expect(hint(page)).toContainText("The miss is a hit.");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);

    if (viewport.width < 1200) await page.getByRole("button", { name: "Gamemaster" }).click();
    await page.frameLocator('[title="Gamemaster"]').getByRole("button", { name: "Undo", exact: true }).last().click();
    await expect(hint(page)).toContainText("Click Reroll");
  });
}

test("the hints stay true after a bonus that is not enough, and after a reload @long", async ({ openTable, page }) => {
  const table = await openTable({ system: "pf2e" });
  await page.goto(table.url);
  await dealAndSwing(page);
  const player = playerIn(page);
  await player.locator('.fate-shards-tray [aria-expanded="false"]').click();
  await player.locator('#chat button[data-effect="bonusAfter"]').click();
  await expect(player.locator(".fate-shards-banner")).toContainText("11 → 13");
  await expect(hint(page)).toContainText("Click Reroll");

  await page.reload();
  await expect(hint(page)).toContainText("Click Reroll");
  await player.locator('#chat button[data-effect="reroll"]').click();
  await expect(hint(page)).toContainText("The miss is a hit.");
});

test("in Pathfinder 1e the tour turns shards on, and claims no hit that the card does not name @long", async ({
  openTable,
  page,
}) => {
  const table = await openTable({ system: "pf1", newWorld: true });
  await page.goto(table.url);
  await dealAndSwing(page);
  await playerIn(page).locator('#chat button[data-effect="reroll"]').click();
  await expect(hint(page)).toContainText("A better roll.");
});
