import { expect, test } from "../../harness";
import { cardFor, must, startCombat } from "../../module";
import * as ui from "../support";
import { button, cardIn, click, expectBody, expectPoints, hand, play, roll, total, undo } from "../support";

test("H7, H8: a point recovers hit points or retries a save, of which the turn reminds", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  const { panel, sheet } = await ui.openPanel(maren, "Maren");
  const recover = cardIn(panel, "recoverHp");

  await expect(recover).toBeDisabled();
  await expect(recover).toHaveText(/^\s*Recover\s+Spend 1\s+Hit points are full already.\s*$/);
  await expect(recover).toHaveAccessibleDescription("Hit points are full already.");
  await ui.wound(gm, "Maren", 17);
  await expect(recover).toContainText("+14 HP");
  await click(table, recover);
  await expectBody(gm, "Maren", { value: 17 });
  await undo(table, gm);
  await expectBody(gm, "Maren", { value: 3 });
  await ui.close(table, sheet);

  await ui.setStatus(gm, "Maren", "blind");
  await ui.setStatus(gm, "Maren", "prone");
  await startCombat(table, gm, "Foe 1", "Maren");
  await expect(cardIn(hand(maren), "retrySave")).toHaveCount(0);
  await gm.act("Next turn");
  await expect(cardIn(hand(maren), "retrySave")).toHaveText([/Against Blind/, /Against Prone/]);
  await play(table, gm, cardIn(hand(maren), "retrySave").filter({ hasText: "Blind" }), 16);
  await expect(maren.locator("#chat .dice-total").last()).toHaveText("16");
  await click(table, button(gm.locator("#chat"), "Success"));
  await expectBody(gm, "Maren", { statuses: ["prone"] });
  await expect(maren.locator("#chat")).toContainText(/Maren shook off Blind/);
  await click(table, button(gm.locator("#chat .chat-message", { hasText: "Retry a Save" }), /^Undo/));
  await expectBody(gm, "Maren", { statuses: ["prone", "blind"] });
  await expectPoints(gm, "Maren", { available: 2 });
});

test("H1, H2: a milestone is announced once, and the GM awards and removes points @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table);
  const { panel, sheet } = await ui.openPanel(maren, "Maren");
  const cards = gm.locator("#chat .chat-message", { hasText: "milestone" });
  const level = async (value: number) => {
    await sheet.getByLabel("Level").fill(String(value));
    await sheet.getByLabel("Level").blur();
    await table.settle();
  };

  await expect(panel).toContainText("Next point at level 4.");
  await level(40);
  await expect(cards).toHaveCount(1);
  await level(3);
  await expect(cards).toHaveCount(0);
  await expect(panel).toContainText("2 of 2 hero points");
  await level(4);
  await expect(cards).toHaveText([/Maren has 3 hero points/]);
  await expect(panel).toContainText("3 of 3 hero points");
  await expect(button(panel, "Edit")).toHaveCount(0);

  const gms = (await ui.openPanel(gm, "Maren")).panel;
  await click(table, button(gms, "Edit"), button(gms, "Remove a point"), button(gms, "Remove a point"));
  await expect(panel).toContainText("1 of 1 hero point");
  await click(table, button(gms, "Award a point"));
  await expect(panel).toContainText("2 of 2 hero points");
});

test("M1 to M6: a character ascends, surges, rests, and burns the last of it @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  const { panel, sheet } = await ui.openPanel(gm, "Maren");
  await click(table, button(panel, "Edit"), button(panel, "Ascend"));
  await expect(hand(maren)).toContainText("5 of 5 mythic uses");
  await panel.getByLabel("Mythic tier").fill("4");
  await click(table, button(panel, "Set tier"));
  await expect(panel).toContainText("Mythic power, tier 4");

  const id = await roll(maren, "Attack", 8);
  await expect(cardFor(maren, id, "surge")).toContainText("+d8");
  await expect(cardFor(maren, id, "bonusAfter")).toHaveCount(0);
  await play(table, gm, cardFor(maren, id, "surge"), 7);
  await expect(total(maren, id)).toHaveText("20");
  await undo(table, gm, id);
  await expect(total(maren, id)).toHaveText("13");

  await ui.useFromHand(table, maren, "mythicPower");
  await expect(hand(maren)).toContainText("10 of 11 mythic uses");
  await undo(table, gm);
  await expect(hand(maren)).toContainText("11 of 11 mythic uses");
  await ui.useFromHand(table, maren, "mythicPower");
  await expect(panel).toContainText("10 of 11 mythic uses");
  await click(table, button(panel, "Night's rest"));
  await expect(hand(maren)).toContainText("11 of 11 mythic uses");

  await click(table, button(panel, "Take the power away"));
  await expect(hand(maren)).toContainText("2 of 2 hero points");
  await ui.close(table, sheet);

  const grid = await ui.openPouch(table, gm, "Edit");
  await grid.getByLabel("Maren: Mythic tier").fill("1");
  await grid.getByLabel("Maren: Mythic uses burned").fill("4");
  await click(table, button(grid, "Save changes"));
  const last = await ui.fromTray(table, maren, id, "burnReroll");
  await click(table, last);
  await expect(last).toContainText("you become mortal");
  await play(table, gm, last, 15);
  await expect(maren.card(id)).toContainText("Maren is mortal again");
  await expectPoints(gm, "Maren", { owned: 2, mythic: null });
});

