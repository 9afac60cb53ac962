import { expect, test } from "../harness";
import { cardFor, startCombat } from "../module";
import * as ui from "./support";
import { button, click, expectHand, expectPoints, hand, play, pouch, roll, total } from "./support";

test("the first-run card asks which rules, once, and leads to the rules and the pouch", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  const card = gm.locator("#chat .chat-message", { hasText: "Which house rules" });
  await expect(button(card, "Both")).toHaveAttribute("aria-pressed", "true");
  await expect(maren.locator("#chat .chat-message")).toHaveCount(0);
  await click(table, button(card, "Fate Shards"));
  await expect(hand(maren)).not.toContainText("hero point");

  await click(table, button(card, "Set up a session"));
  await expect(pouch(gm).locator(".window-title")).toHaveText("The Pouch");
  await click(table, button(pouch(gm), "Start session"));
  await click(table, button(maren.locator(".fate-shards-stage"), "Skip to my hand"));
  await click(table, ui.gem(maren, "minor"), button(hand(maren), "Rules"));
  await click(table, button(maren.locator("#fate-shards-rules"), "All the rulings"));
  await expect(maren.locator(".journal-sheet [data-page-id]").first()).toBeVisible();

  await gm.reload();
  await expect(hand(gm)).toBeVisible();
  await table.settle();
  await expect(card).toHaveCount(1);

  await click(table, gm.getByLabel("Game settings"), button(gm.locator("#settings-config"), "Open"));
  await expect(pouch(gm)).toContainText("Session 1 is running.");
});

test("each set of rules, turned off, leaves no trace and loses nothing @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const used = await roll(maren, "Attack", 4);
  await play(table, gm, cardFor(maren, used, "reroll"), 9);
  await click(table, cardFor(maren, used, "bonusAfter"));
  const id = await roll(maren, "Attack", 5);
  const { panel } = await ui.openPanel(maren, "Maren");
  const surfaces = [hand(maren), panel, maren.card(used), maren.card(id), maren.locator("#combat"), hand(gm)];
  const rules = (shards: boolean, points: boolean) =>
    ui.configure(table, gm, { "Use Fate Shards": shards, "Use Hero Points": points });
  const expectNone = async (words: RegExp, icons: string) => {
    await ui.openPouch(table, gm);
    for (const surface of [...surfaces, pouch(gm)]) {
      await expect(surface).not.toContainText(words);
      await expect(surface.locator(icons)).toHaveCount(0);
    }
    await ui.close(table, pouch(gm));
  };

  await rules(false, true);
  await expect(panel).toContainText("1 of 2 hero points");
  await expectNone(/shard|pouch|fate|minor/i, '[data-icon="minor"], [data-icon="pouch"]');
  await expect(gm.locator("#scene-controls").getByLabel("Open the party")).toBeVisible();

  await rules(true, false);
  await expect(panel).toContainText("1 Minor");
  // The +2 that was bought stays in the roll's own formula.
  surfaces[2] = maren.card(used).locator(".fate-shards");
  await expectNone(/hero|point|mythic/i, '[data-icon="hero"], [data-icon="burned"]');

  await rules(false, false);
  for (const seat of [gm, maren]) {
    await expect(
      seat.locator(".fate-shards:not(.fate-shards-announcement, .fate-shards-announcement *, .whisper *)"),
    ).toHaveCount(0);
  }
  await expect(gm.locator('[data-tool="fate-shards-pouch"]')).toHaveCount(0);

  await rules(true, true);
  await expect(panel).toContainText(/1 Minor[^]*1 of 2 hero points/);
  await expect(ui.trackerRow(maren, "Maren")).toContainText("Shard used");
});

