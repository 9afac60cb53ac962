/** The GM's tab is cut off before and after each write of each command. It ends paid and applied, or neither. */
import { expect, GENERATIONS, test } from "../harness";
import { api } from "../module";
import { openEvening, SCENARIOS } from "./commands";
import { isClaim, isCommit, outcomeOf, rejoin, stateOf } from "./support";

/** Loading a page is the cost, so the generations take turns at the cuts unless all are asked for. */
const FULL = !!process.env.FULL;
const GMS = ["Gamemaster", "Gamemaster 2"];

for (const generation of GENERATIONS) {
  test(`a GM cut off at any write leaves it paid and applied, or neither (v${generation}) @long`, async ({
    openTable,
  }) => {
    test.setTimeout(FULL ? 1_800_000 : 900_000);
    const table = await openTable({ generation, users: ["Gamemaster 2"] });
    const { evening, stage, rehearse } = await openEvening(table);
    const { gm, player } = evening;
    let [points, cuts] = [0, 0];

    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      const { before, after, writes } = await test.step(name, () => rehearse(scenario));
      for (let nth = 1; nth <= writes.length; nth++, points++) {
        for (const when of ["before", "after"] as const) {
          if (!FULL && (points + generation + Number(when === "after")) % 2) continue;
          await test.step(`${name}, cut ${when} write ${nth}`, async () => {
            const { call } = await stage(scenario);
            const cut = table.network.cutAtWrite({ ...gm.peer, when, nth, match: (write) => !isClaim(write) });
            const asked = scenario.byGm
              ? void api(gm, ...call).catch(() => "the page was reloaded")
              : (scenario.trigger?.(evening) ?? outcomeOf(player, ...call));
            await cut;
            const committed = table.network.writes.some(isCommit);
            // The same GM returns, twice, and then the other.
            await rejoin(table, gm, GMS[Math.floor(++cuts / 3) % 2]);
            const outcome = await asked;
            const told = !scenario.byGm && !scenario.trigger;
            if (told) expect(committed ? ["ok"] : ["ok", "expired"]).toContain(outcome);
            const paid = told ? outcome === "ok" : committed || (scenario.trigger && !scenario.anyway);
            await table.settle();
            expect(await stateOf(player)).toEqual(paid ? after : before);
            expect(await stateOf(gm)).toEqual(paid ? after : before);
          });
        }
      }
    }
    if (FULL) console.log(`v${generation}: ${Object.keys(SCENARIOS).length} commands, ${points} writes, ${cuts} cuts`);
  });
}
