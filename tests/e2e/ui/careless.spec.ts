/** A GM who skips a step, leaves things open, or types what they please. */
import { expect, test, uuidsOf } from "../harness";
import { api, must, setHands } from "../module";
import { previewImport } from "./pouch/support";
import * as ui from "./support";
import { button, click, hand, pouch } from "./support";

test("a player whose character was never assigned is dealt to all the same @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await gm.evaluate(async () => void (await game.users.getName("Player 1").update({ character: null })));
  const maren = await table.join("Player 1");
  await expect(hand(maren)).toContainText("Maren");
  await click(table, button(await ui.openPouch(table, gm), "Start session"));
  expect(Object.values(await api(gm, "hand", "@Maren")).reduce((a, b) => a + b)).toBe(3);
  await expect(maren.getByLabel("Draw a shard")).toBeVisible();
});

test("the Start Session macro gives every warning, and an open tab asks after eight hours @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: [] });
  await gm.evaluate(() => void game.modules.get("fate-shards").api.askToStartSession());
  const question = gm.locator("#fate-shards-start");
  await expect(question).toContainText("Session 1 is running, and would end. No player is connected.");
  await click(table, button(question, "No"));

  await gm.clock.setSystemTime(Date.now() + 9 * 60 * 60 * 1000);
  await table.join("Player 1");
  await expect(ui.prompt(gm)).toContainText("quiet for eight hours");
  await click(table, ui.prompt(gm).getByRole("button").last());
  await table.join("Player 2");
  await expect(ui.prompt(gm)).toHaveCount(0);
});

test("the pouch window keeps what it does not mention, and shows what an import rewrites @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren", "@Tobrin"] });
  await setHands(gm, { Maren: {}, Tobrin: { minor: 1 }, gm: {} });
  for (const who of ["@Maren", "@Tobrin"]) await must(gm, "setInjury", who, { text: "A limp" });
  await must(gm, "addMiraculous", 'Slew "Old Smoky"');
  const file = await api(gm, "exportData");

  await test.step("a deed with quotes can be renamed again and again", async () => {
    const deed = (await ui.openPouch(table, gm, "Edit")).getByLabel("Name of deed 1");
    for (const name of ['Slew "Smoky"', "Held the bridge"]) {
      await deed.fill(name);
      await deed.press("Enter");
      await table.settle();
      await expect(deed).not.toContainClass("is-edited");
    }
  });

  await test.step("an injury that is typed over looks unsaved, and goes with its fold", async () => {
    const { panel, sheet } = await ui.openPanel(gm, "Maren");
    const text = panel.locator('[data-field="text"]');
    await click(table, button(panel, "Edit"));
    await text.fill("A lisp");
    await expect(text).toHaveCSS("border-top-style", "dashed");
    await click(table, button(panel, "Edit"), button(panel, "Edit"));
    await expect(text).toHaveValue("A limp");
    await text.fill("One eye");
    await text.press("Enter");
    await expect(text).not.toHaveCSS("border-top-style", "dashed");
    await ui.close(table, sheet);
  });

  await test.step("a deleted character's shards go back without their injury being forgotten", async () => {
    await gm.evaluate(async () => void (await game.actors.getName("Tobrin").delete()));
    await click(table, button(pouch(gm), "Party"), button(pouch(gm), "Back to the pouch"));
    await expect(pouch(gm).locator(`[data-action="passAll"][data-id="${uuidsOf("Tobrin").actor}"]`)).toBeVisible();
    await ui.close(table, pouch(gm));
  });

  const preview = await previewImport(table, gm, file);
  await expect(preview.locator("tr", { has: gm.getByLabel("Who Maren") })).toContainText(/One eye.*A limp/s);
  await expect(preview).toContainText(/Deeds\s*Held the bridge\s*Slew "Old Smoky"/);
});

test("B5: a screen reader is not told what followed a private roll @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1 } });
  const tobrin = await table.join("Player 2");
  const attack = await ui.foeRolls(gm, "Attack", 15, "Maren");
  await gm.evaluate(async (id) => {
    await game.messages.get(id).update({ whisper: [game.user.id, game.users.getName("Player 1").id] });
  }, attack);
  await table.settle();
  await must(gm, "outOfRange", await must(maren, "use", "@Maren", "stride", { message: attack }));
  await table.settle();
  await expect(maren.locator(".fate-shards-live")).toContainText("out of range");
  await expect(tobrin.locator(".fate-shards-live")).toContainText("Maren: Stride");
});

test("a fall's offer waits for the draw, and a lowered cap hides no point @long", async ({ openTable }) => {
  const table = await openTable();
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await must(gm, "setStock", { minor: 0, moderate: 0, major: 9 });
  await ui.wound(gm, "Maren", 20);
  await must(gm, "startSession");
  await table.settle();
  const ward = ui.cardIn(ui.prompt(maren), "wardDeath");
  await expect(ward).toHaveCount(0);
  for (let shard = 0; shard < 3; shard++) await click(table, maren.getByLabel("Draw a shard"));
  await expect(ward).toHaveCount(1);

  await must(gm, "setRules", { heroPoints: { cap: 1, first: 1 } });
  const { panel } = await ui.openPanel(gm, "Maren");
  await expect(panel).toContainText("2 of 2");
  await expect(panel.locator('[data-icon="hero"]:not(button *)')).toHaveCount(2);
});
