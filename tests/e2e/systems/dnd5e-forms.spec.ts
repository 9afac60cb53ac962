import { expect, test } from "../harness";
import { api, cardFor, startCombat } from "../module";
import { begin, formulas, MAREN, total } from "./dnd5e-support";

const original = (seat, method) =>
  seat.evaluate(([uuid, name]) => game.modules.get("fate-shards").api[name](fromUuidSync(uuid)), [MAREN, method]);

const asBear = (seat, method, ...args) =>
  seat.evaluate(
    ([name, method, effect, message]) => {
      const { actor } = canvas.scene.tokens.getName(name);
      return game.modules
        .get("fate-shards")
        .api[method](actor, effect, message && { message: game.messages.get(message) });
    },
    ["Maren (Bear)", method, ...args],
  );

test("in Wild Shape her own shards, points and lock count, and nothing is lost on reverting", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, use, roll, body } = await begin(table, { minor: 3, moderate: 1 });
  await startCombat(table, gm, "Maren", "Foe 1");
  await gm.selectToken("Maren");
  await gm.act("Wild Shape");
  await player.selectToken("Maren (Bear)");
  // The bear's four levels are no milestone.
  expect(await asBear(player, "heroPoints")).toEqual(await original(player, "heroPoints"));

  const save = await roll(player, "Save", 3);
  await gm.scriptDice(15);
  await cardFor(player, save, "reroll").click();
  await expect(total(player, save)).toHaveText("17");
  expect(await asBear(player, "use", "burnReroll", await roll(player, "Skill", 2))).toMatchObject({ ok: true });
  await player.applyDamage(10);

  // A macro that names her own actor heals the body that is in play.
  const recovered = await player.evaluate(
    (uuid) => game.modules.get("fate-shards").api.use(fromUuidSync(uuid), "recoverHp"),
    MAREN,
  );
  expect(recovered).toMatchObject({ ok: true });
  await player.applyDamage(8);
  expect(await asBear(player, "use", "bonusBefore")).toMatchObject({ ok: true });

  await gm.act("Revert form");
  expect(await body()).toMatchObject({ hp: 12 });
  expect(await original(player, "hand")).toMatchObject({ minor: 2 });
  expect(await original(player, "heroPoints")).toMatchObject({ available: 1 });
  expect(await api(player, "use", "@Maren", "halveDamage")).toMatchObject({ reason: "locked" });
  expect(formulas(table, await roll(player, "Save", 10))[0]).toContain("+ 4");

  await api(gm, "unlock", "@Maren");
  await use("halveDamage");
  expect(await body()).toMatchObject({ hp: 16 });
});

for (const reverter of ["gm", "player"] as const) {
  test(`after the ${reverter} reverts her, the form's uses can be undone and the party has no bear @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ system: "dnd5e" });
    const seats = await begin(table, { minor: 2 });
    const { gm, player, undo, roll, body } = seats;
    await gm.selectToken("Maren");
    await gm.act("Wild Shape");
    await player.selectToken("Maren (Bear)");
    await player.applyDamage(12);
    const halved = await asBear(player, "use", "halveDamage");
    const recovered = await asBear(player, "use", "recoverHp");
    await gm.selectToken("Foe 1");
    await gm.targetToken("Maren (Bear)");
    const damage = await roll(gm, "Damage", 5);
    expect(await asBear(player, "use", "halveDamage", damage)).toMatchObject({ ok: true });

    await gm.selectToken("Maren (Bear)");
    await seats[reverter].act("Revert form");
    await undo(recovered.id);
    expect(await body()).toMatchObject({ hp: 14 });
    await undo(halved.id);
    expect(await body()).toMatchObject({ hp: 8 });
    await gm.evaluate(
      ([uuid, id]) =>
        fromUuidSync(uuid)
          .applyDamage(8, { origin: game.messages.get(id) })
          .then(Boolean),
      [MAREN, damage],
    );
    await expect.poll(body).toMatchObject({ hp: 4 });

    await gm.evaluate(() => game.modules.get("fate-shards").api.openPouch());
    const pouch = gm.locator("#fate-shards-pouch");
    await pouch.locator('[data-action="tab"][data-tab="party"]').click();
    await expect(pouch.locator('.tab[data-tab="party"]')).toContainText("Maren");
    await expect(pouch.locator('.tab[data-tab="party"]')).not.toContainText("Bear");
  });
}

test("a heal from before Wild Shape is undone on the form, and stays undone on reverting @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, player, undo, body } = await begin(table, {});
  await player.selectToken("Maren");
  await player.applyDamage(12);
  const recovered = await api(player, "use", "@Maren", "recoverHp");
  await gm.selectToken("Maren");
  await gm.act("Wild Shape");
  await undo(recovered.id);
  await gm.selectToken("Maren (Bear)");
  await gm.act("Revert form");
  expect(await body()).toMatchObject({ hp: 8 });
});
