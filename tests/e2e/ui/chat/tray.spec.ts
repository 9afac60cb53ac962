import type { Locator } from "@playwright/test";
import { expect, test } from "../../harness";
import { cardFor, must, setHands, startCombat, startEvening } from "../../module";
import * as ui from "../support";
import { button, click, expectHand, foeRolls, heightOf, play, roll, total, tray } from "../support";

const RICH = { minor: 2, moderate: 2, major: 2, miraculous: 1 };

const effectsIn = (surface: Locator) =>
  surface.locator("[data-effect]").evaluateAll((cards) => cards.map((card) => card.dataset.effect));

/** The words on cards that had to be cut short. */
const clipped = (surface: Locator) =>
  surface
    .locator(".fate-shards-face > *")
    .evaluateAll((lines) =>
      lines.filter((line) => line.scrollWidth > line.clientWidth).map((line) => line.textContent),
    );

test("a tray is one row where its viewer has cause, and a chip where not", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e", generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  await gm.evaluate(() => game.settings.set("pf2e", "metagame_showBreakdowns", true));
  const expectChip = async (id: string) => {
    await expect(tray(maren, id)).toHaveText("Fate");
    const added = await maren.card(id).evaluate((message) => {
      const [withIt, slot] = [message.offsetHeight, message.querySelector(".fate-shards")];
      slot.style.display = "none";
      const without = message.offsetHeight;
      slot.style.display = "";
      return withIt - without;
    });
    expect(added).toBeLessThanOrEqual(24);
  };
  const expectRow = async (id: string, effects: string[]) => {
    await expect.poll(async () => (await effectsIn(tray(maren, id))).slice(0, 2)).toEqual(effects);
    expect(await heightOf(tray(maren, id))).toBeLessThanOrEqual(48);
    expect(await clipped(tray(maren, id))).toEqual([]);
    await expect(tray(maren, id).locator('[data-currency="burn"]')).toHaveCount(0);
  };

  await expectChip(await foeRolls(gm, "Attack", 4, "Maren"));
  await expectChip(await foeRolls(gm, "Attack", 15, "Tobrin"));
  await maren.targetToken("Foe 1");
  await expectChip(await roll(maren, "Attack", 17));
  await expectRow(await roll(maren, "Attack", 4), ["reroll", "rerollBest"]);
  await expectRow(await foeRolls(gm, "Damage", 4, "Maren"), ["halveDamage", "negateDamage"]);

  const hit = await foeRolls(gm, "Attack", 15, "Maren");
  await expectRow(hit, ["reroll", "rerollBest"]);
  await expect(cardFor(maren, hit, "reroll")).toHaveText(/Reroll\s+Minor\s+better 40%\s+worse 10%/);
  await expect(cardFor(maren, hit, "rerollBest")).toHaveText(/Worse of Two\s+Major\s+better 40%\s*$/);
  await play(table, gm, cardFor(maren, hit, "rerollBest"), 2);
  await expect(total(gm, hit)).toHaveText("9");

  await test.step("an outcome that is kept from players does not decide whether it opens", async () => {
    await gm.evaluate(() => game.settings.set("pf2e", "metagame_showResults", false));
    for (const face of [4, 15]) await expectRow(await foeRolls(gm, "Attack", face, "Maren"), ["reroll", "rerollBest"]);
  });
});

test("dnd5e: a foe's miss has the small button only where the system tells players that it missed @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  await expect(cardFor(maren, await foeRolls(gm, "Attack", 3, "Maren"), "reroll")).toBeVisible();
  await gm.evaluate(() => game.settings.set("dnd5e", "attackRollVisibility", "hideAC"));
  const miss = tray(maren, await foeRolls(gm, "Attack", 3, "Maren"));
  await expect(miss).toHaveText("Fate");
  expect(await heightOf(miss)).toBeLessThanOrEqual(24);
});

test("a dearer payment belongs to one tray, and goes when it closes @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2, major: 1 } });
  const [first, second] = [await roll(maren, "Attack", 3), await roll(maren, "Attack", 4)];
  const more = button(maren.card(first), "More");
  await click(table, more);
  await maren.card(first).getByLabel("Pay with").selectOption("Pay Major");
  await expect(cardFor(maren, first, "reroll")).toContainText("Major");
  await expect(cardFor(maren, second, "reroll")).toContainText("Minor");

  await click(table, more);
  await play(table, gm, cardFor(maren, second, "reroll"), 9);
  await click(table, more);
  await expect(maren.card(first).getByLabel("Pay with")).toHaveValue("");
  await play(table, gm, cardFor(maren, first, "reroll"), 9);
  await expectHand(gm, "Maren", { major: 1 });
});

