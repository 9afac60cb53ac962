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

test("case 53: in Wild Shape her own shards, points and lock count, and nothing is lost on reverting", async ({
  openTable,
}) => {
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

test("case 53: the copy that a player leaves behind is no character of its own @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, player } = await begin(table, { minor: 1 });
  await gm.selectToken("Maren");
  await gm.act("Wild Shape");
  await player.selectToken("Maren (Bear)");
  await player.act("Revert form");
  expect(table.world().Actor.map(({ name }) => name)).toContain("Maren (Bear)");
  await gm.evaluate(() => game.modules.get("fate-shards").api.openPouch());
  const pouch = gm.locator("#fate-shards-pouch");
  await pouch.locator('[data-action="tab"][data-tab="party"]').click();
  await expect(pouch.locator('.tab[data-tab="party"]')).toContainText("Maren");
  await expect(pouch).not.toContainText("Bear");
});
