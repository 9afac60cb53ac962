import { expect, GENERATIONS, test } from "../harness";
import { api } from "../module";
import { begin, formulas, stored } from "./dnd5e-support";

for (const generation of GENERATIONS) {
  test(`case 56: under Midi-QOL on v${generation}, armed effects reach an attack, and a reroll says what is left to do @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ system: "dnd5e", generation });
    const { gm, player, use, roll } = await begin(table, { minor: 2, moderate: 1 }, { modules: "midi-qol" });
    await player.targetToken("Foe 1");

    await use("rollTwice");
    await use("bonusBefore");
    const armed = await roll(player, "Attack", 2, 8, 5);
    expect(formulas(table, armed)).toEqual([expect.stringMatching(/^1d20adv \+ 3 \+ 2 \+ 4/), "1d8 + 3"]);
    await expect(player.card(armed).locator(".midi-attack-roll")).toHaveText("17");
    expect(await api(player, "hand", "@Maren")).toMatchObject({ moderate: 0 });
    expect(await api(player, "heroPoints", "@Maren")).toMatchObject({ available: 2 });

    const missed = await roll(player, "Attack", 3);
    const before = stored(table, missed);
    await gm.scriptDice(15);
    await use("reroll", { message: missed });
    expect(stored(table, missed)).toEqual(before);
    await expect(player.card(missed)).toContainText("20");
    await expect(gm.card(missed)).toContainText("it now hits. Apply its damage and effects by hand");
    await expect(player.card(missed)).toContainText("The GM applies the new one");
    await expect(player.card(missed)).not.toContainText("now hits");

    // Midi can hide all of a GM's attack from the players.
    await gm.evaluate(() => game.settings.set("midi-qol", "ConfigSettings", { hideRollDetails: "all" }));
    await gm.selectToken("Foe 1");
    await gm.targetToken("Maren");
    const hidden = await roll(gm, "Attack", 4);
    await expect(player.card(hidden).locator("button[data-effect]")).toHaveCount(0);
    expect(await api(player, "use", "@Maren", "reroll", { message: hidden })).toMatchObject({ ok: false });
  });
}

test("case 56: under Ready Set Roll, armed effects reach an attack, and a reroll changes its card @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, player, use, undo, roll } = await begin(
    table,
    { minor: 2, moderate: 1 },
    { modules: "ready-set-roll-5e" },
  );
  const totals = (id: string) => player.card(id).locator(".rsr-multiroll .dice-total:not(.ignored)");
  await player.targetToken("Foe 1");

  await use("rollTwice");
  await expect(totals(await roll(player, "Attack", 2, 12))).toHaveText(["17"]);
  expect(await api(player, "hand", "@Maren")).toMatchObject({ moderate: 0 });

  const attack = await roll(player, "Attack", 3);
  await gm.scriptDice(20);
  const reroll = await use("reroll", { message: attack });
  await expect(totals(attack)).toHaveText(["25"]);
  await player.scriptDice(4, 5);
  await player.card(attack).locator('[data-action="rsr-damage"]').click();
  await expect(player.card(attack).locator(".rsr-damage")).toHaveText("12");
  // The damage came after the reroll, and outlasts its undo.
  await undo(reroll);
  await expect(totals(attack)).toHaveText(["8"]);
  expect(formulas(table, attack)).toEqual(["1d20 + 3 + 2", "2d8 + 3"]);

  await player.evaluate(() => game.settings.set("ready-set-roll-5e", "alwaysRollMulti", true));
  const dual = await roll(player, "Attack", 4, 18);
  await expect(totals(dual)).toHaveText(["9", "23"]);
  await gm.scriptDice(11);
  await use("reroll", { message: dual });
  await expect(totals(dual)).toHaveText(["16"]);
});
