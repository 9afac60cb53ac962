/** Combat hooks. */
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, test } from "../harness";
import { FIXTURE, forget, noted } from "./support";

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test("fires combat hooks on the right clients @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster");
      const player = await table.join("Player 1");
      const hooksAfter = async (step: () => Promise<unknown>) => {
        await forget(gm, player);
        await step();
        await table.settle();
        return [(await noted(gm, "combat")).join(" "), (await noted(player, "combat")).join(" ")];
      };
      const [onGM, elsewhere] = ["updateCombat combatTurnChange", "combatTurnChange updateCombat"];
      const run = (code: string) => hooksAfter(() => gm.evaluate(`game.combat.${code}.then(Boolean)`));

      await gm.scriptDice(20, 5, 4, 3, 2, 1);
      expect(await hooksAfter(() => gm.act("Start combat"))).toEqual([`combatStart ${onGM}`, elsewhere]);
      await expect(player.locator(".combatant.active .name")).toHaveText("Maren");
      expect(await hooksAfter(() => player.act("End turn"))).toEqual([onGM, `combatTurn ${elsewhere}`]);
      expect(await run("previousTurn()")).toEqual([`combatTurn ${onGM}`, elsewhere]);
      expect(await run("nextRound()")).toEqual([`combatRound ${onGM}`, elsewhere]);
      expect(await run("update({ round: 1 })")).toEqual([onGM, elsewhere]);
      await run("previousTurn()");
      expect(table.world().Combat).toMatchObject([{ round: 0, turn: null }]);
      expect(await run("delete()")).toEqual(["deleteCombat", "deleteCombat"]);

      const viewed = await gm.evaluate(async () => {
        await Combat.createDocuments(game.scenes.map(({ id }) => ({ scene: id, active: true })));
        await game.scenes.getName("The Tavern")?.view();
        return [game.combats.size, game.combat?.scene?.name, game.actors.getName("Maren")?.getActiveTokens()];
      });
      expect(viewed).toEqual([2, "The Tavern", []]);
    });
  });
}
