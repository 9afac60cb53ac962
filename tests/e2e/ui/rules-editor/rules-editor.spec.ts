/** A table makes the rules its own. */
import type { Locator } from "@playwright/test";
import { expect, test } from "../../harness";
import { api, must, setHands, startCombat } from "../../module";
import { expectAccessible } from "../draw/support";
import * as play from "../support";
import { button, click, expectHand, expectPoints, hand, play as playCard, pouch } from "../support";
import { downloadFrom, openEditor, pickFile, undoOffer } from "../pouch/support";

const field = (editor: Locator, label: string) => editor.getByLabel(label, { exact: true });

async function fill(editor: Locator, values: Record<string, string | boolean>) {
  for (const [label, value] of Object.entries(values)) {
    await (typeof value === "boolean" ? field(editor, label).setChecked(value) : field(editor, label).fill(value));
  }
}

const imageOf = (icon: Locator) => icon.evaluate((node) => decodeURIComponent(getComputedStyle(node).backgroundImage));

test("an evening with white, red, blue and legend chips, a cap of five points and no Extra Turn", async ({
  openTable,
}) => {
  test.slow();
  const table = await openTable({ generation: 14 });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  const expectOwnWords = async (...surfaces: Locator[]) => {
    for (const surface of surfaces) await expect(surface).not.toContainText(/shard|minor|moderate|major|miraculous/i);
  };

  await test.step("the GM sets the table up", async () => {
    const editor = await openEditor(table, gm);
    await fill(editor, {
      ...{ "Shards are called": "chips", "One shard is a": "chip", "Most points": "5", "Points at first": "4" },
      ...{ "Minor: name": "White", "Moderate: name": "Red", "Major: name": "Blue", "Miraculous: name": "Legend" },
      ...{ "Minor: colour": "#ffffff", "Moderate: colour": "#cc2222", "Major: colour": "#2244cc" },
      ...{ "Bonus +2: bonus": "3", "Extra Turn": false },
    });
    await field(editor, "Best of Two: price").selectOption("moderate");
    await click(
      table,
      button(editor, "Miraculous: browse for a picture"),
      gm.locator("#file-picker [data-path]").first(),
    );
    await click(table, button(editor, "Save changes"));
    await expect(editor.getByText("Not saved yet.")).toBeHidden();
    await play.close(table, editor);
    expect(await api(maren, "rules")).toMatchObject({
      heroPoints: { cap: 5 },
      effects: { extraTurn: { off: true }, rerollBest: { tier: "moderate" }, bonusAfter: { bonus: 3 } },
    });
  });

  await test.step("the deal, the pouch and the hand speak of chips, in their colours", async () => {
    const window = await play.openPouch(table, gm);
    await window.getByLabel("The great deed").fill("Won the pot");
    await click(table, button(window, "Add a Legend chip"), button(window, "Start session"));
    await play.openPouch(table, gm);
    await setHands(gm, { Maren: { minor: 1, moderate: 1, miraculous: 1 }, gm: {} });
    await expect(hand(maren)).toContainText("4 of 4 hero points");
    await expectOwnWords(window, hand(maren), hand(gm), maren.locator("#chat"));
    expect(await imageOf(play.gem(maren, "moderate").locator("[data-icon]"))).toContain("#cc2222");
    expect(await imageOf(play.gem(maren, "miraculous").locator("[data-icon]"))).toContain("/icons/portraits/");
    await play.close(table, window);
  });

  await test.step("a red chip buys Best of Two, and a point three", async () => {
    await startCombat(table, gm, "Maren", "Foe 1");
    const id = await play.roll(maren, "Attack", 3);
    const card = await play.fromTray(table, maren, id, "rerollBest");
    await expect(card).toContainText("Red");
    await playCard(table, gm, card, 8);
    await click(table, await play.fromTray(table, maren, id, "bonusAfter"));
    await expect(play.total(maren, id)).toHaveText("16");
    await expectHand(gm, "Maren", { minor: 1, miraculous: 1 });
    await expectOwnWords(maren.card(id));
  });

  await test.step("Extra Turn is nowhere, and the rules screen is the table's", async () => {
    await click(table, play.gem(maren, "miraculous"));
    await expect(play.cardIn(hand(maren), "shiftResult")).toBeVisible();
    await expect(play.cardIn(hand(maren), "extraTurn")).toHaveCount(0);
    expect(await api(maren, "use", "@Maren", "extraTurn")).toEqual({ ok: false, reason: "rules-off" });
    await click(table, button(hand(maren), "Rules").last());
    const rules = maren.locator("#fate-shards-rules");
    await expect(rules).toContainText(/White[^]*Red[^]*Best of Two[^]*Blue[^]*Legend[^]*Bonus \+3/);
    await expect(rules).not.toContainText("Extra Turn");
    await expectOwnWords(rules);
  });

  await test.step("points rise to five and no further, and the recap counts chips", async () => {
    await play.updateActor(maren, "Maren", { "system.details.level": 12 });
    await expectPoints(maren, "Maren", { owned: 5 });
    await must(gm, "endSession");
    await expect(maren.card()).toContainText("Session 1 ends");
    await expectOwnWords(maren.card());
  });

  await test.step("going back to the rules as written loses nothing, and old lines still read truly", async () => {
    const editor = await openEditor(table, gm);
    await click(table, button(editor, "Reset to the rules as written"), button(editor, "Save changes"));
    await expect(undoOffer(editor)).toBeVisible();
    await play.close(table, editor);
    await expectPoints(maren, "Maren", { owned: 5 });
    await play.openPouch(table, gm, "Ledger");
    await expect(pouch(gm)).toContainText(/Maren: Bonus \+3[^]*Maren: Best of Two\s*Moderate/);
  });
});