test("a sheet with no known place for the panel gets a header button @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { maren } = await ui.startSolo(table, { Maren: { major: 1 } });
  await maren.evaluate(() => {
    // The hook of a sheet's own class fires before those of the classes that it extends.
    Hooks.on("renderGenericActorSheet", (_sheet, element) => element.querySelector(".sheet-header").remove());
  });
  const { panel, sheet } = await ui.openPanel(maren, "Maren");
  await expect(panel).toHaveCount(0);
  await click(table, button(sheet.locator(".window-header"), "Fate"));
  const window = maren.locator(".fate-shards-window");
  await expect(window).toContainText("1 Major");
  await click(table, cardIn(window, "bonusBefore"));
  await expect(window).toContainText("Bonus +4 is ready");
});

test("a slip on the panel is marked or undone, and typing outlasts a redrawn sheet @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  const { panel } = await ui.openPanel(gm, "Maren");
  await click(table, button(panel, "Edit"));

  await test.step("a spent point is handed back", async () => {
    await click(
      table,
      cardFor(maren, await roll(maren, "Attack", 3), "bonusAfter"),
      button(panel, "Hand back a point"),
    );
    await expectPoints(gm, "Maren", { owned: 2, available: 2 });
  });

  await test.step("an ascension is told in chat, a wrong tier is refused, and a fall is undone", async () => {
    await click(table, button(panel, "Ascend"));
    await expect(maren.card()).toContainText("Maren ascends");
    for (const typed of ["", "11", "1.5"]) {
      await panel.getByLabel("Mythic tier").fill(typed);
      await click(table, button(panel, "Set tier"));
      await expect(panel.getByLabel("Mythic tier")).toHaveAttribute("aria-invalid", "true");
      await expect(panel).toContainText("from 1 to 10");
    }
    await click(table, button(panel, "Take the power away"));
    await expect(panel.locator(".fate-shards-last-change")).toContainText("Maren falls from myth");
    await click(table, button(panel, "Undo"));
    await expectPoints(gm, "Maren", { mythic: { tier: 1 } });
  });

  await test.step("an injury is typed while its actor is updated", async () => {
    await click(table, button(panel, "Add an injury"), panel.getByLabel("Lasting injury"));
    await gm.keyboard.type("A split arm");
    for (let left = 0; left < 3; left++) await gm.keyboard.press("ArrowLeft");
    await ui.updateActor(maren, "Maren", { "system.attributes.hp.value": 7 });
    await table.settle();
    await expect(panel.getByLabel("Lasting injury")).toBeFocused();
    await gm.keyboard.type("shield ");
    await gm.keyboard.press("Enter");
    await expect(panel.locator(".fate-shards-injury b")).toHaveText("A split shield arm");
  });
});

test("a spent point shows on an open sheet without Foundry drawing the sheet again", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  await startCombat(table, gm, "Maren", "Foe 1");
  const { panel, sheet } = await ui.openPanel(maren, "Maren");
  const row = ui.trackerRow(maren, "Maren");
  const attack = await roll(maren, "Attack", 3);
  await table.settle();
  const field = await sheet.getByLabel("Level").elementHandle();

  await click(table, await ui.fromTray(table, maren, attack, "bonusAfter"));
  await expect(panel).toContainText("1 of 2");
  await expect(row.locator(".fate-shards-badge")).toHaveCount(1);
  await expect(panel.locator('[data-kind="lock"]')).toHaveCount(0);
  expect(await field.evaluate(({ isConnected }) => isConnected)).toBe(true);

  await must(gm, "adjust", "@Maren", { heroPoints: 0 });
  await expect(panel).toContainText("No hero points");
  await expect(panel.locator("[data-effect]")).toHaveCount(0);
});
