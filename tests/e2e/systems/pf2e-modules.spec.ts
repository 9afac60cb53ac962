/** pf2e with the modules that many of its tables run. */
import { expect, idFor, type Seat, test } from "../harness";
import { api, must, startCombat } from "../module";
import { hand, useFromHand } from "../ui/support";
import { APPLY, begin, effect, result } from "./pf2e-support";

const WORLD = { system: "pf2e", generation: 14 } as const;

const row = (seat: Seat, card: string, name: string) =>
  seat.card(card).locator(".target-row", { has: seat.locator(".target-header .name", { hasText: name }) });
const degree = (seat: Seat, card: string, name: string) => row(seat, card, name).locator(".target-header .degree");

async function targetAll(seat: Seat, ...names: string[]): Promise<void> {
  for (const name of names) {
    await seat.evaluate(`canvas.tokens.get("${idFor("token", name)}").setTarget(true, { releaseOthers: false })`);
  }
}

test("pf2e with Toolbelt: a save on a row has its own cards, and meets armed effects", async ({ openTable }) => {
  const table = await openTable(WORLD);
  const { gm, player, run, ask, use, undo, maren } = await begin(table, { modules: "pf2e-toolbelt" });
  const save = async (seat: Seat, card: string, name: string, face: number) => {
    await seat.scriptDice(face);
    await row(seat, card, name).locator("a.roll").click();
    await table.settle();
  };
  const expectRow = async (card: string, name: string, total: number, outcome: string) => {
    await expect(degree(gm, card, name)).toHaveText(String(total));
    await expect(degree(gm, card, name)).toContainClass(outcome);
  };
  await gm.selectToken("Foe 1");
  await targetAll(gm, "Tobrin", "Maren");

  await test.step("a click on the row changes that row, whatever happens to the others", async () => {
    const spell = await gm.act("Cast spell");
    await save(player, spell, "Maren", 4);
    await expect(row(player, spell, "Tobrin").locator(".fate-shards")).toHaveCount(0);
    await gm.scriptDice(14);
    await row(player, spell, "Maren").locator(effect("reroll")).click();
    await table.settle();
    const rerolled = (await api(gm, "ledger")).at(-1).id;
    await expectRow(spell, "Maren", 19, "success");
    await expect(row(player, spell, "Maren").locator("a.reroll")).toHaveCount(0);

    await save(gm, spell, "Tobrin", 3);
    await must(gm, "use", "@Tobrin", "bonusAfter", { message: spell, roll: 1 });
    await gm.scriptDice(16);
    await row(gm, spell, "Tobrin").locator("a.reroll").click();
    await expectRow(spell, "Tobrin", 23, "success");
    await undo(rerolled);
    await expectRow(spell, "Maren", 9, "failure");
    await expectRow(spell, "Tobrin", 23, "success");
  });

  await test.step("an armed effect goes into a new save, and not into one that moves to the damage", async () => {
    const spell = await gm.act("Cast spell");
    await use("rollTwice");
    await gm.scriptDice(18);
    await save(player, spell, "Maren", 2);
    await expectRow(spell, "Maren", 23, "success");
    expect(await maren()).toMatchObject({ moderate: 3 });

    await use("bonusBefore");
    await gm.card(spell).getByRole("button", { name: "Roll damage" }).click();
    await table.settle();
    const damage = await run(gm, "return game.messages.contents.findLast((message) => message.isRoll).id");
    await expectRow(damage, "Maren", 23, "success");
    expect(await maren()).toMatchObject({ moderate: 3, available: 3 });
    await gm.scriptDice(19);
    expect(await ask("rerollBest", damage)).toMatchObject({ reason: "closed" });
  });
});

test("pf2e with Toolbelt: with a troop among the targets, a save's cards are on its row @long", async ({
  openTable,
}) => {
  const table = await openTable(WORLD);
  const { gm, player, run } = await begin(table, { modules: "pf2e-toolbelt" });
  for (const name of ["Foe 1", "Foe 2"]) {
    await run(
      gm,
      `await game.scenes.active.tokens.get("${idFor("token", name)}").update({ "flags.pf2e.troop.id": "guards" })`,
    );
  }
  await gm.selectToken("Foe 1");
  await targetAll(gm, "Foe 1", "Foe 2", "Maren");
  const spell = await gm.act("Cast spell");
  await expect(player.card(spell).locator(".target-row")).toHaveCount(2);
  await player.scriptDice(4);
  await row(player, spell, "Maren").locator("a.roll").click();
  await expect(row(player, spell, "Maren").locator(effect("reroll"))).toBeVisible();
});

