import { expect, type Seat, test } from "../../harness";
import { must, startCombat } from "../../module";
import { button, cardIn, click, expectHand, prompt, startSolo, trackerRow, wound } from "../support";
import { counter, hud, openHud } from "./support";

const offered = (seat: Seat) =>
  hud(seat)
    .locator("button[data-effect]")
    .evaluateAll((cards) => cards.map(({ dataset }) => dataset.effect));

test("a token's HUD shows its owner's shards, offers what can be used now, and marks a villain", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2 }, gm: { moderate: 1 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  const own = await openHud(table, maren, "Maren");
  await expect(own.locator(".fate-shards-gem")).toHaveText("2 Minor");
  await expect(own.locator(".fate-shards-points")).toBeVisible();
  expect(await offered(maren)).toEqual(["step", "bonusBefore"]);
  // The map is shown at less than half its size, and the panel at its own.
  await expect
    .poll(() => own.evaluate((panel) => panel.getBoundingClientRect().width / panel.offsetWidth))
    .toBeCloseTo(1, 1);

  await click(table, cardIn(own, "step"));
  await expectHand(maren, "Maren", { minor: 1 });
  await expect(counter(maren)).toHaveText("0 of 5 ft");
  await expect(cardIn(own, "step")).toHaveCount(0);
  await expect(own.locator(".fate-shards-why")).toBeVisible();

  await expect(button(await openHud(table, gm, "Maren"), "Fate")).toBeVisible();
  await expect(button(hud(gm), "Villain")).toHaveCount(0);
  const foe = await openHud(table, gm, "Foe 1");
  await expect(foe.locator(".fate-shards-gem")).toHaveText("1 Moderate");
  expect(await offered(gm)).toEqual([]);
  await click(table, button(foe, "Villain"));
  await expect(button(trackerRow(gm, "Foe 1"), "Villain")).toHaveAttribute("aria-pressed", "true");
  expect(await offered(gm)).toEqual(["rollTwice", "stride", "step"]);
  await expect(foe).toContainText("A villain's cards open by themselves.");
});

test("the HUD spoils no draw, and leaves the ways out of a fall to its panel @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  await openHud(table, maren, "Maren");
  await must(gm, "startSession");
  await expect(hud(maren)).toContainText("Drawing");
  await expect(hud(maren).locator("[data-tier]")).toHaveCount(0);

  await must(gm, "adjustAll", [{ holder: "@Maren", shards: { minor: 1, moderate: 1, major: 0, miraculous: 0 } }]);
  await wound(gm, "Maren", 2);
  await expect(cardIn(hud(maren), "negateDamage")).toBeVisible();
  await wound(gm, "Maren", 20);
  await expect(cardIn(prompt(maren), "negateDamage")).toBeVisible();
  await expect(cardIn(hud(maren), "negateDamage")).toHaveCount(0);
});

test("a companion's HUD shows the hand of its player's character, who pays for it @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2 }, gm: { major: 1 } });
  await gm.evaluate(async () => {
    await game.actors.getName("Foe 2").update({ ownership: { [game.users.getName("Player 1").id]: 3 } });
    await canvas.scene.tokens.getName("Foe 2").update({ name: "Wolf", disposition: 1 });
  });
  await table.settle();
  const wolf = await openHud(table, maren, "Wolf");
  await expect(wolf.locator(".fate-shards-who")).toHaveText("Maren");
  await expect(wolf.locator(".fate-shards-gem")).toHaveText("2 Minor");
  await click(table, cardIn(wolf, "step"));
  await expectHand(maren, "Maren", {});
});
