/** Combat hooks. */
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, OTHER_SCENE_ID, test } from "../harness";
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
      await table.settle();
      expect(await player.evaluate(() => game.combats.filter(({ active }) => active).length)).toBe(1);
      expect(await player.evaluate(() => game.users.activeGM?.viewedScene)).toBe(OTHER_SCENE_ID);
    });
  });
}

test("a write to a combatant keeps the acting one, and carries the turn that it was sent at @long", async ({
  openTable,
}) => {
  const gm = await (await openTable({ modules: [FIXTURE] })).join("Gamemaster");
  await gm.scriptDice(20, 16, 12, 8, 4, 1);
  await gm.act("Start combat");
  const seen = await gm.evaluate(async () => {
    const combat = game.combat!;
    const [first, second, third] = combat.turns;
    await combat.setInitiative(third!.id, 99);
    const kept = [combat.turn, combat.combatant === first];
    let inHook: unknown;
    Hooks.once("deleteCombatant", () => (inHook = combat.turns.includes(first!)));
    await first!.delete();
    const succeeded = combat.combatant === second;
    await Promise.all([combat.nextTurn(), third!.update({ hidden: true })]);
    return { kept, inHook, succeeded, draggedBack: combat.combatant === second };
  });
  expect(seen).toEqual({ kept: [1, true], inHook: true, succeeded: true, draggedBack: true });
});