test("a fireball's tray helps any ally from one picker, says why not, and says who pays @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: RICH, Tobrin: { minor: 2 } });
  const fireball = await foeRolls(gm, "Damage", 6, "Maren", "Tobrin", "Isolde", "Quill");
  const halve = await ui.folded(table, maren, fireball, "halveDamage");
  const whom = tray(maren, fireball).getByLabel("For whom");
  await expect(whom.locator("option")).toHaveText(["For Maren", "For Tobrin", "For Isolde", "For Quill"]);
  expect(await heightOf(tray(maren, fireball))).toBeLessThanOrEqual(160);
  await whom.selectOption("For Quill");
  await expect(halve).toContainText("Minor + Minor");
  await click(table, halve);
  await expect(tobrin.card(fireball)).toContainText("Maren: Halve Damage for Quill");

  await test.step("a helper is told why a card cannot be used", async () => {
    const fumble = await roll(maren, "Attack", 1);
    await expect(tray(maren, fumble)).toBeVisible();
    await expect(await ui.folded(table, tobrin, fumble, "reroll")).toBeDisabled();
    await expect(tray(tobrin, fumble)).toContainText("A natural 1 or 20 is predestined.");
  });

  await test.step("a player of two characters sees whose shard it is, and can pick the other", async () => {
    await gm.evaluate(async () => {
      await game.actors.getName("Tobrin").update({ [`ownership.${game.users.getName("Player 1").id}`]: 3 });
    });
    await setHands(gm, { Maren: { minor: 1 } });
    const id = await roll(maren, "Attack", 5);
    await expect(cardFor(maren, id, "reroll")).toContainText("Minor · Maren");
    await click(table, button(maren.card(id), "More"));
    await tray(maren, id).getByLabel("Who pays").selectOption("Tobrin pays");
    await play(table, gm, cardFor(maren, id, "reroll"), 12);
    await expectHand(gm, "Tobrin", {});
    await expectHand(gm, "Maren", { minor: 1 });
  });
});

test("a card of twelve attacks has one row and a picker @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await gm.evaluate(async () => {
    const weapon = canvas.tokens.controlled[0].actor.items.getName("Longsword");
    await weapon.update({ "system.actions": [{ ...weapon.system.actions[0], attacks: Array(12).fill(5) }] });
  });
  await gm.scriptDice(...Array(24).fill(6));
  const id = await gm.act("Full attack");
  const which = tray(maren, id).getByLabel("Which roll");
  await expect(which.locator("option")).toHaveCount(12);
  expect((await effectsIn(tray(maren, id))).slice(0, 2)).toEqual(["reroll", "halveDamage"]);
  expect(await heightOf(tray(maren, id))).toBeLessThanOrEqual(80);
  await click(table, button(maren.card(id), "More"));
  expect(await heightOf(tray(maren, id))).toBeLessThanOrEqual(216);

  await which.selectOption({ index: 7 });
  await click(table, cardFor(maren, id, "halveDamage"));
  await expect(cardFor(maren, id, "halveDamage")).toHaveCount(0);
  await which.selectOption({ index: 2 });
  await play(table, gm, cardFor(maren, id, "reroll"), 2);
  await expect(which.locator("option:checked")).toHaveText("Attack #3: 7");
  await expect(cardFor(maren, id, "reroll")).toHaveCount(0);
});

test("a chip says that a die is predestined, and leaves a lock to the hand @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  const critical = await foeRolls(gm, "Attack", 20, "Maren");
  await expect(tray(maren, critical)).toHaveText("Predestined: a natural 1 or 20");
  await startCombat(table, gm, "Maren", "Foe 1");
  await must(maren, "use", "@Maren", "step");
  const hit = await foeRolls(gm, "Attack", 15, "Maren");
  await expect(tray(maren, hit)).toHaveText("Fate");
  await expect(ui.hand(maren)).toContainText("No more shards until your next turn.");
  expect(await heightOf(tray(maren, hit))).toBeLessThanOrEqual(24);
});

test("S18: once a hidden 20 has refused a click, the card asks for the shard that would work", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1, miraculous: 1 } });
  const [first, second] = [await foeRolls(gm, "Attack", 20, "Maren"), await foeRolls(gm, "Attack", 20, "Maren")];
  const reroll = cardFor(maren, second, "reroll");
  await expect(reroll).toContainText("Minor");
  await click(table, reroll);
  await ui.expectNotice(maren, "predestined");
  await expect(reroll).toContainText("Miraculous");
  await expect(cardFor(maren, first, "reroll")).toContainText("Minor");
  await play(table, gm, reroll, 2);
  await expect(total(gm, second)).toHaveText("9");
  await expectHand(gm, "Maren", { minor: 1 });

  await click(table, cardFor(maren, first, "reroll"));
  await expect(tray(maren, first)).toHaveText("Predestined: a natural 1 or 20");
});

test("a card warns before its point puts Cheat Death out of reach, and only then", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table);
  const bonus = cardFor(maren, await roll(maren, "Attack", 3), "bonusAfter");
  await expect(bonus).toContainText("Would rule out Cheat Death");
  const tile = await ui.fromHand(table, maren, "bonusBefore");
  await expect(ui.hand(maren).locator(".fate-shards-says.is-shown")).toContainText("Would rule out Cheat Death");
  await tile.hover();
  await expect(ui.hand(maren).getByText("you cannot pay for Cheat Death").filter({ visible: true })).toHaveCount(1);
  for (const heroPoints of [3, 1]) {
    await must(gm, "adjust", "@Maren", { heroPoints });
    await table.settle();
    await expect(bonus).not.toContainText("Cheat Death");
  }
});
