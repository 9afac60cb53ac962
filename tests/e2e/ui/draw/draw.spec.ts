import { expect, type Seat, test } from "../../harness";
import { api, cardFor, must } from "../../module";
import { stopClock } from "../../foundry/support";
import { button, click, hand, openPouch, pouch, roll, smallTargets } from "../support";
import { drawPanel, expectAccessible, sounds, touch } from "./support";

const row = (seat: Seat, name: string) => seat.card().locator(".fate-shards-holder", { hasText: name });
const places = (seat: Seat) => drawPanel(seat).locator(".fate-shards-place[data-tier]");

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
    await expect(row(seat, "Maren")).toHaveText(/Maren\s+Drawing…\s+On top of\s+1 Moderate\s*$/);
  await expect(row(gm, "Maren").locator("img")).toBeVisible();
  await expect(drawPanel(gm)).toHaveCount(0);

  await maren.getByLabel("Draw a shard").dblclick();
  await expect(places(maren)).toHaveText(Array(2).fill(/Moderate\s+Roll Twice\s*Stride\s*Negate Damage/));
  await expect(row(gm, "Maren")).toContainText(/Maren\s+2 Moderate\s+Drawing…/);
  await expect(row(maren, "The GM")).toHaveText(/The GM\s+Drawing…\s*$/);
  await click(table, places(maren).first());
  await expect(drawPanel(maren).getByRole("status")).toContainText(/Negate Damage\s+Take no damage/);
  await click(table, maren.getByLabel("Draw a shard"));
  await expect(hand(maren)).not.toContainText("Drawing");
  expect(await sounds(maren)).toEqual(["pouch", "moderate", "moderate", "moderate"]);
  expect(await art()).toBeGreaterThan(0);

  await click(table, button(drawPanel(maren), "Into my hand"));
  await expect(row(maren, "The GM")).toHaveText(/The GM\s+2 Moderate\s*$/);
  await expect(places(gm)).toHaveCount(2);
  await expect(drawPanel(maren)).toHaveCount(0);
  expect(table.network.writes).toHaveLength(writes);
});

test("a Miraculous shard has its fanfare and deed, and the card tells the GM's trade @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await gm.emulateMedia({ reducedMotion: "reduce" });
  await touch(gm);
  await must(gm, "addMiraculous", "<b>Held</b> the bridge");
  const maren = await table.join("Player 1");
  await gm.evaluate(() => game.settings.set("fate-shards", "draw", 1));
  // Maren draws the first shard in the pouch, and the GM the last.
  await gm.evaluate(() => {
    const first = [0, 0];
    CONFIG.Dice.randomUniform = () => first.shift() ?? 0.999;
  });
  await must(gm, "startSession");
  await table.settle();
  await expect(gm.card()).not.toContainText("Miraculous");

  await click(table, maren.getByLabel("Draw a shard"));
  await expect(places(gm).filter({ hasText: "Miraculous" })).toContainText("<b>Held</b> the bridge");
  await click(table, places(gm).first());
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

test("a draw ends by its button, by a roll, by waiting, by an undo or by a setting, and works by key and touch @long", async ({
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
  await button(drawPanel(maren), "Skip to my hand").tap();
  await expectRevealed();
  await expect(places(gm)).toHaveCount(2);

  await deal();
  await button(drawPanel(maren), "Draw all").tap();
  await expect(hand(maren)).not.toContainText("Drawing");
  const [strip, panel] = [await hand(maren).boundingBox(), await drawPanel(maren).boundingBox()];
  expect(strip.height, "the hand keeps to one row").toBeLessThanOrEqual(72);
  expect(strip.x + strip.width).toBeLessThanOrEqual(panel.x);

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
  await expect(places(gm)).toHaveCount(2);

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
  await expect(row(gm, "Maren")).toContainText("Drawing…");
  await expect(drawPanel(gm)).toHaveCount(0);
  await expect(places(maren)).toHaveCount(0);
});

test("a skip, a reload or an edit ends one hand's draw, and nobody else's @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const [maren, tobrin, isolde] = [
    await table.join("Player 1"),
    await table.join("Player 2"),
    await table.join("Player 3"),
  ];
  await must(gm, "setStock", { minor: 30, moderate: 0, major: 0 });
  await must(gm, "startSession");
  const drawing = (seat: Seat) =>
    seat.card().locator(".fate-shards-holder", { hasText: "Drawing…" }).locator(".fate-shards-who");

  await click(table, tobrin.getByLabel("Draw a shard"), button(drawPanel(maren), "Skip to my hand"));
  for (const seat of [gm, maren]) await expect(drawing(seat)).toHaveText(["Tobrin", "Isolde", "The GM"]);

  await click(table, tobrin.getByLabel("Draw a shard"), isolde.getByLabel("Draw a shard"));
  await maren.reload();
  await maren.evaluate(() => practiceTable.started);
  await expect(row(maren, "Tobrin")).toContainText(/2 Minor\s+Drawing…/);
  await expect(drawing(maren)).toHaveText(["Tobrin", "Isolde", "The GM"]);

  await openPouch(table, gm, "Party");
  await must(gm, "adjust", "@Tobrin", { shards: { minor: 1 } });
  for (const seat of [gm, maren]) await expect(drawing(seat)).toHaveText(["Isolde", "The GM"]);
  await expect(drawPanel(tobrin)).toHaveCount(0);
  await expect(isolde.getByLabel("Draw a shard")).toBeVisible();
});