test("pf2e with Toolbelt: rows in an encounter, and what they hide from players @long", async ({ openTable }) => {
  const table = await openTable(WORLD);
  const { gm, player, run, ask, use, undo } = await begin(table, { modules: "pf2e-toolbelt" });
  await startCombat(table, gm, "Tobrin", "Foe 1", "Maren", "Foe 2");
  for (let turn = 0; turn < 2; turn++) await gm.act("Next turn");
  await targetAll(player, "Foe 1", "Foe 2");
  const spell = await player.act("Cast spell");
  await run(gm, `await game.scenes.active.tokens.get("${idFor("token", "Foe 1")}").update({ hidden: true })`);
  await gm.scriptDice(16, 17);
  for (const name of ["Foe 1", "Foe 2"]) {
    await row(gm, spell, name).locator("a.roll").click();
    await table.settle();
  }
  await expect(player.card(spell)).not.toContainText("Foe 1");
  expect(await ask("reroll", spell, { roll: 0 })).toMatchObject({ ok: false });
  await expect(row(player, spell, "Foe 2").locator(effect("reroll"))).toBeVisible();

  await gm.scriptDice(6);
  const forced = await use("reroll", spell, { roll: 1 });
  await expect(degree(player, spell, "Foe 2")).toHaveText("11");
  await expect(degree(player, spell, "Foe 2")).toContainClass("failure");
  await expect(player.card(spell)).not.toContainText(/\b(17|6)\b|%/);

  await player.card(spell).getByRole("button", { name: "Roll damage" }).click();
  await table.settle();
  const damage = await run(gm, "return game.messages.contents.findLast((message) => message.isRoll).id");
  await undo(forced);
  await expect(degree(gm, damage, "Foe 2"), "an undo follows the row to the damage card").toHaveText("22");
});

test("pf2e with Workbench: its options for dying lose nothing @long", async ({ openTable }) => {
  const table = await openTable(WORLD);
  const { gm, player, run, use, undo, roll, press, maren } = await begin(table, { modules: "xdy-pf2e-workbench" });
  const dying = (value: number) => ({ value: 0, conditions: [`Dying ${value}`, "Unconscious"] });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await run(gm, `await maren.update({ "system.attributes.hp.value": 5 })`);

  await test.step("a hit that is negated before it lands drops nobody", async () => {
    const damage = await roll(gm, "Damage", 6);
    await use("negateDamage", damage);
    await press(player, damage, APPLY);
    expect(await maren()).toMatchObject({ value: 5, conditions: [] });
  });

  await test.step("negating the hit that dropped her leaves no wound, and Ward Off Death leaves one", async () => {
    await player.applyDamage(9);
    expect(await maren()).toMatchObject(dying(1));
    const negated = await use("negateDamage");
    expect(await maren()).toMatchObject({ value: 5, conditions: [] });
    await undo(negated);
    expect(await maren()).toMatchObject(dying(1));
    const ward = await use("wardDeath");
    expect(await maren()).toMatchObject({ value: 3, conditions: ["Wounded 1"] });
    await undo(ward);
    expect(await maren()).toMatchObject(dying(1));
  });

  await test.step("a hit that is negated while she is dying brings her no nearer to death", async () => {
    const damage = await roll(gm, "Damage", 2);
    await use("negateDamage", damage);
    await press(player, damage, APPLY);
    expect(await maren()).toMatchObject(dying(1));
  });

  await test.step("a recovery check that Workbench has applied can still be rerolled, and Dying follows", async () => {
    await player.getByRole("button", { name: "Not now" }).click();
    await player.scriptDice(4);
    await player.act("Recovery");
    const recovery = await run(gm, "return game.messages.contents.findLast((message) => message.isRoll).id");
    expect(await maren()).toMatchObject(dying(2));
    await gm.scriptDice(15);
    const bought = await use("reroll", recovery);
    await expect(result(player, recovery)).toContainText("Success");
    expect(await maren()).toMatchObject({ value: 0, conditions: ["Unconscious", "Wounded 1"] });
    await undo(bought);
    expect(await maren()).toMatchObject(dying(2));
  });

  await test.step("Workbench still answers what the table does itself", async () => {
    await player.applyDamage(-4);
    expect(await maren()).toMatchObject({ value: 4, conditions: ["Wounded 1"] });
  });
});

test("pf2e with PF2e HUD: the hand shows the lock and ends an extra turn @long", async ({ openTable }) => {
  const table = await openTable(WORLD);
  const { gm, player, run } = await begin(table, { modules: "pf2e-hud" });
  await startCombat(table, gm, "Foe 1", "Maren");
  await expect(player.locator("#pf2e-hud-tracker li")).toHaveText(["Foe 1", "Maren"]);
  await expect(player.locator("#combat")).toBeHidden();

  await useFromHand(table, player, "extraTurn");
  await useFromHand(table, player, "step");
  await expect(hand(player)).toContainText("No more shards until your next turn.");
  await expect(hand(gm).getByRole("button", { name: "End turn" })).toBeVisible();
  await hand(player).getByRole("button", { name: "End turn" }).click();
  for (const seat of [player, gm]) await expect(hand(seat).getByRole("button", { name: "End turn" })).toHaveCount(0);

  await run(gm, "await game.combat.nextTurn()");
  await expect(hand(player)).not.toContainText("No more shards");
});
