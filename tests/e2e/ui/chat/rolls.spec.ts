import { expect, GENERATIONS, test } from "../../harness";
import { cardFor, must, setHands, startEvening } from "../../module";
import * as ui from "../support";
import { button, cardIn, click, expectHand, expectPoints, foeRolls, hand, play, roll, total, undo } from "../support";

test("each effect on a roll is clicked and undone", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ generation: 14 });
  const shards = { minor: 1, major: 1, miraculous: 1 };
  const { gm, maren } = await ui.startSolo(table, { Maren: shards });
  const own = await roll(maren, "Attack", 8);
  const foes = await foeRolls(gm, "Attack", 8, "Maren");

  for (const { effect, id, twice, face, shows, says } of [
    { effect: "reroll", id: own, face: 3, shows: "8", says: "Maren: Reroll" },
    { effect: "rerollBest", id: own, face: 17, shows: "22", says: "Maren: Best of Two" },
    { effect: "rerollBest", id: foes, face: 2, shows: "7", says: "Maren: Worse of Two" },
    { effect: "shiftResult", id: own, twice: true, shows: "13", says: "one step up" },
    { effect: "shiftResult", id: foes, twice: true, shows: "13", says: "The shard leaves the game." },
    { effect: "bonusAfter", id: own, shows: "15", says: "Maren: Bonus +2" },
    { effect: "burnReroll", id: own, twice: true, face: 19, shows: "24", says: "Burn 1 point" },
    { effect: "burnEnemyReroll", id: foes, twice: true, face: 4, shows: "9", says: "Maren: Enemy Reroll" },
  ]) {
    await test.step(effect, async () => {
      const card = await ui.fromTray(table, maren, id, effect);
      if (twice) await click(table, card);
      await play(table, gm, card, face ?? 1);
      const note = maren.card(id).locator(".fate-shards-note");
      await expect(note).toContainText(says);
      await expect(total(maren, id)).toHaveText(shows);
      await expect(button(note, "Undo")).toHaveCount(0);
      await undo(table, gm, id);
      await expect(note).toHaveCount(0);
      await expect(total(maren, id)).toHaveText("13");
      await expectHand(maren, "Maren", shards);
      await expectPoints(maren, "Maren", { owned: 2, available: 2 });
    });
  }
});

test("B3: effects are armed, disarmed, paid when the die is thrown, and undone @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { moderate: 1 } });
  const [forMe, againstMe] = [0, 1].map((i) => cardIn(hand(maren), "rollTwice").nth(i));

  await test.step("arming is seen by all, and disarming is free", async () => {
    await ui.useFromHand(table, maren, "rollTwice");
    for (const seat of [gm, maren, tobrin]) {
      await expect(hand(seat)).toContainText("Roll Twice is ready for Maren's next roll.");
    }
    await expect(button(hand(tobrin), "Cancel")).toHaveCount(0);
    await click(table, button(hand(maren), "Cancel"));
    await expect(hand(maren)).not.toContainText("is ready");
    await expectHand(gm, "Maren", { moderate: 1 });
  });

  await test.step("rollTwice waits for the kind of roll that it was armed for", async () => {
    await ui.fromHand(table, maren, "rollTwice", { more: true });
    await hand(maren).getByLabel("Ready for").selectOption("attack");
    await table.settle();
    await click(table, forMe);
    await gm.scriptDice(16);
    await expect(total(gm, await roll(maren, "Skill", 5))).toHaveText("8");
    const id = await roll(maren, "Attack", 5);
    await expect(total(tobrin, id)).toHaveText("21");
    await expectHand(gm, "Maren", {});
    await undo(table, gm, id);
    await expect(total(tobrin, id)).toHaveText("10");
    await expectHand(gm, "Maren", { moderate: 1 });
    await ui.fromHand(table, maren, "rollTwice", { more: true });
    await expect(hand(maren).getByLabel("Ready for")).toHaveValue("any");
  });

  await test.step("the GM applies it to a foe's roll that names no target", async () => {
    await click(table, againstMe);
    const id = await foeRolls(gm, "Attack", 17);
    await expect(total(maren, id)).toHaveText("22");
    await play(table, gm, button(gm.card(id), "Apply Maren's Roll Twice"), 3);
    await expect(total(maren, id)).toHaveText("8");
    await expectHand(gm, "Maren", {});
  });

  await test.step("bonusBefore, armed from the sheet", async () => {
    const { panel, sheet } = await ui.openPanel(tobrin, "Tobrin");
    await click(table, cardIn(panel, "bonusBefore"));
    await expect(panel).toContainText("Bonus +4 is ready");
    await ui.close(table, sheet);
    const id = await roll(tobrin, "Attack", 5);
    await expect(total(gm, id)).toHaveText("14");
    await expectPoints(gm, "Tobrin", { available: 1 });
    await undo(table, gm, id);
    await expect(total(gm, id)).toHaveText("10");
    await expectPoints(gm, "Tobrin", { available: 2 });
  });
});

