import { expect, test } from "../harness";
import { api, cardFor, must, startCombat, startEvening } from "../module";
import * as ui from "./support";
import { cardIn, click, expectBody, expectHand, expectPoints, hand, play, prompt, roll, total } from "./support";

test("case 3: a roll that is never posted pays nothing, and leaves the effects armed @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1 } });
  await ui.useFromHand(table, maren, "rollTwice");
  await ui.useFromHand(table, maren, "bonusBefore");
  await maren.evaluate(async () => {
    Hooks.once("preCreateChatMessage", () => false);
    await new Roll("1d20 + 5").toMessage({ speaker: ChatMessage.getSpeaker() });
  });
  await table.settle();
  await expect(hand(maren)).toContainText(/Roll Twice is ready[^]*Bonus \+4 is ready/);
  await expectHand(gm, "Maren", { moderate: 1 });
  await expectPoints(gm, "Maren", { available: 2 });
  await gm.scriptDice(14);
  await expect(total(gm, await roll(maren, "Attack", 3))).toHaveText("23");
});

test("case 15: a reroll keeps the d4, the modifier and the +2", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await maren.scriptDice(6, 3);
  const id = await maren.chat("/r 1d20 + 1d4 + 5");
  await click(table, cardFor(maren, id, "bonusAfter"));
  await play(table, gm, cardFor(maren, id, "reroll"), 15);
  await expect(total(gm, id)).toHaveText("25");
});

test("case 16: 2d20kh showing 1 and 14 can be rerolled @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await maren.scriptDice(1, 14);
  const id = await maren.chat("/r 2d20kh");
  await play(table, gm, cardFor(maren, id, "reroll"), 9);
  await expect(total(gm, id)).toHaveText("9");
  await expect(maren.card(id)).toContainText("Dropped:14");
});

test("case 17: half of a hit of 30 on 10 HP still leaves 0", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp": { value: 10, max: 10 } });
  await gm.selectToken("Foe 1");
  await gm.scriptDice(4);
  await gm.chat("/r 1d6 + 26");
  await ui.wound(gm, "Maren", 30);
  await expect(await ui.fromHand(table, maren, "halveDamage")).toContainText("30 → 15");
  await click(table, cardIn(hand(maren), "halveDamage"));
  await expectHand(gm, "Maren", {});
  await expectBody(gm, "Maren", { value: 0 });
  await expect(prompt(maren)).toContainText("Maren is down");
});

test("case 18: half of a hit of 12 on 20 HP and 5 temporary leaves 19 and none @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp.temp": 5 });
  await ui.wound(gm, "Maren", 12);
  await click(table, cardIn(hand(maren), "halveDamage"));
  await expectBody(gm, "Maren", { value: 19, temp: 0 });
});

test("case 19: whoever drops or dies is offered the way out, wherever their hand is @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { major: 1 } });
  await ui.wound(gm, "Maren", 20);
  await expect(cardIn(prompt(maren), "wardDeath")).toBeInViewport();
  await ui.wound(gm, "Tobrin", 40);
  await ui.setStatus(gm, "Tobrin", "dead");
  await expect(cardIn(prompt(tobrin), "cheatDeath")).toBeInViewport();
  await expect(prompt(tobrin)).toContainText("no help against Constitution damage or death effects");
});

test("case 20: stepping back a turn and forward again does not unlock", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  await gm.act("Next turn");
  await ui.useFromHand(table, maren, "step");
  await gm.act("Previous turn");
  await gm.act("Next turn");
  await expect(ui.tray(maren, await roll(maren, "Attack", 5)).locator("[data-effect=reroll]")).toHaveCount(0);
  await expect(hand(maren)).toContainText("No more shards until your next turn.");
  await expect(ui.trackerRow(gm, "Maren")).toContainText("Shard used");
});

test("case 21: of three unlinked tokens, only the one paid for is spared and locked", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm } = await ui.startSolo(table, { gm: { minor: 2 } });
  const names = ["Foe 1", "Twin A", "Twin B"];
  await gm.evaluate(async (names) => {
    const { _id, ...token } = canvas.scene.tokens.getName("Foe 1").toObject();
    await canvas.scene.createEmbeddedDocuments(
      "Token",
      names.map((name) => ({ ...token, name })),
    );
  }, names.slice(1));
  await startCombat(table, gm, ...names);
  await ui.target(gm, ...names);
  await gm.applyDamage(10);
  await gm.selectToken("Twin A");
  await table.settle();
  await click(table, cardIn(hand(gm), "halveDamage"));
  for (const [i, name] of names.entries()) {
    await expectBody(gm, name, { value: i === 1 ? 25 : 20 });
    await expect(ui.trackerRow(gm, name).locator(".fate-shards-badge")).toHaveText(i === 1 ? ["Shard used"] : []);
  }
});

test("case 22: with two sheets open, the second character pays @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  for (const name of ["Maren", "Tobrin"]) await ui.wound(gm, name, 5);
  const first = await ui.openPanel(gm, "Maren");
  await gm.evaluate(() => game.actors.getName("Tobrin").sheet.render({ force: true }).then(Boolean));
  const second = gm.locator('.sheet[id*="Tobrin"]');
  await click(table, cardIn(second, "recoverHp"));
  await expect(second).toContainText("1 of 2 hero points");
  await expect(first.panel).toContainText("2 of 2 hero points");
  await expectBody(gm, "Tobrin", { value: 16 });
  await expectBody(gm, "Maren", { value: 15 });
});

test("case 23: a card works once, in the sidebar, a popout or a notification", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 6 } }, { floating: true });
  await maren.setViewportSize({ width: 1800, height: 1000 });
  await click(table, maren.getByLabel("Pop out the chat log"));
  for (const [i, place] of ["#chat", ".sidebar-popout", "#chat-notifications"].entries()) {
    await maren.scriptDice(3);
    const id = await maren.chat("/r 1d20");
    const copies = `.chat-message[data-message-id="${id}"]`;
    await expect(cardIn(maren.locator(copies), "reroll")).toHaveCount(3);
    await gm.scriptDice(12);
    await cardIn(maren.locator(`${place} ${copies}`), "reroll").dblclick();
    await expect(maren.locator(`${copies} .dice-total`)).toHaveText(["12", "12", "12"]);
    await table.settle();
    await expect(cardIn(maren.locator(copies), "reroll")).toHaveCount(0);
    await expectHand(gm, "Maren", { minor: 5 - i });
  }
  await expectPoints(gm, "Maren", { available: 2 });
  expect(await maren.notices()).toEqual([]);
});

test("case 24: a mythic character gains no point, and no message claims one @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  await must(gm, "adjust", "@Maren", { mythicTier: 1 });
  await ui.updateActor(maren, "Maren", { "system.details.level": 8 });
  const grid = await ui.openPouch(table, gm, "Party");
  await grid.getByLabel("Maren: Points owned").fill("1");
  await click(table, ui.button(grid, "Save changes"));
  await expect(grid).toContainText("A mythic character has no hero points.");
  expect(await api(gm, "heroPoints", "@Maren")).toMatchObject({ owned: 0, mythic: { tier: 1 } });
  await expect(maren.locator("#chat")).not.toContainText("milestone");
});
