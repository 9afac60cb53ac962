/** What a new die does to the roll that it goes into. */
import { expect, test } from "../../harness";
import { cardFor } from "../../module";
import * as ui from "../support";
import { cardIn, click, expectHand, expectPoints, hand, play, roll, total } from "../support";

test("a reroll keeps the d4, the modifier and the +2", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await maren.scriptDice(6, 3);
  const id = await maren.chat("/r 1d20 + 1d4 + 5");
  await click(table, cardFor(maren, id, "bonusAfter"));
  await play(table, gm, cardFor(maren, id, "reroll"), 15);
  await expect(total(gm, id)).toHaveText("25");
});

test("2d20kh showing 1 and 14 can be rerolled @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await maren.scriptDice(1, 14);
  const id = await maren.chat("/r 2d20kh");
  await play(table, gm, cardFor(maren, id, "reroll"), 9);
  await expect(total(gm, id)).toHaveText("9");
  await expect(maren.card(id)).toContainText("Dropped:14");
});

test("a roll that is never posted pays nothing, and leaves the effects armed @long", async ({ openTable }) => {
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

test("a card works once, in the sidebar, a popout or a notification", async ({ openTable }) => {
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
