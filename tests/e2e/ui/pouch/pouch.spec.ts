/** No slip in the pouch window or on a sheet is final. */
import { expect, test } from "../../harness";
import { api, must, setHands } from "../../module";
import * as play from "../support";
import { button, click, expectHand, expectPoints } from "../support";
import { setSetting } from "../../foundry/support";
import { undoOffer } from "./support";

test("unsaved and wrong fields are marked, and there is one stock", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await play.startSolo(table, { Maren: { minor: 7 } });
  const window = await play.openPouch(table, gm, "Edit");
  const cell = (name: string) => window.getByLabel(name, { exact: true });
  const save = button(window, "Save changes");

  await test.step("an edit looks unsaved, outlasts a redraw and a change of tab, and can be dropped", async () => {
    await cell("Maren: Major").pressSequentially("1");
    const typed = await cell("Maren: Major").inputValue();
    await must(maren, "use", "@Maren", "step");
    await expect(cell("Maren: Minor")).toHaveValue("6");
    await expect(cell("Maren: Major")).toBeFocused();
    await click(table, button(window, "Ledger"), button(window, "Edit"));
    await expect(cell("Maren: Major")).toHaveValue(typed);
    await expect(window.getByText("Not saved yet.")).toBeVisible();
    await click(table, button(window, "Drop changes"));
    await expect(cell("Maren: Major")).toHaveValue("0");
    await expect(window.getByText("Not saved yet.")).toBeHidden();
  });

  await test.step("closing the window drops it too", async () => {
    await cell("Maren: Minor").fill("0");
    await play.close(table, window);
    await play.openPouch(table, gm, "Edit");
    await cell("Tobrin: Major").fill("1");
    await click(table, save);
    await expectHand(gm, "Tobrin", { major: 1 });
    await expectHand(gm, "Maren", { minor: 6 });
  });

  await test.step("a wrong number is marked in plain words, and nothing is sent", async () => {
    const { length } = await api(gm, "ledger");
    for (const [field, value, fault] of [
      ["Maren: Points owned", "4", "Type a whole number from 0 to 3."],
      ["Maren: Mythic tier", "11", "Type a whole number from 0 to 10."],
      ["Maren: Mythic tier", "", "Type a whole number from 0 to 10."],
      ["Maren: Minor", "1.5", "Type a whole number from 0 to 24."],
      ["Maren: Major", "6", "That puts 7 in hands, and the game has 6."],
      ["Maren: Mythic uses burned", "1", "That character has no mythic power."],
    ]) {
      await cell(field).fill(value);
      await click(table, save);
      await expect(cell(field)).toHaveAttribute("aria-invalid", "true");
      await expect(window.locator("tbody", { hasText: "Maren" })).toContainText(`${field}. ${fault}`);
      await click(table, button(window, "Drop changes"));
    }
    expect([(await api(gm, "ledger")).length, await gm.notices()]).toEqual([length, []]);
  });

  await test.step("the stock is under Manage alone, and cannot go below what is held", async () => {
    await click(table, button(window, "Manage"));
    await cell("Minor").fill("5");
    await expect(window).toContainText("Minor. Type a whole number from 6 to");
    await cell("Minor").fill("30");
    await click(table, save);
    expect(await api(gm, "pouch")).toMatchObject({ minor: 24 });
    await click(table, undoOffer(window));
    await expect(cell("Minor")).toHaveValue("24");
    await gm.getByLabel("Game settings").click();
    await expect(gm.locator("#settings-config input[type=number]")).toHaveCount(0);
  });
});

