import AxeBuilder from "@axe-core/playwright";
import type { Locator } from "@playwright/test";
import { expect, type Seat, test } from "../harness";
import { cardFor, must, setHands, startCombat, startEvening } from "../module";
import { counter, openHud, piece, walk } from "./map/support";
import * as ui from "./support";
import { button, cardIn, click, hand, play, pouch, roll, total } from "./support";

const LONG_NAME = "Maren Oakenshield-Featherstonehaugh, Warden of the Nine Unpronounceable Marches";

/** Checks all of the module that is on a page: axe finds nothing, and nothing sticks out, and all is legible. */
async function inspect(seat: Seat, what: string) {
  const { violations, passes } = await new AxeBuilder({ page: seat }).include(".fate-shards").analyze();
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(faults, what).toEqual([]);
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  const wide = await seat
    .locator(".fate-shards:not(#fate-shards-hand > *), .fate-shards-surface")
    .evaluateAll((slots) =>
      slots.filter((slot) => slot.scrollWidth > slot.clientWidth + 1).map((slot) => slot.innerText),
    );
  expect.soft(wide, what).toEqual([]);
  expect.soft(await ui.smallText(seat), what).toEqual([]);
  // Naming a folder keeps a picture of each, to look through after a change of style.
  const { SCREENSHOTS_DIR } = process.env;
  if (SCREENSHOTS_DIR) await seat.screenshot({ path: `${SCREENSHOTS_DIR}/${what}.png` });
}