test("the editor marks wrong fields, keeps names as text, shares a file, and undoes a save @long", async ({
  openTable,
}) => {
  const table = await openTable();
  table.allow(/nowhere\.png/);
  const gm = await table.join("Gamemaster");
  const editor = await openEditor(table, gm);
  const save = button(editor, "Save changes");
  const draw = () => gm.evaluate(() => game.settings.get("fate-shards", "draw"));

  for (const [label, value, fault] of [
    ["Shards for each player", "-1", "Type a whole number from 0 to 100."],
    ["Points at first", "4", "It cannot be more than the most points."],
    ["Minor: name", "major", "Another tier has that name."],
    ["Major: picture", 'x"); color: red', "Type the path or the https address of an image"],
    ["Major: picture", "nowhere.png", "No picture could be loaded from there."],
  ]) {
    await field(editor, label).fill(value);
    await click(table, save);
    await expect(editor).toContainText(`${label}. ${fault}`);
    await expect(field(editor, label)).toHaveAttribute("aria-invalid", "true");
    await click(table, button(editor, "Drop changes"));
  }
  expect(await api(gm, "ledger")).toEqual([]);
  await expectAccessible(gm, "#fate-shards-rules-editor .fate-shards");

  const NAME = "<img src=x> {who} $& Glück";
  await fill(editor, {
    "Shards are called": NAME,
    "Minor: name": NAME,
    "Shards for each player": "5",
    Predestination: false,
  });
  await click(table, save);
  await must(gm, "startSession", { seats: ["@Maren"] });
  await expect(gm.card()).toContainText("‹img src=x› (who) $& Glück");
  await expect(gm.locator('img[src="x"]')).toHaveCount(0);
  await expect(field(editor, "Minor: name")).toHaveValue(NAME);

  const [file, rules] = [await downloadFrom(gm, button(editor, "Save to a file")), await api(gm, "rules")];
  await click(table, button(editor, "Reset to the rules as written"), save);
  await expect.poll(draw).toBe(3);
  await click(table, undoOffer(editor));
  await expect.poll(draw).toBe(5);
  await must(gm, "setRules", {}, {});

  await pickFile(field(editor, "Load a file"), await api(gm, "exportData"));
  await play.expectNotice(gm, "an export of a whole table");
  await gm.evaluate(() => ui.notifications.clear());
  await pickFile(field(editor, "Load a file"), Buffer.from(`\uFEFF${file}`, "utf16le"));
  await expect(editor.getByText("Not saved yet.")).toBeVisible();
  await click(table, save);
  await expect.poll(draw).toBe(5);
  expect(await api(gm, "rules")).toEqual(rules);
});

test("pf2e: the first-run card recommends shards, and leaves one kind of Hero Point @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster");
  const card = gm.locator("#chat .chat-message", { hasText: "Which house rules" });
  await expect(card).toContainText(/Recommended for .*: Fate Shards\./);
  const { sheet, panel } = await play.openPanel(gm, "Maren");
  const own = sheet.locator('[data-resource="hero-points"]');
  await expect(own).toBeVisible();

  await click(table, button(card, "Hide the system's own"));
  await expect(own).toBeHidden();
  await expect(panel).toContainText("2 of 2 hero points");

  await click(table, button(card, "Keep both, and call these Destiny Points"));
  await expect(own).toBeVisible();
  await expect(panel).toContainText("2 of 2 Destiny Points");
  await expect(panel).not.toContainText(/hero point/i);

  await click(table, button(card, "Hide the system's own"), button(card, "Fate Shards"));
  await expect(own, "with the house rule's points off, the system's are back").toBeVisible();
});

