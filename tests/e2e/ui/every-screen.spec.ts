/** One evening through every screen, with the module's own controls worked by keyboard. */
import type { Locator } from "@playwright/test";
import { expect, test } from "../harness";
import { cardFor, setHands, startCombat } from "../module";
import { banners, drawPanel } from "./draw/support";
import { counter, hud, openHud, walk } from "./map/support";
import * as ui from "./support";
import { button, cardIn } from "./support";

/** Reaches a control with the Tab key alone. */
async function tabTo(control: Locator) {
  await control.waitFor();
  const nextKey = () =>
    control.evaluate((node) => {
      if (node === document.activeElement) return null;
      const isAhead = document.activeElement.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
      return isAhead ? "Tab" : "Shift+Tab";
    });
  for (let presses = 0; presses < 150; presses++) {
    const key = await nextKey();
    if (!key) return;
    await control.page().keyboard.press(key);
  }
  throw new Error("The Tab key does not reach this control.");
}

test("an evening goes through every screen by keyboard @long", async ({ openTable }) => {
  test.setTimeout(300_000);
  const table = await openTable({ system: "pf1" });
  const look = { theme: "dark", cards: "dark" } as const;
  const gm = await table.join("Gamemaster", look);
  const maren = await table.join("Player 1", look);

  async function press(...controls: Locator[]) {
    for (const control of controls) {
      await tabTo(control);
      await control.page().keyboard.press("Enter");
      await table.settle();
    }
  }

  async function write(field: Locator, text: string) {
    await tabTo(field);
    await field.page().keyboard.type(text);
  }

  async function nextRound() {
    await gm.act("Next turn");
    await gm.act("Next turn");
  }

  async function openPouch() {
    if (!(await ui.pouch(gm).count())) await press(button(ui.hand(gm), /^Open the/));
  }

  await test.step("the session starts with a draw", async () => {
    await openPouch();
    await press(button(ui.pouch(gm), "Start session"));
    await press(maren.getByLabel("Draw a shard"));
    await press(button(drawPanel(maren), "Draw all"));
    if (await drawPanel(maren).count()) await press(button(drawPanel(maren), "Into my hand"));
    await expect(ui.hand(gm)).not.toContainText("Drawing");
    await press(button(ui.hand(maren), "Got it"));
  });

  await setHands(gm, { Maren: { minor: 3, moderate: 1, major: 1 }, gm: { minor: 2, moderate: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1");

  await test.step("a miss becomes a hit, with its story", async () => {
    await maren.targetToken("Foe 1");
    const attack = await ui.roll(maren, "Attack", 4);
    await gm.scriptDice(16);
    await press(cardFor(maren, attack, "reroll"));
    await write(banners(maren).getByRole("textbox"), "The blade turns in her hand.");
    await press(banners(maren).locator('[data-action="tell"]'));
    await expect(gm.card(attack)).toContainText("The blade turns in her hand.");
  });

  await test.step("the hand opens", async () => {
    await nextRound();
    await press(ui.gem(maren, "minor"));
    await expect(cardIn(ui.hand(maren), "step")).toBeEnabled();
    await press(ui.gem(maren, "points"));
    await expect(cardIn(ui.hand(maren), "cheatDeath")).toBeVisible();
    await press(button(ui.hand(maren), "Rules"));
    await ui.close(table, maren.locator(".application:has(.fate-shards-rules)"));
    if ((await ui.gem(maren, "points").getAttribute("aria-expanded")) === "true") await press(ui.gem(maren, "points"));
  });

  await test.step("a foe misses, and is marked a villain", async () => {
    await gm.act("Next turn");
    const miss = await ui.foeRolls(gm, "Attack", 3, "Maren");
    await expect(cardFor(gm, miss, "reroll")).toHaveCount(0);
    await openHud(table, gm, "Foe 1");
    await press(button(hud(gm), "Villain"));
    await expect(button(ui.trackerRow(gm, "Foe 1"), "Villain")).toHaveAttribute("aria-pressed", "true");
    await gm.keyboard.press("Escape");
  });

  await test.step("damage is halved", async () => {
    const damage = await ui.foeRolls(gm, "Damage", 4, "Maren");
    await press(cardFor(maren, damage, "halveDamage"));
    await press(gm.card(damage).getByRole("button", { name: /^Deal/ }));
    await ui.expectHand(gm, "Maren", { minor: 1, moderate: 1, major: 1 });
  });

  await test.step("a Stride takes her out of range", async () => {
    await nextRound();
    const attack = await ui.foeRolls(gm, "Attack", 15, "Maren");
    if (!(await cardFor(maren, attack, "stride").count()))
      await press(ui.tray(maren, attack).locator('[aria-expanded="false"]'));
    await press(cardFor(maren, attack, "stride"));
    await walk(table, maren, "Maren", "ArrowLeft", "ArrowLeft", "ArrowLeft");
    await expect(counter(maren)).toContainText("15");
    await press(button(gm.card(attack), "Out of range"));
    await expect(maren.card(attack)).toContainText("Maren is out of range");
    await expect(maren.card(attack).getByText("out of range")).toHaveCount(1);
    await expect(maren.card(attack)).not.toContainText("tries to");
  });

  await test.step("a reward is drawn", async () => {
    await nextRound();
    await openPouch();
    await press(button(ui.pouch(gm).getByRole("group", { name: "Maren" }), "Reward"));
    await write(ui.pouch(gm).getByLabel("What for?"), "A fine speech");
    await press(button(ui.hand(maren), "Open the party"));
    await expect(maren.locator("#fate-shards-party")).toContainText("In the pouch");
    await ui.close(table, maren.locator("#fate-shards-party"));
    await press(button(ui.pouch(gm), "A blind draw"), maren.getByLabel("Draw a shard"));
    await expect(maren.card()).toContainText(/A fine speech\s+Maren\s+1 M/);
    if (await drawPanel(maren).count()) await press(button(drawPanel(maren), "Into my hand"));
  });

  await test.step("a great deed takes the stage", async () => {
    await write(ui.pouch(gm).getByLabel("The great deed"), "Held the bridge at Harrow Ford");
    await press(button(ui.pouch(gm), "Add a Miraculous shard"));
    await expect(maren.card()).toContainText("Held the bridge at Harrow Ford");
  });

  await test.step("she falls, and is rescued", async () => {
    if (await ui.pouch(gm).count()) await ui.close(table, ui.pouch(gm));
    await ui.wound(gm, "Maren", 44);
    const card = cardIn(ui.prompt(maren), "cheatDeath");
    await press(card, card);
    await expect(ui.prompt(maren)).toHaveCount(0);
  });

  await test.step("the GM takes the rescue back, and she buys it again", async () => {
    await openPouch();
    await press(button(ui.pouch(gm), "Ledger"));
    await press(ui.pouch(gm).locator(".fate-shards-entry").getByRole("button", { name: /^Undo/ }).first());
    const card = cardIn(ui.prompt(maren), "cheatDeath");
    await press(card, card);
    await expect(ui.prompt(maren)).toHaveCount(0);
  });

  await test.step("the session ends with its recap", async () => {
    await openPouch();
    await press(button(ui.pouch(gm), "Party"), button(ui.pouch(gm), "End session"));
    await expect(maren.card()).toContainText("Held the bridge at Harrow Ford");
    await expect(maren.locator(".fate-shards-ceremony")).toHaveCount(0);
    await press(maren.card().locator("summary"));
    await expect(maren.card().getByRole("row", { name: /^Maren/ })).toBeInViewport();
  });
});