for (const [theme, generation] of [
  ["light", 13],
  ["dark", 14],
] as const) {
  test(`every surface is accessible and fits, ${theme}, with eight seats and a long name @long`, async ({
    openTable,
  }) => {
    test.slow();
    const table = await openTable({ generation, users: ["Player 5", "Player 6", "Player 7", "Player 8"] });
    const gm = await table.join("Gamemaster", { theme, cards: theme });
    const maren = await table.join("Player 1", { theme, cards: theme });
    for (const seat of [gm, maren]) {
      await seat.emulateMedia({ reducedMotion: "reduce" });
      await seat.setViewportSize({ width: 1400, height: 1000 });
    }
    await ui.updateActor(gm, "Maren", { name: LONG_NAME });

    await ui.openPouch(table, gm);
    for (const seat of await pouch(gm).getByRole("checkbox").all()) await seat.check();
    await must(gm, "setStock", { minor: 12, moderate: 8, major: 4 });
    await expect(pouch(gm).getByRole("alert").filter({ hasText: "short" })).toBeVisible();
    await click(table, button(pouch(gm), "Start session"), button(pouch(gm), "Click again to deal short"));
    await expect(maren.card().locator(".fate-shards-holder")).toHaveCount(9);
    await expect(await ui.openPouch(table, gm)).toContainText("The pouch is empty");
    await inspect(gm, `${theme} deal`);
    await ui.close(table, pouch(gm));

    await must(gm, "setStock", { minor: 24, moderate: 12, major: 8 });
    await setHands(gm, { Maren: { minor: 4, moderate: 3, major: 3, miraculous: 2 }, Tobrin: { miraculous: 1 } });
    await must(gm, "adjust", "@Tobrin", { mythicTier: 2 });
    await startCombat(table, gm, "Maren", "Foe 1", "Tobrin");
    await ui.setStatus(gm, "Maren", "prone");
    const rerolled = await roll(maren, "Attack", 4);
    await gm.scriptDice(15);
    await must(maren, "use", "@Maren", "reroll", { message: rerolled, narration: "The blade turns in her hand." });
    await must(gm, "use", "@Tobrin", "extraTurn");
    await must(gm, "unlock", "@Maren");
    await must(maren, "use", "@Maren", "bonusBefore");
    const attack = await ui.foeRolls(gm, "Attack", 14, "Maren");
    await click(table, button(maren.card(attack), "More"));
    const { sheet } = await ui.openPanel(maren, "Maren");
    await ui.fromHand(table, maren, "rollTwice", { more: true });
    await click(table, cardFor(maren, attack, "burnEnemyReroll"));
    await inspect(maren, `${theme} play`);
    await ui.close(table, sheet);

    await click(table, button(hand(maren), "Rules"));
    await inspect(maren, `${theme} rules`);
    await ui.close(table, maren.locator("#fate-shards-rules"));

    await gm.applyDamage(30);
    await expect(ui.prompt(maren)).toBeVisible();
    await inspect(maren, `${theme} fall`);

    await must(maren, "use", "@Maren", "cheatDeath");
    const edited = await ui.openPanel(gm, "Maren");
    await click(table, button(edited.panel, "Edit"), button(edited.panel, "Draw one"));
    await inspect(gm, `${theme} injury`);
    await ui.close(table, edited.sheet);

    await click(table, button(await ui.openPouch(table, gm), "Reward everyone"));
    await inspect(gm, `${theme} reward`);
    await button(hand(maren), "Open the party").dispatchEvent("click");
    await maren.locator("#fate-shards-party .fate-shards").waitFor();
    await inspect(maren, `${theme} party window`);
    await click(table, button(pouch(gm), "End session"));
    for (const tab of ["Party", "Edit", "Ledger", "Manage"]) {
      await click(table, button(pouch(gm), tab));
      await inspect(gm, `${theme} ${tab}`);
    }
  });

  for (const system of ["pf2e", "pf1", "dnd5e"]) {
    test(`the panel is accessible and fits on the ${system} sheet, ${theme} @long`, async ({ openTable }) => {
      const table = await openTable({ system, generation: system === "pf1" ? 13 : generation });
      const gm = await table.join("Gamemaster", { theme, cards: theme });
      await gm.emulateMedia({ reducedMotion: "reduce" });
      await gm.setViewportSize({ width: 1400, height: 1200 });
      await setHands(gm, { Maren: { minor: 4, moderate: 3, major: 3, miraculous: 1 } });
      const { panel } = await ui.openPanel(gm, "Maren");
      await click(table, button(panel, "Edit"), button(panel, "Add an injury"));
      await inspect(gm, `${theme} ${system} sheet`);
    });
  }

  test(`the header button, its window and the self-check are accessible and fit, ${theme} @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ generation });
    const gm = await table.join("Gamemaster", { theme, cards: theme });
    await gm.emulateMedia({ reducedMotion: "reduce" });
    await ui.updateActor(gm, "Maren", { name: LONG_NAME });
    await gm.evaluate(() => {
      Hooks.on("renderGenericActorSheet", (_sheet, element) => element.querySelector(".sheet-header").remove());
    });
    const { sheet } = await ui.openPanel(gm, "Maren");
    await inspect(gm, `${theme} header button`);
    await click(table, button(sheet.locator(".window-header"), "Fate"));
    await inspect(gm, `${theme} panel window`);
    await ui.close(table, gm.locator(".fate-shards-window"));
    await ui.close(table, sheet);

    for (const name of ["Game settings", "Self-check", "Run the self-check"])
      await gm.getByRole("button", { name }).click();
    await expect(gm.getByRole("textbox", { name: "Report" })).toBeInViewport({ ratio: 1, timeout: 30_000 });
    await inspect(gm, `${theme} self-check`);
  });
}

test("a token's HUD and the count of a move are accessible, by finger and by keyboard @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const hands = { Maren: { minor: 1, moderate: 1, major: 1 }, gm: { minor: 1, moderate: 1 } };
  const { gm, maren } = await ui.startSolo(table, hands, { tablet: true, theme: "light" });
  await maren.selectToken("Maren");
  await piece(maren, "Maren").tap();
  const stride = cardIn(maren.locator("#token-hud"), "stride").first();
  await expect(stride).toBeInViewport({ ratio: 0.99 });
  await inspect(maren, "token-hud");
  await stride.press("Enter");
  await expect(counter(maren)).toHaveText("0 of 30 ft");
  await walk(table, maren, "Maren", "ArrowUp");
  await expect(maren.locator(".fate-shards-live")).toHaveText("5 of 30 ft");
  await inspect(maren, "move");
  await openHud(table, maren, "Maren");
  expect(await ui.smallTargets(maren)).toEqual([]);

  await click(table, button(await openHud(table, gm, "Foe 1"), "Fate"));
  await inspect(gm, "token-hud-gm");
});

test("a player needs only the keyboard, and hears what happened", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 1, moderate: 1 } });
  const press = async (key: string) => {
    await maren.keyboard.press(key);
    await table.settle();
  };
  const tabTo = async (target: Locator, key = "Tab") => {
    for (let i = 0; i < 30 && !(await target.evaluate((node) => node.matches(":focus"))); i++) {
      await maren.keyboard.press(key);
    }
    await expect(target).toBeFocused();
  };

  await press("Shift+H");
  await expect(ui.gem(maren, "minor")).toBeFocused();
  await expect(cardIn(hand(maren), "step")).toBeVisible();
  await press("Shift+H");
  await expect(hand(maren).locator("[data-effect], :focus")).toHaveCount(0);
  await press("Shift+H");
  await press("Escape");
  await expect(ui.gem(maren, "minor")).toHaveAttribute("aria-expanded", "false");
  await tabTo(ui.gem(maren, "moderate"));
  await press("Enter");
  await tabTo(cardIn(hand(maren), "rollTwice").first());
  await press("Space");
  await expect(tobrin.locator(".fate-shards-live")).toHaveText("Maren has Roll Twice ready");
  await tabTo(button(hand(maren), "Cancel"));
  await press("Enter");
  await expect(hand(maren)).not.toContainText("is ready");

  await maren.scriptDice(3);
  const id = await maren.chat("/r 1d20");
  await maren.locator("#chat-message").blur();
  await press("Shift+K");
  await expect(cardFor(maren, id, "reroll")).toBeFocused();
  await expect(cardFor(maren, id, "reroll")).toHaveCSS("outline-style", "solid");
  await tabTo(button(maren.card(id), "More"));
  await press("Enter");
  await tabTo(cardFor(maren, id, "burnReroll"), "Shift+Tab");
  await press("Enter");
  await expect(cardFor(maren, id, "burnReroll")).toBeFocused();
  await expect(maren.card(id).getByRole("alert")).toHaveText("Burn for good? Click again.");
  await gm.scriptDice(17);
  await press("Enter");
  await expect(total(gm, id)).toHaveText("17");
  await expect(tobrin.locator(".fate-shards-live")).toHaveText(/Maren: Heroic Reroll .*17/);
  // The card is rebuilt around the focus, which must not fall back to the top of the page.
  await expect(maren.card(id).locator(":focus")).toHaveCSS("outline-style", "solid");
});

test("neither a held key nor a double click counts as the second click, and Escape takes the first back @long", async ({
  openTable,
}) => {
  const table = await openTable({ generation: 14 });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  const card = await ui.folded(table, maren, await roll(maren, "Attack", 3), "burnReroll");
  await card.focus();
  for (let repeat = 0; repeat < 3; repeat++) await maren.keyboard.down("Enter");
  await table.settle();
  await expect(card).toContainText("Burn for good");
  await maren.keyboard.up("Enter");
  await maren.keyboard.press("Escape");
  await expect(card).not.toContainText("Burn for good");
  await card.dblclick();
  await table.settle();
  await expect(card).toContainText("Burn for good");
  await ui.expectPoints(gm, "Maren", { owned: 2 });
});

test("a card answers within its click, and stays put for a second one @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  const id = await roll(maren, "Attack", 3);
  await ui.folded(table, maren, id, "burnReroll");
  const clickAndRead = (effect: string) =>
    maren.card(id).evaluate((message, effect) => {
      const card = () => message.querySelector(`[data-effect="${effect}"]`);
      const place = () => JSON.stringify(card().getBoundingClientRect());
      const before = place();
      card().click();
      return { busy: card().ariaBusy, asks: /Click again/.test(card().textContent), moved: place() !== before };
    }, effect);
  expect(await clickAndRead("burnReroll")).toEqual({ busy: null, asks: true, moved: false });
  expect(await clickAndRead("reroll")).toEqual({ busy: "true", asks: false, moved: false });
});

test("the pouch appears and shards shatter unless motion is reduced, and only the new die is thrown @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1", { dsn: "on" });
  await gm.emulateMedia({ reducedMotion: "reduce" });
  for (const seat of [gm, maren]) {
    await seat.evaluate(() => {
      globalThis.played = new Set();
      addEventListener("animationstart", ({ animationName }) => played.add(animationName));
    });
  }
  const playedOn = (seat: Seat) => seat.evaluate(() => [...played]);

  await must(gm, "startSession");
  await expect.poll(() => playedOn(maren)).toContain("fate-shards-appear");
  await setHands(gm, { Maren: { minor: 1 } });
  const id = await roll(maren, "Attack", 3);
  await play(table, gm, cardFor(maren, id, "reroll"), 16);
  await expect.poll(() => playedOn(maren)).toContain("fate-shards-shatter");
  await expect(total(gm, id)).toHaveText("21");
  expect(await playedOn(gm)).toEqual([]);
  expect(await maren.diceShown()).toMatchObject([{ formula: "1d20", total: 16 }]);
});
