/** Which attack or save a damage roll follows, when a table does not roll them in neat pairs. */
import { expect, test } from "../../harness";
import { api, must, setHands } from "../../module";
import { roll } from "../../ui/support";
import { sitDown } from "./sit-down";

const PLAIN = 13;
const MISS = 2;

for (const system of ["dnd5e", "pf2e"]) {
  test(`${system}: of several attacks before their damage, none takes another's @long`, async ({ openTable }) => {
    test.slow();
    const table = await openTable({ system });
    const { gm, maren, gms, note, step, expectHp, click, reroll } = await sitDown(table);
    await gm.selectToken("Foe 1");
    await gm.targetToken("Maren");

    /** Attacks from one card in dnd5e, and then damage that names none of them: from that card, or from the sheet. */
    async function volley(naturals, totals) {
      const card = system === "dnd5e" && (await gm.act("Use weapon"));
      const attacks = [];
      for (const natural of naturals) {
        await gm.scriptDice(natural);
        if (card) {
          const button = gm.card(card).locator('[data-action="rollAttack"]');
          await button.click({ modifiers: ["Shift"] });
          await table.settle();
        } else await gm.act("Attack");
        attacks.push(await gm.card().getAttribute("data-message-id"));
      }
      const damage = [];
      for (const total of totals) damage.push(await roll(gm, "Damage", total - (card ? 3 : 4)));
      return { attacks, damage };
    }

    for (const place of [0, 1]) {
      await step(`attack ${place + 1} of two hits now misses, and the GM says which damage was its`, async () => {
        const { attacks, damage } = await volley([PLAIN, PLAIN], [5, 7]);
        await gms.apply("Maren", damage[0], 5);
        await gms.apply("Maren", damage[1], 7);
        await reroll(attacks[place], MISS);
        await expectHp(8);
        for (const id of damage) await expect(note(id)).toContainText("Click only if this is that attack's damage");
        await click(damage[place], `Mark as a miss on Maren: give back ${[5, 7][place]}`);
        await expectHp([13, 15][place]);
      });
    }

    for (const naturals of [
      [MISS, PLAIN],
      [PLAIN, MISS],
    ]) {
      await step(`after ${naturals.join(" and ")}, the damage is the hit's and follows it at once`, async () => {
        const { attacks, damage } = await volley(naturals, [6]);
        await gms.apply("Maren", damage[0], 6);
        await reroll(attacks[naturals.indexOf(PLAIN)], MISS);
        await expectHp(20);
        await expect(note(damage[0], maren)).toContainText("struck out");
      });
    }

    await step("plain damage is not predestined by the natural 20 of another attack", async () => {
      const { damage } = await volley([20, PLAIN], [6]);
      await gms.apply("Maren", damage[0], 6);
      await must(maren, "use", "@Maren", "halveDamage", { message: damage[0] });
      await expectHp(17);
    });
  });
}

test("pf2e: a save belongs to its own casting of a spell @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, gms, step, reroll } = await sitDown(table);
  await maren.selectToken("Maren");
  const cast = () => gm.selectToken("Foe 1").then(() => gm.act("Cast spell"));
  const press = async (seat, card, name) => {
    await seat.card(card).getByRole("button", { name }).click();
    await table.settle();
    return gm.card().getAttribute("data-message-id");
  };
  const rolls = {
    save: (card) => maren.scriptDice(4).then(() => press(maren, card, "Basic Reflex save")),
    async damage(card) {
      await gm.scriptDice(2, 2);
      const id = await press(gm, card, "Roll damage");
      await gms.apply("Maren", id, 0);
      return id;
    },
  };
  const choicesOn = async (id) => (await api(gm, "damageChoices", { id })).length;

  for (const [first, second, castsAgain] of [
    [["save", "damage"], ["save", "damage"], true],
    [["save", "damage"], ["save", "damage"], false],
    [["damage", "save"], ["damage", "save"], false],
    [["damage"], ["save", "damage"], true],
  ]) {
    await step(`${first}, then ${second} from ${castsAgain ? "a new" : "the same"} card`, async () => {
      const castings = [{}, {}];
      let card = await cast();
      for (const kind of first) castings[0][kind] = await rolls[kind](card);
      if (castsAgain) card = await cast();
      for (const kind of second) castings[1][kind] = await rolls[kind](card);

      await reroll(castings[1].save, 14);
      expect([await choicesOn(castings[0].damage), await choicesOn(castings[1].damage)]).toEqual([0, 1]);
      if (!castings[0].save) return;
      await reroll(castings[0].save, 14);
      expect(await choicesOn(castings[0].damage)).toBe(1);
    });
  }
});

test("B5 in dnd5e: struck damage does not tell a player a hidden outcome @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren, note, reroll } = await sitDown(table);
  await setHands(gm, { Maren: { minor: 1 } });
  await maren.targetToken("Foe 1");
  const attack = await roll(maren, "Attack", 17);
  const damage = await roll(maren, "Damage", 4);
  await reroll(attack, 5);
  await expect(note(damage)).toContainText("struck out");
  await expect(note(damage, maren)).toHaveCount(0);
  await expect(maren.card(damage).locator(".dice-total")).toHaveCSS("text-decoration-line", "none");
});

test("generic: hits are reduced and restored with no maximum, and below 0 @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, gms, step, use, undo, expectHp } = await sitDown(table);
  await gm.evaluate(() => game.settings.set("fate-shards", "maxHpPath", "").then(Boolean));

  await step("what was lost comes back", async () => {
    await gms.type("Maren", 8);
    await use("negateDamage");
    await expectHp(20);
  });

  await step("an undo goes below 0 again", async () => {
    await gms.set("Maren", { value: -6 });
    const paid = await use("halveDamage");
    await expectHp(7);
    await undo(paid);
    await expectHp(-6);
  });
});
