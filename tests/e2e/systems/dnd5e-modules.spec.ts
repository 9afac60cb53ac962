import { expect, GENERATIONS, type Seat, test } from "../harness";
import { api, cardFor } from "../module";
import { begin, formulas, stored } from "./dnd5e-support";

for (const generation of GENERATIONS) {
  test(`under Midi-QOL on v${generation}, armed effects reach an attack, and a reroll says what is left to do @long`, async ({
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
    for (const seat of [player, await table.join("Gamemaster", { view: "stream" })]) {
      await expect(seat.card(missed)).toContainText("The GM applies the new one");
      await expect(seat.card(missed)).not.toContainText("now hits");
    }
  });
}

test("under Midi-QOL, a reroll to a natural 20 does not tell players whether the old die hit @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, player, use, roll } = await begin(table, { minor: 1 }, { modules: "midi-qol" });
  await player.targetToken("Foe 1");
  const missed = await roll(player, "Attack", 3);
  await gm.scriptDice(20);
  await use("reroll", { message: missed });
  await expect(gm.card(missed)).toContainText("treated this as a miss");
  await expect(player.card(missed)).toContainText("The GM applies the new one");
  await expect(player.card(missed)).not.toContainText("as a miss");
});

const configureMidi = (gm: Seat, settings: object) =>
  gm.evaluate((to) => game.settings.set("midi-qol", "ConfigSettings", to), settings);

test("what Midi-QOL hides from players has no cards and no dice for them @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, use, roll } = await begin(table, { minor: 2 }, { modules: "midi-qol" });
  const expectNothingOn = async (message: string, effect: string) => {
    await expect(player.card(message).locator(`button[data-effect="${effect}"]`)).toHaveCount(0);
    expect(await api(player, "use", "@Maren", effect, { message })).toMatchObject({ ok: false });
  };
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");

  await configureMidi(gm, { gmAttackDisplay: "hidden", gmDamageDisplay: "hidden" });
  const hidden = await roll(gm, "Attack", 17, 4);
  await expectNothingOn(hidden, "burnEnemyReroll");
  await expectNothingOn(hidden, "halveDamage");

  await configureMidi(gm, { gmAttackDisplay: "attackTotal" });
  const totalOnly = await roll(gm, "Attack", 17, 4);
  await gm.scriptDice(3);
  await use("burnEnemyReroll", { message: totalOnly });
  expect((await api(player, "ledger")).at(-1).dice).toBeUndefined();

  const obscured = await player.evaluate(async () => {
    const flagged = { data: { flags: { "midi-qol": { obscureRoll: true } } } };
    await game.user.character.rollSavingThrow({ ability: "wis" }, { configure: false }, flagged);
    return game.messages.contents.at(-1).id;
  });
  await table.settle();
  await expectNothingOn(obscured, "reroll");
});

test("the saves that Midi-QOL adds to a spell's card are the targets' own @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, use, roll } = await begin(table, { minor: 3 }, { modules: "midi-qol" });
  const spellCard = () => gm.evaluate(() => game.messages.contents.findLast(({ type }) => type === "usage").id);

  await configureMidi(gm, { autoCheckSaves: "allShow" });
  await player.targetToken("Foe 1");
  const hers = await roll(player, "Cast spell", 2, 2, 2, 5);
  expect(await api(player, "latestRoll", "@Maren")).toBeUndefined();
  expect(await api(player, "use", "@Maren", "bonusAfter", { message: hers })).toMatchObject({ reason: "not-yours" });

  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const foes = await roll(gm, "Cast spell", 4, 4, 4, 3);
  await gm.scriptDice(18);
  await use("reroll", { message: foes });
  await expect(gm.card(foes)).toContainText("it now succeeds");

  // A save that has a message of its own is changed there, and only there.
  await configureMidi(gm, { saveMessages: true });
  const save = await roll(gm, "Cast spell", 4, 4, 4, 3);
  expect(await api(player, "use", "@Maren", "reroll", { message: await spellCard() })).toMatchObject({ ok: false });
  await use("reroll", { message: save });
});

