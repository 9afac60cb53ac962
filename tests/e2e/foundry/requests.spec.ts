/** Requests and replies that are lost, repeated or late. */
import { expect, type Seat, type Table, test } from "../harness";
import { api, must, startEvening } from "../module";
import { loadDice, noticesOf, onBoth, packets, rejoin, roll, stateOf, stopClock } from "./support";

/** Asks for a reroll, and waits until the server has had one more packet of this kind. */
async function askReroll(table: Table, player: Seat, kind: string) {
  const message = await roll(player, "Maren");
  table.network.clearLog();
  const result = api(player, "use", "@Maren", "reroll", { message });
  await expect.poll(() => table.network.emits.some(packets(kind))).toBe(true);
  return { result };
}

const lastNotice = async (seat: Seat) => (await noticesOf(seat)).at(-1);

onBoth("a lost or repeated packet has one effect", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 9 } });
  await loadDice(gm);
  await stopClock(maren);
  const faults = ["ask", "answer"].flatMap((kind) => [["dropEmit", kind] as const, ["duplicateEmit", kind] as const]);
  for (const [i, [fault, kind]] of faults.entries()) {
    await test.step(`${fault} ${kind}`, async () => {
      // A second answer to the last request may still be on its way, and must not take the fault.
      const earlier = table.network.emits.map(({ payload }) => payload?.id);
      const isNew = (emit) => packets(kind)(emit) && !earlier.includes(emit.payload.id);
      table.network[fault](isNew);
      const { result } = await askReroll(table, maren, kind);
      await expect.poll(() => table.network.emits.find(isNew)?.copies).toBe(fault === "dropEmit" ? 0 : 2);
      await maren.clock.fastForward(2000);
      expect(await result).toMatchObject({ ok: true });
      expect(await stateOf(maren)).toMatchObject({ Maren: { hand: `${8 - i} 0 0 0` }, totals: Array(i + 1).fill(19) });
    });
  }
});

onBoth("a player whose request timed out learns what became of it", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 3 } });
  await loadDice(gm);
  await stopClock(maren);

  await test.step("it went through, and the replies were lost", async () => {
    let losing = true;
    table.network.dropEmit((emit) => losing && packets("answer")(emit), Infinity);
    const { result } = await askReroll(table, maren, "answer");
    await maren.clock.fastForward(10_000);
    expect(await result).toEqual({ ok: false, reason: "timeout" });
    losing = false;
    await maren.clock.fastForward(30_000);
    await expect.poll(() => lastNotice(maren)).toBe("Your earlier request did go through.");
    expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "2 0 0 0" }, totals: [19] });
  });

  await test.step("the GM left first, and it does not run when they return", async () => {
    const release = table.network.stall(gm.peer, "down");
    const { result } = await askReroll(table, maren, "ask");
    await gm.goto("about:blank");
    release();
    await maren.clock.fastForward(10_000);
    expect(await result).toEqual({ ok: false, reason: "timeout" });
    await expect.poll(() => maren.evaluate(() => !!game.users.activeGM)).toBe(false);
    expect(await api(maren, "use", "@Maren", "step")).toEqual({ ok: false, reason: "no-gm" });
    await rejoin(table, gm);
    await expect.poll(() => lastNotice(maren)).toContain("Your earlier request changed nothing.");
    expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "2 0 0 0" }, totals: [19, 13] });
  });
});

onBoth("a write so slow that the queue gave up on it is still applied once, and reported", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 1 }, Tobrin: { minor: 1 } });
  const messages = [await roll(maren, "Maren"), await roll(tobrin, "Tobrin", 3)];
  await loadDice(gm);
  await table.settle();
  await gm.evaluate(() => {
    globalThis.tried = 0;
    Hooks.on("preUpdateSetting", () => void globalThis.tried++);
  });
  for (const seat of [gm, maren, tobrin]) await stopClock(seat);
  const release = table.network.stall(gm.peer, "up");
  const tried = () => gm.evaluate(() => globalThis.tried);

  const first = api(maren, "use", "@Maren", "reroll", { message: messages[0] });
  await expect.poll(tried).toBe(1);
  await gm.clock.fastForward(16_000);
  // Built on the same revision as the first, so only one of the two can count.
  const second = api(tobrin, "use", "@Tobrin", "reroll", { message: messages[1] });
  await expect.poll(tried).toBe(2);
  release();
  await expect.poll(async () => (await stateOf(maren)).totals).toEqual([19, 8]);
  expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0" }, Tobrin: { hand: "1 0 0 0" } });

  for (const seat of [gm, maren, tobrin]) await seat.clock.resume();
  expect(await Promise.all([first, second])).toMatchObject([{ ok: true }, { ok: true }]);
  await must(gm, "endSession");
  expect(await stateOf(gm)).toMatchObject({ totals: [19, 19], Tobrin: { hand: "0 0 0 0" } });
});
