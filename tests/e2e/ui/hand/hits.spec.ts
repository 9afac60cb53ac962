/** A hit that has landed is reduced from the hand. */
import { expect, test } from "../../harness";
import { startCombat } from "../../module";
import * as ui from "../support";
import { cardIn, click, expectBody, expectHand, hand, prompt } from "../support";

test("half of a hit of 30 on 10 HP still leaves 0", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp": { value: 10, max: 10 } });
  await gm.selectToken("Foe 1");
  await gm.scriptDice(4);
  await gm.chat("/r 1d6 + 26");
  await ui.wound(gm, "Maren", 30);
  await expect(cardIn(prompt(maren), "halveDamage")).toContainText(/30 → 15\s+Not enough/);
  await click(table, cardIn(prompt(maren), "halveDamage"));
  await expectHand(gm, "Maren", {});
  await expectBody(gm, "Maren", { value: 0 });
  await expect(prompt(maren)).toContainText("Maren is down");
});

test("half of a hit of 12 on 20 HP and 5 temporary leaves 19 and none @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp.temp": 5 });
  await ui.wound(gm, "Maren", 12);
  await click(table, cardIn(hand(maren), "halveDamage"));
  await expectBody(gm, "Maren", { value: 19, temp: 0 });
});

test("of three unlinked tokens, only the one paid for is spared and locked", async ({ openTable }) => {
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
