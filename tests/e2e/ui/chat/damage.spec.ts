import { expect, test } from "../../harness";
import { cardFor, must, setHands, startEvening } from "../../module";
import { roll, setHp } from "../../foundry/support";
import * as ui from "../support";
import { button, cardIn, click, expectBody, expectHand, expectPoints, foeRolls, hand, prompt, undo } from "../support";

test("S33: damage is reduced before it lands or after, for one victim of several", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 1, moderate: 1 }, Tobrin: { minor: 2 } });

  await test.step("halveDamage, from the roll before it lands", async () => {
    const id = await foeRolls(gm, "Damage", 6, "Maren", "Tobrin");
    await click(table, cardFor(maren, id, "halveDamage"));
    await expect(tobrin.card(id)).toContainText("Maren takes 4 of this 9.");
    await gm.applyDamage(9);
    await expectBody(gm, "Maren", { value: 11 });
    await click(table, button(gm.card(id), "Give back 5"));
    await expectBody(gm, "Maren", { value: 16 });
    await expectBody(gm, "Tobrin", { value: 7 });
    await undo(table, gm, id);
    await expectBody(gm, "Maren", { value: 11 });
    await expectHand(gm, "Maren", { minor: 1, moderate: 1 });
  });

  await test.step("negateDamage, from the chip after it has", async () => {
    await expect(cardIn(hand(maren), "negateDamage")).toContainText("9 → 0");
    await click(table, cardIn(hand(maren), "negateDamage"));
    await expectBody(gm, "Maren", { value: 20 });
    await expect(tobrin.card()).toContainText("9, negated by fate: Maren lost 0.");
    await expect(cardIn(hand(maren), "halveDamage")).toHaveCount(0);
    await undo(table, gm);
    await expectBody(gm, "Maren", { value: 11 });
  });

  await test.step("an ally's hit is folded, and takes a pair", async () => {
    const card = await ui.fromHand(table, tobrin, "halveDamage", { more: true });
    await hand(tobrin).getByLabel("For whom").selectOption("For Maren");
    await expect(card).toContainText("Minor + Minor");
    await click(table, card);
    await expectBody(gm, "Maren", { value: 16 });
    await expectHand(gm, "Tobrin", {});
  });
});

test("S28, H9: a fall is offered its way out, to the player and to an ally who can pay @long", async ({
  openTable,
}) => {
  test.slow();
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 2, major: 1 }, Tobrin: { major: 1 } });
  await ui.wound(gm, "Maren", 25);

  await test.step("wardDeath for oneself empties the hand", async () => {
    await expect(cardIn(prompt(maren), "wardDeath")).toContainText(/Whole hand \(3\)\s+Wake with 3 HP/);
    await expect(prompt(tobrin)).toHaveCount(0);
    await expect(prompt(gm)).toHaveCount(0);
    await click(table, cardIn(prompt(maren), "wardDeath"));
    await expect(cardIn(prompt(maren), "wardDeath").getByRole("alert")).toContainText(
      "This takes all 3 of your shards.",
    );
    await expectHand(gm, "Maren", { minor: 2, major: 1 });
    await click(table, cardIn(prompt(maren), "wardDeath"));
    await expectBody(gm, "Maren", { value: 3 });
    await expectHand(gm, "Maren", {});
    await expect(prompt(maren)).toHaveCount(0);
    await undo(table, gm);
    await expectBody(gm, "Maren", { value: 0 });
    await expectHand(gm, "Maren", { minor: 2, major: 1 });
  });

  await test.step("wardDeath for an ally", async () => {
    await setHands(gm, { Tobrin: { major: 2 } });
    await expect(prompt(tobrin)).toContainText("Maren is down");
    await click(table, button(prompt(tobrin), "Help"), cardIn(prompt(tobrin), "wardDeath"));
    await expect(maren.card()).toContainText("Tobrin: Ward Off Death for Maren");
    await expectBody(gm, "Maren", { value: 3 });
    await expectHand(gm, "Tobrin", {});
    await undo(table, gm);
    await click(table, button(prompt(tobrin), "Not now"));
    await expect(prompt(tobrin)).toHaveCount(0);
  });

  const cheat = cardIn(prompt(maren), "cheatDeath");

  await test.step("cheatDeath, undone", async () => {
    await click(table, cheat, cheat);
    await expectBody(gm, "Maren", { value: 0, statuses: ["unconscious"] });
    await expectPoints(gm, "Maren", { owned: 0 });
    await undo(table, gm);
    await expectBody(gm, "Maren", { statuses: [] });
    await expectPoints(gm, "Maren", { owned: 2 });
  });

  await test.step("the GM draws the injury, rewrites it, and at last removes it (H12)", async () => {
    await click(table, cheat, cheat);
    const { panel } = await ui.openPanel(maren, "Maren");
    const injury = panel.locator(".fate-shards-injury");
    await expect(injury).toHaveText("A lasting injury, which the GM will describe");
    await click(table, button(gm.card(), "Draw one"));
    await expect(injury).toContainText(/Cure: \w/);
    await expect(injury).not.toContainText("<");
    await expect(injury.locator("b")).toHaveText(await gm.card().getByLabel("Lasting injury").inputValue());
    await gm.card().getByLabel("Lasting injury").fill("A split shield arm");
    await gm.card().getByLabel("Its cure").fill("Regeneration");
    await click(table, button(gm.card(), "Save injury"));
    await expect(injury).toHaveText(/A split shield arm\s+Cure: Regeneration/);
    await expect(maren.card()).toContainText("A split shield arm");
    const sheet = await ui.openPanel(gm, "Maren");
    await click(table, button(sheet.panel, "Edit"), button(sheet.panel, "Remove"));
    await expect(injury).toHaveCount(0);
  });
});

