/** Module events and settings between clients, with faults on the way. */
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, longIfOlder, test } from "../harness";
import { emit, FIXTURE, getCount, GM, noted, P1, setCount, variant } from "./support";

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test("relays module events with their sender, and loses or repeats them on request @long", async ({
      openTable,
    }) => {
      const table = await openTable(options);
      const player = await table.join("Player 1");
      expect(await player.evaluate(() => game.users.activeGM)).toBeNull();
      await emit(player, "unheard");
      await table.settle();
      const [gm, secondTab] = [await table.join("Gamemaster"), await table.join("Gamemaster")];

      table.network.setLatency({ up: 5, down: 5, jitter: 40 });
      table.network.dropEmit(({ payload }) => payload === 2);
      table.network.duplicateEmit(({ payload }) => payload === 3);
      await player.evaluate(() => [new Set([1]), 2, 3, 4].forEach((n) => game.socket.emit("module.fixture", n)));
      await table.settle();
      for (const tab of [gm, secondTab]) expect(await noted(tab, "socket")).toEqual([{}, 3, 3, 4].map((n) => [n, P1]));
      expect(await noted(player, "socket")).toEqual([]);
      expect(table.network.emits.map(({ copies }) => copies)).toEqual([1, 1, 0, 2, 1]);

      const asker = await player.evaluate(() => game.users.activeGM?.query("fixture.who", {}));
      expect(asker).toBe(generation === 13 ? null : "Player 1");
      await table.leave(gm);
      expect(await noted(player, "userConnected")).toEqual([["Gamemaster", true]]);
      await table.leave(secondTab);
      expect((await noted(player, "userConnected")).at(-1)).toEqual(["Gamemaster", false]);
    });

    test("stays silent without socket: true @long", async ({ openTable }) => {
      const table = await openTable({ generation, modules: [variant({ socket: false })] });
      const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
      await emit(player, 1);
      await table.settle();
      expect(await noted(gm, "socket")).toEqual([]);
    });

    test(`keeps settings for those who may write them, and cuts a GM off at a write${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable({ ...options, users: ["Gamemaster 2", "Assistant"] });
      const assistant = await table.join("Assistant");
      const [second, gm] = [await table.join("Gamemaster 2"), await table.join("Gamemaster")];
      table.allow(/lacks permission/);
      await expect(setCount(assistant, 1)).rejects.toThrow("lacks permission");
      for (const value of [1, 1, 2]) await setCount(gm, value);
      await table.settle();
      expect(await noted(assistant, "onChange")).toEqual([[1], [2]]);
      expect([await noted(second, "createSetting"), await noted(second, "updateSetting")]).toEqual([[[GM]], [[GM]]]);
      await assistant.evaluate(() => game.settings.set("fixture", "mine", 7));
      expect(await assistant.evaluate(() => game.settings.get("fixture", "mine"))).toBe(7);
      expect(await gm.evaluate(() => game.settings.get("fixture", "mine"))).toBe(0);

      for (const [seat, when, left] of [
        [gm, "before", 3],
        [second, "after", 4],
      ] as const) {
        const cut = table.network.cutAtWrite({ ...seat.peer, when, nth: 2 });
        await setCount(seat, 3);
        // An equal value is not sent, so the second GM's first write is this one.
        if (seat === second) await setCount(seat, 5);
        await seat.evaluate(() => void game.settings.set("fixture", "count", 4));
        await cut;
        await table.settle();
        expect(await getCount(assistant)).toBe(left);
        expect(await getCount(seat)).not.toBe(4);
      }
      expect(await assistant.evaluate(() => game.users.activeGM?.name)).toBe("Assistant");
    });
  });
}
