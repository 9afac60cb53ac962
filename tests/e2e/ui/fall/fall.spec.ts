/** The panel of a fall. */
import { expect, test } from "../../harness";
import { cardFor, must, setHands, startCombat, startEvening } from "../../module";
import { expectAccessible } from "../draw/support";
import * as ui from "../support";
import { button, cardIn, click, prompt } from "../support";

test("whoever drops or dies is offered the way out, wherever their hand is @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { major: 1 } });
  await ui.wound(gm, "Maren", 20);
  await expect(cardIn(prompt(maren), "wardDeath")).toBeInViewport();
  await ui.wound(gm, "Tobrin", 40);
  await ui.setStatus(gm, "Tobrin", "dead");
  await expect(cardIn(prompt(tobrin), "cheatDeath")).toBeInViewport();
  await expect(prompt(tobrin)).toContainText("no help against Constitution damage or death effects");
});

const WAYS_OUT = ["halveDamage", "negateDamage", "wardDeath", "cheatDeath"];
const waysOn = (surface) =>
  surface
    .locator(WAYS_OUT.map((effect) => `button[data-effect="${effect}"]`).join())
    .evaluateAll((cards) => cards.map((card) => card.dataset.effect));

test("while the panel is open each way out has one button on the page, with a bar of what it leaves", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1, moderate: 1, major: 1 } });
  await ui.openPanel(maren, "Maren");
  await click(table, ui.gem(maren, "minor"));
  await ui.wound(gm, "Maren", 40);

  await expect(prompt(maren).locator("img.fate-shards-portrait")).toBeVisible();
  await expect.poll(() => waysOn(maren)).toEqual(["halveDamage", "negateDamage", "wardDeath", "cheatDeath"]);
  expect(await waysOn(prompt(maren))).toHaveLength(4);
  await expect(prompt(maren).locator(".fate-shards-leaves")).toHaveText([/^0 \//, /^20 \/ 20/, /^3 \//, /^0 \//]);
  await expect(prompt(maren).locator(".fate-shards-bar").nth(2)).toHaveCSS("--fate-shards-share", "15%");
  await expect(cardIn(prompt(maren), "halveDamage")).toContainText("dying, but alive");

  await click(table, button(prompt(maren), "Not now"));
  await expect(prompt(maren)).toHaveCount(0);
  await expect(cardIn(ui.hand(maren), "halveDamage").first()).toBeVisible();
});

test("a card that would leave her down never comes first, and says so, under a roll too @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(
    table,
    { Maren: { minor: 1, moderate: 1 } },
    { theme: "light", tablet: true },
  );
  await maren.emulateMedia({ reducedMotion: "reduce" });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp": { value: 4 } });
  // That loss could be halved too, until its session is over.
  await must(gm, "endSession");
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 1, moderate: 1 }, gm: {} });
  const damage = await ui.foeRolls(gm, "Damage", 8, "Maren");
  await expect.poll(() => waysOn(maren.card(damage))).toEqual(["negateDamage"]);
  await expect(await ui.folded(table, maren, damage, "halveDamage")).toContainText("Not enough");
  expect(await waysOn(maren.card(damage))).toEqual(["negateDamage", "halveDamage"]);

  await gm.applyDamage(Number(await ui.total(gm, damage).textContent()));
  await expect.poll(() => waysOn(prompt(maren))).toEqual(["negateDamage", "cheatDeath", "halveDamage"]);
  await expect(cardIn(prompt(maren), "halveDamage")).toContainText("Not enough: Maren would still be down.");
  await expect(cardFor(maren, damage, "negateDamage")).toHaveCount(0);
  await expectAccessible(maren, ".fate-shards-prompt");
  expect(await ui.smallTargets(maren)).toEqual([]);
});

test("a reduction is offered for an earlier hit where the latest is too small to matter @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  for (const amount of [24, 2]) await ui.wound(gm, "Maren", amount);
  await expect(cardIn(prompt(maren), "halveDamage")).toContainText("24 → 12");
  await click(table, cardIn(prompt(maren), "halveDamage"));
  await ui.expectBody(gm, "Maren", { value: 6 });
});

test("with no way out a player gets one line that says why, and an ally gets nothing or a fold @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, tobrin } = await startEvening(table, { Tobrin: { minor: 1, major: 2 } });
  await startCombat(table, gm, "Foe 1", "Maren", "Tobrin");
  await must(maren, "use", "@Maren", "bonusAfter", { message: await ui.roll(maren, "Attack", 5) });
  await must(tobrin, "use", "@Tobrin", "step");
  const { panel } = await ui.openPanel(maren, "Maren");
  await ui.wound(gm, "Maren", 40);

  await expect(prompt(maren)).toHaveText(/death's door\s+Cheat Death takes 2 hero points, and you have 1 left\.\s*$/);
  await expect(maren.locator("button[data-effect]:not(#chat *)")).toHaveCount(0);
  await expect(panel).toContainText("1 of 2 hero points");
  await expect(prompt(tobrin)).toHaveCount(0);

  await must(gm, "unlock", "@Tobrin");
  await expect(prompt(tobrin)).toContainText("Maren is at death's door");
  expect(await waysOn(prompt(tobrin))).toEqual([]);
  await click(table, button(prompt(tobrin), "Help"));
  expect(await waysOn(tobrin)).toEqual(await waysOn(prompt(tobrin)));
  await expect(cardIn(prompt(tobrin), "wardDeath")).toBeVisible();

  await setHands(gm, { Maren: { minor: 1, major: 1 } });
  await expect(cardIn(prompt(maren), "wardDeath")).toBeVisible();
  await expect(prompt(maren)).toContainText("Cheat Death takes 2 hero points");
  await expect(prompt(maren).locator('[aria-disabled="true"]')).toHaveCount(0);
});

test("Halve never comes before a Negate that the same shard would buy @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1 } });
  const damage = await ui.foeRolls(gm, "Damage", 4, "Maren");
  await expect.poll(() => waysOn(maren.card(damage))).toEqual(["negateDamage", "halveDamage"]);
  await ui.wound(gm, "Maren", 20);
  await expect.poll(() => waysOn(prompt(maren))).toEqual(["negateDamage", "cheatDeath", "halveDamage"]);
});

test("a loss that was typed down to 0 says what it counts as, since it may have been more @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
  await ui.updateActor(gm, "Maren", { "system.attributes.hp": { value: 0 } });
  await expect(cardIn(prompt(maren), "halveDamage")).toContainText(/Minor\s+Counted as 20 → 10/);
});
