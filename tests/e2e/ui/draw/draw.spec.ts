import { expect, type Seat, test } from "../../harness";
import { api, cardFor, must } from "../../module";
import { button, click, hand, roll, smallTargets } from "../support";
import { drawPanel, expectAccessible, sounds } from "./support";

const row = (seat: Seat, name: string) => seat.card().locator(".fate-shards-holder", { hasText: name });
const places = (seat: Seat) => drawPanel(seat).locator("[data-tier]");

test("players pull their own shards, the GM last, and nothing tells them sooner", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await must(gm, "setStock", { minor: 0, moderate: 9, major: 0 });
  await must(gm, "adjust", "@Maren", { shards: { moderate: 1 } });
  const art = () =>
    maren.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => /assets\/draw\/|\.wav/.test(name)).length,
    );
  expect(await art()).toBe(0);
  await maren.locator("#chat-message").click();
  await must(gm, "startSession");
  await table.settle();
  const writes = table.network.writes.length;

  expect(await api(maren, "hand", "@Maren")).toMatchObject({ moderate: 4 });
  await expect(maren.locator("#chat-message")).toBeFocused();
  await expect(hand(maren)).toContainText("Drawing");
  for (const seat of [gm, maren])
    await expect(row(seat, "Maren")).toHaveText(/Saved\s+1 Moderate\s+Drew\s+Drawing…\s*$/);
  await expect(drawPanel(gm)).toContainText("Waiting for Maren.");
  await expect(gm.getByLabel("Draw a shard")).toHaveCount(0);

  await maren.getByLabel("Draw a shard").dblclick();
  await expect(places(maren)).toHaveText(Array(2).fill(/Moderate\s+Roll Twice\s*Stride\s*Negate Damage/));
  await expect(row(gm, "Maren")).toContainText(/Drew\s+2 Moderate\s+Drawing…/);
  await click(table, maren.getByLabel("Draw a shard"));
  await expect(hand(maren)).not.toContainText("Drawing");
  await expect(row(maren, "The GM")).toContainText(/Drew\s+Drawing…/);
  expect(await sounds(maren)).toEqual(["pouch", "moderate", "moderate", "moderate"]);
  expect(await art()).toBeGreaterThan(0);

  await click(table, button(drawPanel(gm), "Draw all"), button(drawPanel(maren), "Into my hand"));
  await expect(row(maren, "The GM")).toHaveText(/Drew\s+2 Moderate\s*$/);
  await expect(drawPanel(maren)).toHaveCount(0);
  expect(table.network.writes).toHaveLength(writes);
});

test("a Miraculous shard has its fanfare and deed, and the card tells the GM's trade @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await gm.emulateMedia({ reducedMotion: "reduce" });
  await must(gm, "addMiraculous", "<b>Held</b> the bridge");
  await gm.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0.999));
  await must(gm, "startSession", { seats: [] });
  await table.settle();
  await expect(gm.card()).not.toContainText("Miraculous");

  await click(table, button(drawPanel(gm), "Draw all"));
  await expect(places(gm).first()).toContainText(/Miraculous\s+<b>Held<\/b> the bridge/);
  expect((await sounds(gm)).at(-1)).toBe("miraculous");
  expect(
    await gm.evaluate(() => document.querySelector(".fate-shards-stage")?.getAnimations({ subtree: true }).length),
  ).toBe(0);
  await expectAccessible(gm);
  await click(table, button(drawPanel(gm), "Major"));
  await expect(row(gm, "The GM")).toContainText(/1 Miraculous[^]*Traded Miraculous for Major\./);
  await gm.reload();
  await gm.evaluate(() => practiceTable.started);
  await expect(row(gm, "The GM")).toContainText("Traded Miraculous for Major.");
});

test("a draw ends by Skip, by a roll, by waiting, by an undo or by a setting, and works by key and touch @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1", { theme: "light", tablet: true })];
  await must(gm, "setStock", { minor: 99 });
  async function deal() {
    await api(gm, "endSession");
    const id = await must(gm, "startSession");
    await table.settle();
    return id;
  }
  async function expectRevealed() {
    await expect(drawPanel(maren)).toHaveCount(0);
    await expect(row(maren, "Maren")).not.toContainText("Drawing");
    await expect(hand(maren)).not.toContainText("Drawing");
  }

  await deal();
  await maren.keyboard.press("Shift+J");
  await maren.keyboard.press("Enter");
  await expect(maren.locator(".fate-shards-live")).toContainText(/You draw a shard: \w+\. It buys .+, or .+\./);
  await expect(maren.getByLabel("Draw a shard")).toBeFocused();
  await maren.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await expectAccessible(maren);
  expect(await smallTargets(maren)).toEqual([]);
  await button(drawPanel(maren), "Skip").tap();
  await expectRevealed();
  await expect(gm.getByLabel("Draw a shard")).toBeVisible();

  await deal();
  const attack = await roll(maren, "Attack", 5);
  await expect(cardFor(maren, attack, "reroll")).toBeVisible();
  await expect(drawPanel(maren)).toHaveCount(0);

  await must(gm, "undo", await deal());
  await expectRevealed();
  await expect(drawPanel(gm)).toHaveCount(0);

  await maren.evaluate(() => game.settings.set("fate-shards", "showDraw", false));
  await deal();
  await expectRevealed();
  await expect(gm.getByLabel("Draw a shard")).toBeVisible();

  await maren.evaluate(() => game.settings.set("fate-shards", "showDraw", true));
  await maren.clock.install();
  await deal();
  await expect(drawPanel(maren)).toBeVisible();
  await maren.clock.fastForward(30_000);
  await expectRevealed();
});

test("a hidden GM's hand is not drawn on a player's screen, and nobody can draw for another @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const [gm, maren, tobrin] = [
    await table.join("Gamemaster"),
    await table.join("Player 1"),
    await table.join("Player 2"),
  ];
  await gm.evaluate(() => game.settings.set("fate-shards", "hideGmHand", true));
  const deal = await must(gm, "startSession");
  await table.settle();
  await expect(row(maren, "The GM")).toHaveCount(0);
  await tobrin.evaluate((deal) => {
    const holder = game.actors.getName("Maren").uuid;
    game.socket.emit("module.fate-shards", { kind: "drew", deal, holder, pulled: 3 });
  }, deal);
  await table.leave(tobrin);
  await expect(drawPanel(gm)).toContainText("Waiting for Maren.");
  await expect(places(maren)).toHaveCount(0);
});

test("the bare URL leads a visitor from a deal to a miss that becomes a hit @long", async ({ openTable, page }) => {
  const table = await openTable({ system: "pf2e" });
  await page.goto(table.url);
  const player = page.frameLocator('[title="Player 1"]');
  await page.getByRole("button", { name: "Deal the shards" }).click();
  for (let shard = 0; shard < 3; shard++) await player.getByLabel("Draw a shard").click();
  await page.getByRole("button", { name: "Swing at the foe" }).click();
  await player.locator('#chat button[data-effect="reroll"]').click();
  await expect(player.locator(".fate-shards-banner")).toContainText("→ Hit");
  await expect(page.getByText("Fate has turned.")).toBeVisible();
});