test("a new world begins with the rules written for its system, and two kinds of point bring the choice back @long", async ({
  openTable,
}) => {
  const inForce = (seat) =>
    seat.evaluate(() => ["shards", "heroPoints"].filter((key) => game.settings.get("fate-shards", key)));
  const cards = (seat) => seat.locator("#chat .chat-message", { hasText: "Which house rules" });

  const first = await (await openTable({ system: "pf1", newWorld: true })).join("Gamemaster");
  await expect(button(cards(first), "Hero Points")).toHaveAttribute("aria-pressed", "true");
  expect(await inForce(first)).toEqual(["heroPoints"]);

  const table = await openTable({ system: "pf2e", newWorld: true });
  const gm = await table.join("Gamemaster");
  await expect(button(cards(gm), "Fate Shards")).toHaveAttribute("aria-pressed", "true");
  expect(await inForce(gm)).toEqual(["shards"]);
  await expect(button(cards(gm), "Hide the system's own")).toHaveCount(0);

  await gm.chat("Weeks pass.");
  await play.configure(table, gm, { "Use Hero Points": true });
  await expect(button(gm.card(), "Hide the system's own")).toBeInViewport();
  await expect(cards(gm)).toHaveCount(2);
});

test("new names reach the sender of an old card, and the recap of an earlier evening @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren } = await play.startSolo(table, { Maren: { miraculous: 1 } });
  await must(gm, "addMiraculous", "Held the bridge");
  await must(maren, "use", "@Maren", "grantMajor");
  await must(gm, "reward", ["@Maren"], { points: 1 });
  const recap = await must(gm, "endSession");
  await must(gm, "startSession");
  const chat = maren.locator("#chat");
  await expect(chat).toContainText("Fate Shards");
  await expect(maren.card(recap)).toContainText("one free Major effect");
  await must(gm, "setRules", {
    names: { shards: "Chips", heroPoints: "Grit" },
    tiers: { major: { name: "Gold" }, miraculous: { name: "Epic" } },
  });
  for (const reloaded of [false, true]) {
    if (reloaded) await maren.reload();
    await expect(maren.card(recap).locator(".message-sender")).toContainText("Chips");
    await expect(maren.card(recap)).toContainText("one free Gold effect");
    await expect(chat).not.toContainText(/shard|hero point|Major|Miraculous/i);
  }
});

test("names given in mid-campaign reach the cards already in chat, whole at any length @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await play.startSolo(table, { Maren: { minor: 3, moderate: 1, major: 1 } }, { tablet: true });
  await must(gm, "addMiraculous", "Major Tom came home");
  await must(maren, "use", "@Maren", "step");
  const long = (letter: string) => letter + "w".repeat(39);
  await must(gm, "setRules", {
    names: { heroPoints: long("p"), heroPoint: long("p") },
    tiers: {
      minor: { name: long("A"), color: "#000000" },
      moderate: { name: "\u202Ered" },
      major: { name: long("B") },
      miraculous: { name: "Epic" },
    },
  });
  await play.roll(maren, "Attack", 5);
  await click(table, play.gem(maren, "minor"));

  for (const reloaded of [false, true]) {
    if (reloaded) await maren.reload();
    const chat = maren.locator("#chat");
    await expect(chat).toContainText(/An Epic shard joins the pouch\s+Major Tom came home/);
    await expect(chat).not.toContainText(/Minor|Moderate|Major(?! Tom)|\u202E/);
    await expect(hand(maren)).not.toContainText(/\bpoints?\b/i);
    const spilling = await maren.locator(".fate-shards *").evaluateAll((nodes) =>
      nodes
        .filter((node) => !node.closest(".fate-shards-spoken") && node.textContent.includes("www"))
        .filter((node) => {
          const frame = node.closest(".chat-message, .fate-shards-surface")?.getBoundingClientRect();
          const range = document.createRange();
          range.selectNodeContents(node);
          const isLeaf = [...node.childNodes].some((child) => child.nodeValue?.includes("www"));
          return isLeaf && frame && range.getBoundingClientRect().right > Math.min(frame.right, innerWidth);
        })
        .map((node) => node.outerHTML),
    );
    expect(spilling).toEqual([]);
  }
});
