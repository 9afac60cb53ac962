import { expect, type Seat, test } from "../../harness";
import { api, cardFor, must, startCombat } from "../../module";
import { button, cardIn, click, expectHand, gem, hand, roll, startSolo, target, trackerRow, tray } from "../support";

const mark = (gm: Seat, name: string) => button(trackerRow(gm, name), "Villain");
const rowOf = (gm: Seat, message: string, name: string) => gm.card(message).getByRole("group", { name, exact: true });
const cards = (seat: Seat, message: string) => seat.card(message).locator("button[data-effect]");

/** Who paid what for whom, in the latest use. */
async function lastUse(gm: Seat) {
  const { who, ally, pay } = (await api(gm, "ledger")).findLast(({ type }) => type === "use");
  return [who.name, ally?.name, pay.join(" ")];
}

test("cards open by themselves only for a villain, and under an area effect each victim has a row", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { gm: { minor: 2, moderate: 1, major: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1", "Foe 2");
  await gm.selectToken("Foe 1");
  const attack = await roll(gm, "Attack", 4);
  await expect(button(gm.card(attack), "Fate")).toBeVisible();
  await expect(cards(gm, attack)).toHaveCount(0);

  await click(table, mark(gm, "Foe 1"));
  await expect(mark(gm, "Foe 1")).toHaveAttribute("aria-pressed", "true");
  await expect(cardFor(gm, attack, "reroll")).toBeVisible();
  for (const none of [mark(gm, "Maren"), mark(maren, "Foe 1")]) await expect(none).toHaveCount(0);

  await gm.selectToken("Foe 2");
  await target(maren, "Foe 1", "Foe 2");
  const fireball = await roll(maren, "Damage", 7);
  await expect(button(rowOf(gm, fireball, "Foe 2"), "Fate")).toBeVisible();
  await expect(tray(gm, fireball)).toHaveCount(2);
  await click(table, cardIn(rowOf(gm, fireball, "Foe 1"), "negateDamage"));
  expect(await lastUse(gm)).toEqual(["Foe 1", undefined, "moderate"]);
  await click(table, button(rowOf(gm, fireball, "Foe 2"), "Fate"), cardIn(rowOf(gm, fireball, "Foe 2"), "halveDamage"));
  expect(await lastUse(gm)).toEqual(["Foe 2", undefined, "minor"]);
  await expectHand(gm, "gm", { minor: 1, major: 1 });

  await click(table, mark(gm, "Foe 1"));
  await must(gm, "unlock", "@Foe 1");
  await expect(button(gm.card(attack), "Fate")).toBeVisible();
  await expect(cards(gm, attack)).toHaveCount(0);
});

test("S14: the creature that an effect is for pays for itself, whichever token is selected @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { gm: { minor: 4, moderate: 1, major: 1 } });
  await gm.selectToken("Foe 2");
  const unfold = async () => {
    const message = await maren.chat("/r 6d6");
    await click(table, button(gm.card(message), "Fate"));
    return tray(gm, message);
  };
  const fireball = await unfold();
  await fireball.getByLabel("For whom").selectOption("For Foe 1");
  await click(table, cardIn(fireball, "negateDamage"));
  expect(await lastUse(gm)).toEqual(["Foe 1", undefined, "moderate"]);

  const second = await unfold();
  await second.getByLabel("Who pays").selectOption("Foe 1 pays");
  await expect(cardIn(second, "halveDamage")).toContainText("Minor + Minor");
  await second.getByLabel("Who pays").selectOption("Foe 2 pays");
  await second.getByLabel("For whom").selectOption("For Foe 1");
  await expect(cardIn(second, "halveDamage")).not.toContainText("+");
  await second.getByLabel("Who pays").selectOption("Foe 2 pays");
  await click(table, cardIn(second, "halveDamage"));
  expect(await lastUse(gm)).toEqual(["Foe 2", "Foe 1", "minor minor"]);
});

test("the GM's hand stays theirs when they select a player's token, until they ask for that player's @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm } = await startSolo(table, { Maren: { minor: 3 }, gm: { minor: 1 } });
  await gm.selectToken("Maren");
  await table.settle();
  await expect(gem(gm, "minor")).toContainText("1");
  await expect(hand(gm)).not.toContainText("Maren");

  await click(table, gem(gm, "minor"), button(hand(gm), "Play Maren's hand"));
  await expect(gem(gm, "minor")).toContainText("3");
  await click(table, cardIn(hand(gm), "step"));
  await expectHand(gm, "Maren", { minor: 2 });

  await gm.selectToken("Foe 1");
  await expect(hand(gm)).toContainText("The GM's hand, for Foe 1");
  await gm.selectToken("Maren");
  await expect(gem(gm, "minor")).toContainText("1");
});

test("pf2e: a spell's damage names no target, and each foe that its caster had targeted has a row @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { gm: { minor: 1 } });
  await target(maren, "Foe 1", "Foe 2");
  await click(table, button(maren.card(await maren.act("Cast spell")), "Roll damage"));
  const fire = await gm.card().getAttribute("data-message-id");
  await expect(button(rowOf(gm, fire, "Foe 1"), "Fate")).toBeVisible();
  await click(table, button(rowOf(gm, fire, "Foe 2"), "Fate"), cardIn(rowOf(gm, fire, "Foe 2"), "halveDamage"));
  expect(await lastUse(gm)).toEqual(["Foe 2", undefined, "minor"]);
});
