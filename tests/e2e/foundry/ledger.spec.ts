/** What the ledger keeps of each change. */
import { expect, idFor } from "../harness";
import { api, must, startEvening } from "../module";
import { onBoth, openPouch, roll, setSetting } from "./support";

onBoth("the ledger says who changed a hand or hero points, how, and when", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 2 } });
  const [GM, PLAYER] = [idFor("user", "Gamemaster"), idFor("user", "Player 1")];
  const message = await roll(maren, "Maren");
  const levelUp = () =>
    maren.evaluate(async () => void (await game.user.character.update({ "system.details.level": 4 })));
  const who = { name: "Maren" };
  const minor = (by: number) => [{ who, by: { minor: by } }];
  const changes: [() => Promise<unknown>, object][] = [
    [() => must(maren, "use", "@Maren", "step"), { user: PLAYER, effect: "step", moves: minor(-1) }],
    [async () => must(gm, "undo", (await api(gm, "ledger")).at(-1).id), { user: GM, type: "undo", moves: minor(1) }],
    [() => must(maren, "use", "@Maren", "bonusAfter", { message }), { user: PLAYER, who, points: 1 }],
    [() => must(maren, "use", "@Maren", "burnReroll", { message }), { user: PLAYER, heroes: [{ who, points: 1 }] }],
    [levelUp, { type: "milestone", heroes: [{ who, points: 2 }] }],
    [() => must(gm, "adjust", "@Maren", { heroPoints: 3 }), { user: GM, heroes: [{ who, points: 3 }] }],
    [() => must(gm, "adjust", "@Maren", { shards: { minor: 5 } }), { user: GM, moves: minor(3) }],
    [
      () => setSetting(gm, "carry", 1).then(() => must(gm, "startSession", { seats: [] })),
      { type: "startSession", returned: minor(-4) },
    ],
    [() => must(gm, "moveHand", "@Maren"), { user: GM, type: "moveHand", moves: minor(-1) }],
  ];
  for (const [change, line] of changes) {
    const [{ length }, start] = [await api(maren, "ledger"), Date.now()];
    await change();
    await table.settle();
    const added = (await api(maren, "ledger")).slice(length);
    expect(added).toMatchObject([line]);
    expect(added[0].time).toBeGreaterThanOrEqual(start);
  }
  await expect((await openPouch(gm, "ledger")).locator(".fate-shards-entry", { hasText: "Player 1" })).toHaveCount(3);
});