test("Undo is at hand after every slip, and only where it would work @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const { gm, maren } = await play.startSolo(table, { Maren: { minor: 1 }, gm: { major: 2 } });
  const window = await play.openPouch(table, gm);

  await test.step("End session", async () => {
    await click(table, button(window, "End session"), undoOffer(window));
    await expect(window).toContainText("Session 1 is running.");
    await expectHand(gm, "gm", { major: 2 });
  });

  await test.step("a deed is added once, and can be renamed and removed", async () => {
    const deed = window.getByLabel("The great deed");
    for (const name of ["Slew the wyrm", "Held the brigde"]) {
      await deed.fill(name);
      await deed.press("Enter");
      await deed.press("Enter");
      await expect(deed).toHaveValue("");
    }
    expect(await api(gm, "pouch")).toMatchObject({ miraculous: 2 });
    await expect(button(gm.card(), "Undo")).toBeVisible();
    await expect(undoOffer(window)).toHaveCount(0);
    await click(table, button(window, "Edit"));
    await window.getByLabel("Name of deed 2").fill("Held the bridge");
    await window.getByLabel("Name of deed 2").press("Enter");
    await expect(window.locator(".fate-shards-last-change")).toContainText("Held the bridge");
    await click(table, button(window, "Remove").last());
    await expect(window.getByLabel(/^Name of deed/)).toHaveValue("Slew the wyrm");
    await click(table, undoOffer(window));
    await expect(window.getByLabel("Name of deed 2")).toHaveValue("Held the bridge");
  });

  await test.step("a spent point is handed back, and the used deal offers no Undo", async () => {
    await must(maren, "use", "@Maren", "bonusAfter", { message: await play.roll(maren, "Attack", 3) });
    await click(table, button(window, "Edit"), button(window, "Hand back a point"));
    await expectPoints(gm, "Maren", { available: 2 });
    await expect(button(window, "Hand back a point")).toHaveCount(0);
    await click(table, button(window, "Ledger"));
    for (const deal of [window.locator(".fate-shards-entry"), gm.locator("#chat .chat-message")]) {
      await expect(deal.filter({ hasText: "Session 1 begins" })).toHaveCount(1);
      await expect(button(deal.filter({ hasText: "Session 1 begins" }), /^Undo/)).toHaveCount(0);
    }
    await play.close(table, window);
  });

  const { panel } = await play.openPanel(gm, "Maren");
  await click(table, button(panel, "Edit"));

  await test.step("Ascend, Take the power away, and a tier that was cleared", async () => {
    await click(table, button(panel, "Ascend"), undoOffer(panel));
    await expectPoints(gm, "Maren", { owned: 2, mythic: null });
    await click(table, button(panel, "Ascend"), button(panel, "Take the power away"), undoOffer(panel));
    await panel.getByLabel("Mythic tier").fill("");
    await click(table, button(panel, "Set tier"));
    await expect(panel.getByLabel("Mythic tier")).toHaveAttribute("aria-invalid", "true");
    await expect(panel).toContainText("from 1 to 10");
    await expectPoints(gm, "Maren", { mythic: { tier: 1 } });
  });

  await test.step("an injury keeps the focus while its actor changes, and Draw one and Remove can be undone", async () => {
    await click(table, button(panel, "Add an injury"));
    await panel.getByLabel("Lasting injury").click();
    await gm.keyboard.type("A bad ");
    await play.updateActor(maren, "Maren", { "system.attributes.hp.value": 9 });
    await table.settle();
    await gm.keyboard.type("limp");
    await gm.keyboard.press("Enter");
    const injury = panel.locator(".fate-shards-injury b");
    await expect(injury).toHaveText("A bad limp");
    for (const slip of ["Draw one", "Remove"]) {
      await click(table, button(panel, slip));
      await expect(injury.filter({ hasText: "A bad limp" })).toHaveCount(0);
      await click(table, undoOffer(panel));
      await expect(injury).toHaveText("A bad limp");
    }
  });
});