test("S19, B6: a story is told and retold, and any effect is used by hand @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 2 } });
  const id = await roll(maren, "Attack", 3);
  await must(maren, "use", "@Maren", "reroll", { message: id, narration: "The <b>sun</b> breaks through" });
  await expect(tobrin.card(id)).toContainText("The <b>sun</b> breaks through");
  await expect(button(tobrin.card(id), "Narrate")).toHaveCount(0);

  await click(table, button(maren.card(id), "Narrate"));
  await expect(maren.card(id).getByLabel("What happened?")).toBeFocused();
  await maren.card(id).getByLabel("What happened?").fill("A crow startles it");
  await maren.keyboard.press("Enter");
  await expect(tobrin.card(id).locator(".fate-shards-story")).toHaveText("A crow startles it");
  await expect(maren.card(id).getByLabel("What happened?")).toHaveCount(0);

  const byHand = await ui.fromHand(table, maren, "reroll", { more: true });
  await click(table, hand(maren).getByLabel("By hand"), byHand);
  await expect(tobrin.card()).toContainText(/Maren: Reroll\s+Minor\s+By hand/);
  await expect(tobrin.card().locator(".fate-shards-story")).toHaveCount(0);
  await ui.fromHand(table, maren, "reroll", { more: true });
  await expect(hand(maren).getByLabel("By hand")).not.toBeChecked();
  await expectHand(gm, "Maren", {});
  await undo(table, gm);
  await expect(tobrin.card()).toContainText("Undone");
  await expectHand(gm, "Maren", { minor: 1 });
});

test("a card shows its odds only where the DC and the die can be seen", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  const hidden = await foeRolls(gm, "Attack", 15, "Maren");
  await expect(cardFor(maren, hidden, "reroll")).toHaveText(/^\s*Reroll\s+Minor\s*$/);
  await gm.evaluate(() => game.settings.set("pf2e", "metagame_showBreakdowns", true));
  // 15 + 7 hits AC 16. Each of the faces 1 to 8 would miss, and 19 and 20 would be critical hits.
  const known = await foeRolls(gm, "Attack", 15, "Maren");
  await expect(cardFor(maren, known, "reroll")).toContainText(/better 40%\s+worse 10%/);
  await maren.targetToken("Foe 1");
  const secret = await roll(maren, "Attack", 5);
  await expect(cardFor(maren, secret, "reroll")).toHaveText(/^\s*Reroll\s+Minor\s*$/);
});

for (const generation of GENERATIONS) {
  test(`the context menu serves with trays off and on a closed roll, on v${generation} @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
    const choose = async (seat: typeof gm, id: string, label: string) => {
      await seat.card(id).locator(".message-sender").click({ button: "right" });
      await click(table, seat.locator("#context-menu").getByText(label, { exact: true }));
    };
    const old = await roll(maren, "Attack", 3);
    const id = await roll(maren, "Attack", 4);
    await expect(cardFor(maren, id, "reroll")).toBeVisible();
    await ui.configure(table, maren, { "Show cards under rolls": false });
    await expect(maren.locator(".fate-shards-tray")).toHaveCount(0);
    await expect(gm.card(id).locator(".fate-shards-tray")).toBeVisible();

    await gm.scriptDice(13);
    await choose(maren, id, "Reroll (Minor)");
    await expect(total(gm, id)).toHaveText("18");

    await test.step("a burn still takes its second click, on the card", async () => {
      const burned = await roll(maren, "Attack", 5);
      await choose(maren, burned, "Heroic Reroll (Burn 1 point)");
      await expect(cardFor(maren, burned, "burnReroll")).toContainText("Burn for good");
      await play(table, gm, cardFor(maren, burned, "burnReroll"), 11);
      await expect(total(gm, burned)).toHaveText("16");
      await expect(maren.locator(".fate-shards-tray")).toHaveCount(0);
    });

    await test.step("only the GM can act on a closed roll (B4)", async () => {
      await gm.evaluate(async () => {
        for (let i = 0; i < 10; i++) await new Roll("1d20").toMessage();
      });
      await setHands(gm, { Maren: { minor: 1 } });
      await expect(gm.card(old).locator(".fate-shards-tray")).toHaveCount(0);
      await maren.card(old).locator(".message-sender").click({ button: "right" });
      await expect(maren.locator("#context-menu li")).toHaveText(["Delete"]);
      await choose(gm, old, "Show All Cards");
      await play(table, gm, cardFor(gm, old, "reroll"), 10);
      await expect(total(maren, old)).toHaveText("15");
      await expectHand(gm, "Maren", {});
    });
  });
}
