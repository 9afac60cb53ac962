import { expect, type Table, test } from "../../harness";
import { api, must, startCombat } from "../../module";
import { button, click, foeRolls, fromTray, hand, startSolo, trackerRow, undo, useFromHand } from "../support";
import { counter, drag, shift, walk } from "./support";

/** How many writes something takes, from all clients together. */
async function writesOf(table: Table, act: () => Promise<unknown>) {
  await table.settle();
  table.network.clearLog();
  await act();
  return table.network.writes.length;
}

test("S37: a Stride is counted as the token moves, and a move costs no write unless one is running", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 1 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  expect(await writesOf(table, () => shift(table, maren, "Maren", 0, -1))).toBe(1);

  const attack = await foeRolls(gm, "Attack", 15, "Maren");
  await click(table, await fromTray(table, maren, attack, "stride"));
  await expect(counter(maren)).toHaveText("0 of 25 ft");
  await expect(gm.card(attack)).toContainText("Has not moved");

  await drag(table, maren, "Maren", -3);
  await expect(counter(maren)).toHaveText("15 of 25 ft");
  await expect(gm.card(attack)).toContainText("Moved 15 of 25 ft");
  await expect(maren.card(attack)).not.toContainText("Moved");
  await expect(trackerRow(gm, "Maren")).toContainText("Stride");
  expect(await writesOf(table, () => shift(table, gm, "Foe 2", 1))).toBe(1);

  await walk(table, maren, "Maren", "ArrowDown", "ArrowDown");
  await expect(counter(maren)).toHaveCount(0);
  await expect(trackerRow(gm, "Maren")).not.toContainText("Stride");
  expect(await writesOf(table, () => shift(table, maren, "Maren", 0, 1))).toBe(1);
  for (const seat of [gm, maren]) await expect(seat.card(attack)).toContainText("Moved 25 of 25 ft");

  await click(table, button(gm.card(attack), "Out of range"));
  await expect(maren.card(attack)).toContainText("Maren was out of range");
});

test("the count outlasts a reload, the GM's dragging and absence, quick keys and an undone move @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 1 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  const use = await must(maren, "use", "@Maren", "stride");
  await drag(table, gm, "Maren", -1);
  await expect(counter(maren)).toHaveText("5 of 30 ft");

  await table.leave(maren);
  const again = await table.join("Player 1");
  await expect(counter(again)).toHaveText("5 of 30 ft");
  await table.leave(gm);
  table.network.setLatency({ up: 60, down: 60 });
  await walk(table, again, "Maren", "ArrowLeft", "ArrowLeft", "ArrowDown");
  await expect(counter(again)).toHaveText("20 of 30 ft");
  table.network.setLatency({ up: 0, down: 0 });

  await drag(table, again, "Maren", 4, 3);
  await expect(again.card(use)).toContainText("Moved 40 of 30 ft");
  await walk(table, again, "Maren", "Control+z");
  await expect(counter(again)).toHaveText("20 of 30 ft");

  const back = await table.join("Gamemaster");
  await expect(back.card(use)).toContainText("Moved 20 of 30 ft");
  await undo(table, back, use);
  await expect(counter(again)).toHaveCount(0);
  await expect(back.card(use)).not.toContainText("Moved");
  expect(await writesOf(table, () => shift(table, again, "Maren", 1))).toBe(1);
});

test("S21: a Step is one space, and a Stride goes by the scene's units and diagonals, or by no grid @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1, moderate: 2 } });
  const setGrid = (grid: object) => gm.evaluate((grid) => canvas.scene.update({ grid }).then(Boolean), grid);
  await setGrid({ distance: 1.5, units: "m" });
  await useFromHand(table, maren, "step");
  await expect(counter(maren)).toHaveText("0 of 1.5 m");
  await shift(table, maren, "Maren", -1, 1);
  await expect(maren.card()).toContainText("Moved 1.5 of 1.5 m");
  await expect(counter(maren)).toHaveCount(0);

  await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 1, 1);
  await shift(table, maren, "Maren", 1, 1);
  await expect(counter(maren)).toHaveText("4.5 of 9 m");

  await setGrid({ type: 0, distance: 5, units: "ft" });
  await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 0.6, -0.8);
  await shift(table, maren, "Maren", 0.5);
  await expect(counter(maren)).toHaveText("7.5 of 30 ft");
});

test("with no speed there is no limit, and a move ends by Done, with its turn, or as the chat goes on @long", async ({
  openTable,
}) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 4 } });
  const isIdle = async () => {
    await expect(counter(maren)).toHaveCount(0);
    expect(await writesOf(table, () => shift(table, maren, "Maren", -1))).toBe(1);
  };
  await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 20);
  await expect(counter(maren)).toHaveText("100 ft");
  await click(table, button(hand(maren), "Done"));
  await isIdle();

  await must(gm, "startSession");
  await must(gm, "adjustAll", [{ holder: "@Maren", shards: { moderate: 2 } }]);
  const use = await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 1);
  const trails = () => gm.evaluate(() => Object.keys(canvas.scene.tokens.getName("Maren").flags["fate-shards"].moves));
  await expect.poll(trails).toEqual([use]);
  await gm.evaluate(() => ChatMessage.createDocuments(Array(20).fill({ content: "On we go." })).then(Boolean));
  await gm.chat("/r 1d20");
  await isIdle();

  await startCombat(table, gm, "Foe 1", "Maren");
  await must(maren, "use", "@Maren", "stride");
  await expect(counter(maren)).toHaveText("0 ft");
  await gm.act("Next turn");
  await isIdle();
  await gm.evaluate(() => game.combat.delete().then(Boolean));
  await isIdle();
});

test("B7: players learn nothing of how far a foe goes, and only the token that fights is counted @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 2 }, gm: { moderate: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const foes = await must(gm, "use", "@Foe 1", "stride");
  await shift(table, gm, "Foe 1", 5);
  await expect(gm.card(foes)).toContainText("Moved 25 of 25 ft");
  await expect(maren.locator("body")).not.toContainText("25 ft");
  await expect(trackerRow(maren, "Foe 1")).toContainText("Stride");

  await gm.evaluate(async () => {
    const twin = { ...canvas.scene.tokens.getName("Maren").toObject(), name: "Twin", x: 0 };
    await canvas.scene.createEmbeddedDocuments("Token", [twin]);
  });
  await must(maren, "use", "@Maren", "stride");
  expect(await writesOf(table, () => shift(table, maren, "Twin", 1))).toBe(1);
  await expect(counter(maren)).toHaveText("0 of 25 ft");
});

test("with no token, a Stride is only announced @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 1 } });
  await gm.evaluate(() => canvas.scene.tokens.getName("Maren").delete().then(Boolean));
  await useFromHand(table, maren, "stride");
  expect((await api(gm, "ledger")).at(-1)).toMatchObject({ type: "use", effect: "stride" });
  await expect(counter(maren)).toHaveCount(0);
  await expect(gm.card()).not.toContainText(/moved/i);
});
