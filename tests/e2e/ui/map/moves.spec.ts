import { expect, type Table, test } from "../../harness";
import { api, cardFor, markVillain, must, startCombat } from "../../module";
import {
  button,
  click,
  foeRolls,
  fromTray,
  hand,
  openPouch,
  roll,
  target,
  startSolo,
  trackerRow,
  undo,
  useFromHand,
} from "../support";
import { counter, drag, openHud, shift, walk } from "./support";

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
  const stream = await table.join("Gamemaster", { view: "stream" });
  const foes = await must(gm, "use", "@Foe 1", "stride");
  await shift(table, gm, "Foe 1", 5);
  await expect(gm.card(foes)).toContainText("Moved 25 of 25 ft");
  await expect(stream.card(foes)).toContainText("Stride");
  for (const seat of [maren, stream]) await expect(seat.locator("body")).not.toContainText("25 ft");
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

test("on hexagons each neighbour is one space away, in rows or in columns and for a large token too @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1, moderate: 2 } });
  const setGrid = (type: number) => gm.evaluate((type) => canvas.scene.update({ grid: { type } }).then(Boolean), type);
  const line = 0.87;
  await setGrid(2);
  await must(maren, "use", "@Maren", "step");
  await shift(table, maren, "Maren", 0.5, line);
  await expect(maren.card()).toContainText("Moved 5 of 5 ft");

  // On squares the second of these would count double.
  await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 0.5, line);
  await shift(table, maren, "Maren", 0.5, line);
  await shift(table, maren, "Maren", -1.5, -line);
  await expect(counter(maren)).toHaveText("20 of 25 ft");

  await setGrid(4);
  await gm.evaluate(() => canvas.scene.tokens.getName("Maren").update({ width: 2, height: 2 }).then(Boolean));
  await must(maren, "use", "@Maren", "stride");
  await shift(table, maren, "Maren", 4 * line, 0);
  await expect(counter(maren)).toHaveText("20 of 25 ft");
});

test("with no grid, a Step is as long as a space would be, in any number of parts @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  await gm.evaluate(() => canvas.scene.update({ grid: { type: 0 } }).then(Boolean));
  await click(table, (await openHud(table, maren, "Maren")).locator('[data-effect="step"]'));
  await shift(table, maren, "Maren", 0.3, 0.4);
  await expect(counter(maren)).toHaveText("2.5 of 5 ft");
  await shift(table, maren, "Maren", -0.5);
  await expect(maren.card()).toContainText("Moved 5 of 5 ft");
  await expect(counter(maren)).toHaveCount(0);
});

test("B5: a hidden token's mark, move and distance reach only its owners @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 1 }, gm: { moderate: 1 } });
  const tobrin = await table.join("Player 2");
  const hide = (name: string) =>
    gm.evaluate((name) => canvas.scene.tokens.getName(name).update({ hidden: true }).then(Boolean), name);
  const seen = async () => {
    await table.settle();
    return maren.evaluate(() => [
      ...[...document.querySelectorAll(":is(#chat, #combat, #fate-shards-hand) .fate-shards")].map(
        ({ innerText }) => innerText,
      ),
      ...practiceTable.textsScrolled,
    ]);
  };
  await startCombat(table, gm, "Maren", "Foe 1");

  await test.step("a foe that hides in mid-fight keeps its row in the tracker, and that tells nothing", async () => {
    await hide("Foe 1");
    const foe = await openHud(table, gm, "Foe 1");
    await click(table, button(foe, "Villain"), foe.locator('[data-effect="stride"]'));
    await expect(trackerRow(gm, "Foe 1")).toContainText("Stride");
    await expect(trackerRow(maren, "Foe 1")).toBeVisible();
    await expect(trackerRow(maren, "Foe 1").locator(".fate-shards")).toHaveCount(0);
    const before = await seen();
    expect(before.join()).not.toContain("Foe 1");
    await shift(table, gm, "Foe 1", 5);
    await expect(gm.card()).toContainText("Moved 25 of 25 ft");
    expect(await seen()).toEqual(before);
  });

  await test.step("a character's distance is withdrawn from the other players", async () => {
    const use = await must(maren, "use", "@Maren", "stride");
    await shift(table, maren, "Maren", 0, 5);
    await expect(tobrin.card(use)).toContainText("Moved 25 of 25 ft");
    await hide("Maren");
    await expect(tobrin.card(use)).not.toContainText("Moved");
    await expect(maren.card(use)).toContainText("Moved 25 of 25 ft");
  });
});

test("with the canvas off, a Stride is announced, and counted once somebody else moves the token @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const gm = await table.join("Gamemaster", { canvas: "off" });
  const [maren, tobrin] = [await table.join("Player 1", { canvas: "off" }), await table.join("Player 2")];
  expect(await gm.evaluate(() => [canvas.ready, canvas.tokens])).toEqual([false, undefined]);
  await click(table, button(await openPouch(table, gm), "Start session"));
  await gm.evaluate(() => {
    const hands = ["Maren", "Tobrin"].map((name) => ({ holder: game.actors.getName(name), shards: { moderate: 1 } }));
    return game.modules.get("fate-shards").api.adjustAll(hands);
  });
  await useFromHand(table, maren, "stride");
  await expect(gm.card()).toContainText("Maren: Move");
  await expect(counter(maren)).toHaveCount(0);

  await useFromHand(table, tobrin, "stride");
  await shift(table, tobrin, "Tobrin", 6);
  for (const seat of [gm, maren]) await expect(seat.card()).toContainText("Moved 30 of 30 ft");
});

test("S37: under an area effect the GM sees how far each victim went, and rules on each @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { gm: { moderate: 2 } });
  await startCombat(table, gm, "Maren", "Foe 1", "Foe 2");
  await target(maren, "Foe 1", "Foe 2");
  const blast = await roll(maren, "Damage", 4);
  for (const foe of ["@Foe 1", "@Foe 2"]) await must(gm, "use", foe, "stride", { message: blast });
  const noteOn = (name: string) => gm.card(blast).locator(".fate-shards-note", { hasText: `${name}: Stride` });
  await expect(noteOn("Foe 2")).toContainText("Has not moved");

  await shift(table, gm, "Foe 1", 3);
  await shift(table, gm, "Foe 2", 1);
  await expect(noteOn("Foe 1")).toContainText("Moved 15 ft");
  await expect(noteOn("Foe 2")).toContainText("Moved 5 ft");
  await click(table, button(noteOn("Foe 1"), "Out of range"));
  await expect(maren.card(blast)).toContainText(/Foe 1 (is|was) out of range/);
  await expect(maren.card(blast)).not.toContainText("Moved");
  await expect(button(noteOn("Foe 2"), "Out of range")).toBeVisible();
});

test("no card opens under an attack that is out of range, and each says that it is not needed @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1, moderate: 1 }, gm: { minor: 1 } });
  await markVillain(gm, "Foe 1");
  await startCombat(table, gm, "Foe 1", "Maren");
  const attack = await foeRolls(gm, "Attack", 15, "Maren");
  const stride = await must(maren, "use", "@Maren", "stride", { message: attack });
  await must(gm, "unlock", "@Maren");
  const reroll = cardFor(maren, attack, "reroll");
  await expect(reroll).toBeVisible();
  const ruling = await must(gm, "outOfRange", stride);
  await expect(reroll).toHaveCount(0);
  for (const seat of [maren, gm]) await expect(await fromTray(table, seat, attack, "reroll")).toContainText("No need");
  await must(gm, "undo", ruling);
  await expect(reroll).not.toContainText("No need");
});
