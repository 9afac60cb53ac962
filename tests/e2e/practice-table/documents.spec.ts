/** Rights, updates and unlinked tokens. */
import type * as Client from "../../practice-table/client/index";
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, idFor, longIfOlder, test } from "../harness";
import { FIXTURE, flagsOf, FOE, MAREN, noted, P1, setCount, TOBRIN, update } from "./support";

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test(`lets players write their own documents and nothing else${longIfOlder(generation)}`, async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await gm.act("Start combat");
      const [theirs, mine] = [await gm.chat("/r 1d20"), await player.chat("/r 1d20")];
      const [combat = "", own = "", other = ""] = await gm.evaluate(() => [
        game.combat?.uuid,
        ...["Maren", "Tobrin"].map((name) => game.combat?.combatants.getName(name)?.uuid),
      ]);
      const flag = { "flags.fixture.a": 1 };
      for (const uuid of [MAREN, own, `ChatMessage.${mine}`]) expect(await update(player, uuid, flag)).toBe(true);
      expect(await update(player, combat, { turn: 1 })).toBe(true);
      for (const uuid of [TOBRIN, FOE.actor, other, combat, `ChatMessage.${theirs}`]) {
        await expect(update(player, uuid, flag)).rejects.toThrow("lacks permission");
      }
      await expect(update(player, own, { hidden: true })).rejects.toThrow("lacks permission");
      await expect(setCount(player, 1)).rejects.toThrow("lacks permission");
      const again = gm.evaluate((_id) => ChatMessage.create({ _id, content: "x" }, { keepId: true }), mine);
      await expect(again).rejects.toThrow("already exists");
      expect(table.problems()).toHaveLength(7);
      table.allow(/lacks permission/);
    });

    test(`merges updates after the server answers, with hooks in the right places${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await player.evaluate(() =>
        Hooks.once("preUpdateActor", (_a: unknown, _c: unknown, o: Client.Data) => (o.extra = 1)),
      );
      await gm.evaluate(() =>
        Hooks.once("updateActor", (_a: unknown, _c: unknown, o: Client.Data) => seen.push(["extra", o.extra])),
      );
      await update(player, MAREN, { "flags.fixture": { list: [1, 2], "a.b": 1, n: 0 } });
      await update(player, MAREN, { "flags.fixture": { list: [3], a: { c: 2 } } });
      expect(await update(player, MAREN, { "flags.fixture.n": 0 })).toBe(false);
      await table.settle();
      expect(await flagsOf(gm, MAREN)).toEqual({ list: [3], a: { b: 1, c: 2 }, n: 0 });
      expect(table.network.writes).toHaveLength(2);
      expect(await noted(player, "preUpdateActor")).toHaveLength(3);
      expect([await noted(gm, "preUpdateActor"), await noted(gm, "extra")]).toEqual([[], [[1]]]);
      expect(await noted(gm, "updateActor")).toEqual([[P1], [P1]]);

      await player.evaluate(async () => {
        const actor = game.user.character;
        await Promise.all([1, 2].map(() => actor?.setFlag("fixture", "n", Number(actor.getFlag("fixture", "n")) + 1)));
        await actor?.unsetFlag("fixture", "a.b");
      });
      expect(await flagsOf(player, MAREN)).toEqual({ list: [3], a: { c: 2 }, n: 1 });

      const spelling = { 13: `{"-=list": null, "==a": {d: 3}}`, 14: "{list: _del, a: _replace({d: 3})}" };
      const write = (spelt: 13 | 14) =>
        player.evaluate(`game.user.character.update({"flags.fixture": ${spelling[spelt]}}).then(Boolean)`);
      await write(generation);
      expect(await flagsOf(player, MAREN)).toEqual({ a: { d: 3 }, n: 1 });
      expect(table.problems()).toEqual([]);
      if (generation === 13) await expect(write(14)).rejects.toThrow("_del is not defined");
      else {
        await write(13);
        expect(table.problems().join()).toContain("deprecated");
        table.allow(/deprecated/);
      }
    });

    test("keeps unlinked tokens apart, and copies flags with an actor @long", async ({ openTable }) => {
      const gm = await (await openTable(options)).join("Gamemaster");
      const base = `Actor.${idFor("actor", "Foe 1")}`;
      const twin = await gm.evaluate(async (uuid) => {
        const token = (await fromUuid(uuid)) as Client.TokenDocument;
        const [copy] = (await token.parent?.createEmbeddedDocuments("Token", [token.toObject()])) ?? [];
        await token.actor?.toggleStatusEffect("prone");
        return (copy as Client.TokenDocument).actor?.uuid ?? "";
      }, FOE.token);
      await update(gm, FOE.actor, { "flags.fixture.own": 1 });
      await update(gm, base, { "flags.fixture": { own: 0, shared: 2 } });
      expect(await flagsOf(gm, FOE.actor)).toEqual({ own: 1, shared: 2 });
      expect(await flagsOf(gm, twin)).toEqual({ own: 0, shared: 2 });
      const describe = (uuid: string) =>
        gm.evaluate(async (id) => {
          const actor = (await fromUuid(id)) as Client.Actor;
          return [actor.id, actor.isToken, ...actor.statuses];
        }, uuid);
      expect(await describe(FOE.actor)).toEqual([idFor("actor", "Foe 1"), true, "prone"]);
      expect(await describe(twin)).toEqual([idFor("actor", "Foe 1"), true]);
      const copy = await gm.evaluate<string>(`fromUuidSync("${base}").clone({}, {save: true}).then((a) => a.uuid)`);
      expect(copy).not.toBe(base);
      expect(await flagsOf(gm, copy)).toEqual({ own: 0, shared: 2 });
    });
  });
}