test("under RSReforged, armed effects reach an attack, and a reroll changes its card @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14, systemVersion: "5.3.3" });
  const { gm, player, use, undo } = await begin(table, { minor: 2, moderate: 1 }, { modules: "rsreforged" });
  const totals = (id: string) => player.card(id).locator(".rsr-multiroll .dice-total:not(.ignored)");
  const attackWith = (...faces: number[]) => player.scriptDice(...faces).then(() => player.act("Attack"));
  await player.targetToken("Foe 1");

  await use("rollTwice");
  await expect(totals(await attackWith(2, 12, 4))).toHaveText(["17"]);
  expect(await api(player, "hand", "@Maren")).toMatchObject({ moderate: 0 });

  await gm.evaluate(() => game.settings.set("rsreforged", "manualDamageMode", 2));
  const attack = await attackWith(3);
  await gm.scriptDice(20);
  await cardFor(player, attack, "reroll").click();
  await expect(totals(attack)).toHaveText(["25"]);
  await player.scriptDice(4, 5);
  await player.card(attack).locator('[data-action="rsr-damage"]').click();
  await expect(player.card(attack).locator(".rsr-damage")).toHaveText("12");
  // The damage came after the reroll, and outlasts its undo.
  await undo((await api(gm, "ledger")).at(-1).id);
  await expect(totals(attack)).toHaveText(["8"]);
  const kept = await gm.evaluate((id) => game.messages.get(id).flags.rsreforged.rolls, attack);
  expect(kept.map(({ formula }) => formula)).toEqual(["1d20 + 3 + 2", "2d8 + 3"]);

  await player.evaluate(() => game.settings.set("rsreforged", "alwaysRollMulti", true));
  const dual = await attackWith(4, 18);
  await expect(totals(dual)).toHaveText(["9", "23"]);
  await gm.scriptDice(11);
  await use("reroll", { message: dual });
  await expect(totals(dual)).toHaveText(["16"]);
});

for (const [name, modules, systemVersion, apply] of [
  ["Midi-QOL", "midi-qol", "6.0.6", ".midi-apply"],
  ["RSReforged", "rsreforged", "5.3.3", '[data-action="rsr-apply-damage"]'],
]) {
  test(`damage on a card of ${name} is dealt by Deal, and the card promises nothing else @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ system: "dnd5e", generation: 14, systemVersion });
    const { gm, player, use, body } = await begin(table, { minor: 4 }, { modules });
    const halvedAttack = async (left = 4) => {
      await gm.selectToken("Foe 1");
      await gm.scriptDice(17, 5);
      const card = await gm.act("Attack");
      await use("halveDamage", { message: card });
      await expect(player.card(card)).toContainText(`Maren takes ${left} of this 8`);
      for (const seat of [gm, player]) await expect(seat.card(card)).not.toContainText("comes off");
      await expect(gm.card(card)).not.toContainText("counts no resistance");
      return card;
    };
    await gm.targetToken("Maren");

    await gm
      .card(await halvedAttack())
      .getByRole("button", { name: "Deal 4" })
      .click();
    await table.settle();
    expect(await body()).toMatchObject({ hp: 16 });

    // The module's own button deals all of it, and one click gives the half back.
    const card = await halvedAttack();
    await gm.selectToken("Maren");
    await gm.card(card).locator(apply).click();
    await table.settle();
    expect(await body()).toMatchObject({ hp: 8 });
    await gm.card(card).getByRole("button", { name: "Give back 4" }).click();
    await table.settle();
    expect(await body()).toMatchObject({ hp: 12 });

    await gm.evaluate(() =>
      game.actors
        .getName("Maren")
        .update({ "system.traits.dr.value": ["slashing"] })
        .then(Boolean),
    );
    await gm
      .card(await halvedAttack(2))
      .getByRole("button", { name: "Deal 2" })
      .click();
    await table.settle();
    expect(await body()).toMatchObject({ hp: 10 });

    // What the resistance leaves is not taken for the halved amount.
    const resisted = await halvedAttack(2);
    await gm.selectToken("Maren");
    await gm.card(resisted).locator(apply).click();
    await gm.card(resisted).getByRole("button", { name: "Give back 2" }).click();
    await table.settle();
    expect(await body()).toMatchObject({ hp: 8 });
  });
}