test("a paper campaign is typed in, shards follow a new character, and the ledger undoes @long", async ({
  openTable,
}) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table);
  await click(table, gm.locator("#scene-controls").getByLabel("Open the pouch"), button(pouch(gm), "Edit"));

  await test.step("a wrong number is marked, and nothing is saved", async () => {
    await pouch(gm).getByLabel("Maren: Minor").fill("2");
    await pouch(gm).getByLabel("Maren: Points owned").fill("7");
    await click(table, button(pouch(gm), "Save changes"));
    await expect(pouch(gm)).toContainText("Maren: Points owned. Type a whole number from 0 to 3.");
    await expectHand(gm, "Maren", {});
  });

  await test.step("the grid saves all that was typed", async () => {
    await pouch(gm).getByLabel("Maren: Points owned").fill("1");
    await pouch(gm).getByLabel("Tobrin: Miraculous").fill("1");
    await pouch(gm).getByLabel("Tobrin: Miraculous").press("Enter");
    await expectHand(gm, "Maren", { minor: 2 });
    await expectHand(gm, "Tobrin", { miraculous: 1 });
    await expectPoints(gm, "Maren", { owned: 1 });
  });

  await test.step("the ledger says who used what, and undoes it", async () => {
    const id = await roll(maren, "Attack", 3);
    await play(table, gm, cardFor(maren, id, "reroll"), 12);
    await expect(pouch(gm).getByLabel("Maren: Minor")).toHaveValue("1");
    await click(table, cardFor(maren, id, "bonusAfter"), button(pouch(gm), "Ledger"));
    const entry = pouch(gm).locator(".fate-shards-entry", { hasText: "Maren: Reroll" });
    await expect(entry).toContainText("Player 1");
    await click(table, button(entry, "Undo Also takes back Maren's Bonus +2."));
    await expect(total(maren, id)).toHaveText("8");
    await expect(entry).toContainText("Undone");
    await expect(entry.locator(".fate-shards-words")).toHaveCSS("text-decoration-line", "line-through");
  });

  await test.step("a player's new character is offered the old one's shards", async () => {
    await gm.evaluate(async () => {
      const { _id, flags, ...data } = game.actors.getName("Maren").toObject();
      const heir = await Actor.create({ ...data, name: "Wren" });
      await game.users.getName("Player 1").update({ character: heir.id });
    });
    await click(table, button(pouch(gm), "Party"), button(pouch(gm), "Carry over Maren's shards"));
    await expect(hand(maren)).toContainText(/Wren\s+2 Minor/);
    await expectHand(gm, "Maren", {});
  });

  await test.step("a character of nobody's can be seated too", async () => {
    // With neither a player nor a token in the open, his name would be secret (B5).
    await gm.evaluate(async () => {
      const { id, name } = await Actor.create({ name: "Old Pell", type: "character" });
      await canvas.scene.createEmbeddedDocuments("Token", [{ name, actorId: id, actorLink: true, disposition: 1 }]);
    });
    await click(table, button(pouch(gm), "Add another character"));
    await pouch(gm).getByLabel("Add another character").selectOption("Old Pell");
    await click(table, button(pouch(gm).locator(".fate-shards-seat", { hasText: "Old Pell" }), "Deal in"));
    await expect(maren.card()).toContainText("Old Pell joins the table");
  });
});

test("each hotbar macro in the pack does its job @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1, moderate: 1 } });
  const run = async (seat: typeof gm, name: string) => {
    await seat.evaluate(async (name) => {
      const [macro] = await game.packs.get("fate-shards.macros").getDocuments({ name });
      await macro.execute();
    }, name);
    await table.settle();
  };

  await run(maren, "Reroll My Last Roll");
  await ui.expectNotice(maren, "no recent d20 roll");
  const id = await roll(maren, "Attack", 3);
  await ui.foeRolls(gm, "Attack", 10, "Maren");
  await gm.scriptDice(12);
  await run(maren, "Reroll My Last Roll");
  await run(maren, "+2 to My Last Roll");
  await expect(total(gm, id)).toHaveText("19");
  await run(maren, "Roll Twice on My Next Roll");
  await run(maren, "+4 to My Next Roll");
  await expect(hand(maren)).toContainText(/Roll Twice is ready[^]*Bonus \+4 is ready/);
  await run(maren, "Show My Hand");
  await expect(ui.gem(maren, "moderate")).toBeFocused();

  await run(gm, "Open the Pouch");
  await run(gm, "End Session");
  await expect(pouch(gm)).toContainText("No session is running.");
  await run(gm, "Start Session");
  await expect(pouch(gm)).toContainText("Session 2 is running.");
});