test("S32: the offer lasts after death until the GM confirms it @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { major: 1 } });
  await ui.wound(gm, "Maren", 45);
  await ui.setStatus(gm, "Maren", "dead");
  await expect(prompt(maren)).toContainText("Maren is at death's door");
  await click(table, button(await ui.openPouch(table, gm, "Party"), "Confirm death"));
  await expect(prompt(maren)).toHaveCount(0);
  await expect(cardIn(hand(maren), "wardDeath")).toHaveCount(0);
});

test("S33: overkill comes only from a roll that the victim can see coming @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1 } });
  const damage = (name: string, total: number, more = {}) =>
    roll(gm, name, total, { formula: "1d50", flavor: "Damage", ...more });
  const negate = cardIn(prompt(maren), "negateDamage");
  await setHp(gm, "Maren", 5);
  await damage("Foe 1", 6);
  await damage("Maren", 11);
  await damage("Tobrin", 13);
  await damage("Foe 1", 37, { blind: true, whisper: [await gm.evaluate(() => game.user.id)] });
  await foeRolls(gm, "Damage", 6, "Tobrin");
  await ui.target(gm);
  await setHp(gm, "Maren", 0);
  await expect(negate).toContainText("6 → 0");

  await test.step("and from the newest roll, until the GM says that it was the negated one", async () => {
    await setHp(gm, "Maren", 5);
    const message = await damage("Foe 1", 8);
    await must(maren, "use", "@Maren", "negateDamage", { message });
    await damage("Foe 2", 9);
    await setHp(gm, "Maren", 0);
    await expect(gm.card(message)).toContainText("Maren lost 9 since this roll");
    await click(table, button(gm.card(message), "Give back 9"));
    await expectBody(gm, "Maren", { value: 5 });
  });
});

test("S33: without a floor, a hit that leaves exactly 0 has no overkill @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1, major: 1 } });
  await setHp(gm, "Maren", -5);

  await test.step("B8: an undo goes back below 0", async () => {
    await must(gm, "undo", await must(maren, "use", "@Maren", "wardDeath"));
    await expectBody(gm, "Maren", { value: -5 });
  });

  await setHp(gm, "Maren", 5);
  await foeRolls(gm, "Damage", 6, "Maren");
  await setHp(gm, "Maren", 0);
  await expect(cardIn(prompt(maren), "negateDamage")).toContainText("5 → 0");
});

test("S33: a use on a roll reduces a typed loss of its amount, and one of another amount by the GM's click @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 2 } });
  const message = await foeRolls(gm, "Damage", 4, "Maren");
  await setHp(gm, "Maren", 13);
  await expect(cardFor(maren, message, "negateDamage")).toContainText("7 → 0");
  await click(table, cardFor(maren, message, "negateDamage"));
  await expectBody(gm, "Maren", { value: 20 });

  const resisted = await foeRolls(gm, "Damage", 6, "Maren");
  await setHp(gm, "Maren", 13);
  await click(table, cardFor(maren, resisted, "negateDamage"));
  await expectBody(gm, "Maren", { value: 13 });
  await click(table, button(gm.card(resisted), "Give back 7"));
  await expectBody(gm, "Maren", { value: 20 });
});