test("nobody is dealt twice, short or not at all without a word @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const window = await play.openPouch(table, gm);
  const deals = async () => (await api(gm, "ledger")).filter(({ type }) => type === "startSession").length;

  await test.step("with nobody there", async () => {
    await click(table, button(window, "Start session"));
    await expect(button(window, "Click again to start with no players")).toBeVisible();
    expect(await deals()).toBe(0);
    await play.close(table, window);
  });

  await table.join("Player 1");
  await setSetting(gm, "shards", false);

  await test.step("from two tabs at once", async () => {
    const other = await table.join("Gamemaster");
    const starts = [
      button(await play.openPouch(table, gm), "Start session"),
      button(await play.openPouch(table, other), "Start session"),
    ];
    await Promise.all(starts.map((start) => start.dispatchEvent("click")));
    await expect(other.locator("#chat")).toContainText("Session 1 begins");
    await table.settle();
    expect(await deals()).toBe(1);
    await table.leave(other);
  });

  await test.step("from the macro", async () => {
    await gm.evaluate(
      async () =>
        void (await game.packs.get("fate-shards.macros").getDocuments({ name: "Start Session" }))[0].execute(),
    );
    const question = gm.locator("#fate-shards-start");
    await expect(question).toContainText("Session 1 is running, and would end.");
    await click(table, button(question, "No"));
    expect(await deals()).toBe(1);
  });

  await test.step("shards that are turned on in mid-session can be dealt", async () => {
    await setSetting(gm, "shards", true);
    await click(table, button(await play.openPouch(table, gm), "Deal shards now"));
    await expect
      .poll(async () => Object.values<number>(await api(gm, "hand", "@Maren")).reduce((a, b) => a + b))
      .toBe(3);
    await expect(button(window, "Deal shards now")).toHaveCount(0);
  });

  await test.step("a latecomer's short deal is told beforehand", async () => {
    await setHands(gm, { Maren: {}, gm: {} });
    await must(gm, "setStock", { minor: 1, moderate: 0, major: 0 });
    await table.join("Player 2");
    await expect(window).toContainText("The pouch is 3 shards short of a latecomer's deal.");
    await expect(
      button(window.locator(".fate-shards-seat", { hasText: "Tobrin" }), "Deal in, 3 shards short"),
    ).toBeVisible();
  });
});

test("neither the game's numbers, the GM's buttons nor the journal give a draw away @long", async ({ openTable }) => {
  const table = await openTable();
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  const journal = () => table.world().JournalEntry[0].pages[0].text.content;
  await must(gm, "setStock", { minor: 4, moderate: 0, major: 0 });
  for (let n = 1; n <= 7; n++) await must(gm, "addMiraculous", `Deed ${n}`);
  // All five shards of the deal are Miraculous. Each of the two hands also takes a pick for its place in the order.
  await gm.scriptDice(...Array(7).fill(1));
  await must(gm, "startSession");
  const window = await play.openPouch(table, gm, "Manage");
  await expect(window.getByLabel("Miraculous")).toHaveAttribute("min", "0");
  await expect(window).not.toContainText("Deed");
  await click(table, button(window, "Party"), button(window, "Reward everyone"));
  await expect(button(window, "A blind draw")).toBeEnabled();
  await expect(window.getByRole("button", { name: /^Deal in/ })).toHaveCount(3);
  await expect.poll(journal).toContain("Session 1 begins");
  expect(journal()).not.toContain("Maren");

  await click(table, button(maren.locator(".fate-shards-stage"), "Skip to my hand"));
  await expect(window.getByRole("button", { name: /^Deal in/ })).toHaveCount(0, { timeout: 15_000 });
  await click(table, button(window, "Manage"));
  await expect(window.getByLabel("Miraculous")).toHaveAttribute("min", "5");
  await expect(window).toContainText(/in this order: Deed \d, Deed \d\./);
  await must(gm, "endSession");
  await expect.poll(journal).toContain("Maren: 3 Miraculous");
});

test("the Undo of an edit with an ascension names the rest of that edit @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm } = await play.startSolo(table, { Maren: { minor: 1 } });
  const window = await play.openPouch(table, gm, "Edit");
  await must(gm, "adjustAll", [
    { holder: "@Tobrin", mythicTier: 1 },
    { holder: "@Maren", shards: { minor: 2 } },
  ]);
  await expect(window.locator(".fate-shards-last-change")).toContainText(/Tobrin ascends.*Maren/s);
});