test("an evening starts in two clicks, and leaves the GM nothing to clear away @long", async ({ openTable }) => {
  const table = await openTable();
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  for (const seat of [gm, maren]) await seat.clock.install();
  await click(table, button(await openPouch(table, gm), "Start session"));
  await expect(pouch(gm)).toHaveCount(0);
  await click(table, button(drawPanel(maren), "Draw all"));
  await expect(places(gm)).toHaveCount(2);
  for (const seat of [gm, maren]) {
    await seat.clock.runFor(9000);
    await expect(drawPanel(seat)).toHaveCount(0);
    await expect(hand(seat)).not.toContainText("Drawing");
  }
});

test("the pouch window tells nothing of a hand that is being drawn, and the hand keeps clear of the draw @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await must(gm, "setStock", { minor: 30, moderate: 0, major: 0 });
  await must(gm, "startSession");
  const window = await openPouch(table, gm, "Ledger");
  const dealt = window.locator(".fate-shards-holder", { hasText: "Maren" });
  await expect(dealt).toHaveText(/Maren\s+Drawing…\s*$/);
  await click(table, button(window, "Edit"));
  await expect(window.locator("tbody", { hasText: "Maren" })).toContainText("Drawing…");
  await expect(window.getByLabel("Maren: Minor")).toHaveValue("");
  await window.getByLabel("Tobrin: Minor").fill("1");
  await click(table, button(window, "Save changes"));
  expect(await api(gm, "hand", "@Tobrin")).toMatchObject({ minor: 1 });
  await expect(window.getByLabel("Maren: Minor")).toHaveValue("");

  await stopClock(maren);
  await button(drawPanel(maren), "Draw all").click();
  await maren.clock.runFor(500);
  await expect(hand(maren)).toContainText("3 Minor");
  for (const width of [1024, 1400, 1240]) {
    await maren.setViewportSize({ width, height: 800 });
    const [strip, draw] = [
      await hand(maren).boundingBox(),
      await maren.locator(".fate-shards-draw-table").boundingBox(),
    ];
    expect(strip.x + strip.width, `at ${width} px`).toBeLessThanOrEqual(draw.x);
  }

  await maren.clock.resume();
  await expect(window.getByLabel("Maren: Minor")).toHaveValue("3");
  await click(table, button(window, "Ledger"));
  await expect(dealt).toHaveText(/Maren\s+3 Minor\s*$/);
});

test("a reward in mid-draw waits its turn, and the page for broadcasts spoils neither @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  const stream = await table.join("Gamemaster", { view: "stream" });
  const deal = await must(gm, "startSession");
  const reward = await must(gm, "reward", ["@Maren"], { shards: 1 });
  const expectDrawn = async (message: string, isDrawn: boolean) => {
    for (const seat of [gm, maren, stream]) {
      const row = seat.card(message).locator('.fate-shards-drawn[data-holder^="Actor"]');
      await expect(row).toHaveText(isDrawn ? /^[^…]*(Minor|Moderate|Major)[^…]*$/ : /^\s*Drawing…\s*$/);
    }
  };
  await must(gm, "undo", await must(gm, "reward", ["@Maren"], { shards: 1 }));
  await table.settle();
  await expectDrawn(deal, false);
  await expect(drawPanel(maren)).toContainText("3 shards to draw");
  await click(table, button(drawPanel(maren), "Draw all"));
  await expectDrawn(deal, true);
  await expectDrawn(reward, false);
  await click(table, button(drawPanel(maren), "Into my hand"), maren.getByLabel("Draw a shard"));
  await expectDrawn(reward, true);
});
