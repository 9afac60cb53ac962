/**
 * The GM's tab is cut off in the middle of a command, and the next finishes it on Foundry's documents. Every cut of
 * every write is tried in memory, in tests/foundry/queue/cuts.test.ts.
 */
import { expect, GENERATIONS, test } from "../harness";
import { api } from "../module";
import { isOfCommand, openEvening, SCENARIOS } from "./commands";
import { isCommit, outcomeOf, rejoin, stateOf } from "./support";

/** Loading a page is the cost, so without `FULL=1` the generations share the commands, and each is cut twice. */
const FULL = !!process.env.FULL;
const GMS = ["Gamemaster", "Gamemaster 2"];

function cutsOf(writes: number) {
  const nths = FULL ? Array.from({ length: writes }, (_, i) => i + 1) : [...new Set([1, Math.max(1, writes - 1)])];
  const moments: ("before" | "after")[] = FULL ? ["before", "after"] : ["after"];
  return nths.flatMap((nth) => moments.map((when) => ({ when, nth })));
}

for (const generation of GENERATIONS) {
  test(`a GM cut off midway leaves it paid and applied, or neither (v${generation}) @long`, async ({ openTable }) => {
    test.setTimeout(FULL ? 1_800_000 : 600_000);
    const table = await openTable({ generation, users: ["Gamemaster 2"] });
    const { evening, stage, rehearse } = await openEvening(table);
    const { gm, player } = evening;
    let cuts = 0;

    for (const [name, scenario] of Object.entries(SCENARIOS).filter((_, i) => FULL || (i + generation) % 2)) {
      const { before, after, writes } = await test.step(name, () => rehearse(scenario));
      for (const { when, nth } of cutsOf(writes.length)) {
        await test.step(`${name}, cut ${when} write ${nth}`, async () => {
          const { call } = await stage(scenario);
          const cut = table.network.cutAtWrite({ ...gm.peer, when, nth, match: isOfCommand });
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
          // The page is ready before it has loaded the part that serves, and settling does not wait for that.
          await expect.poll(() => stateOf(player)).toEqual(paid ? after : before);
          await table.settle();
          expect(await stateOf(player)).toEqual(paid ? after : before);
          expect(await stateOf(gm)).toEqual(paid ? after : before);
        });
      }
    }
    if (FULL) console.log(`v${generation}: ${Object.keys(SCENARIOS).length} commands, ${cuts} cuts`);
  });
}
