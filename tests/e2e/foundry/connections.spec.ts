/** A tab loses its connection and regains it, with or without noticing. Foundry replays nothing that it missed. */
import { expect, type Seat, type Table, test } from "../harness";
import { api, must, startCombat } from "../module";
import { startSolo } from "../ui/support";
import { isCommit, loadDice, outcomeOf, rejoin, roll, setHp, stateOf, stored } from "./support";

const banner = (seat: Seat) => seat.locator(".fate-shards-behind");

/** Resolves when the page has next been loaded, and is ready. */
const reloaded = (seat: Seat) =>
  seat.waitForEvent("load", { timeout: 30_000 }).then(() => seat.evaluate(() => practiceTable.started));

async function clickReload(seat: Seat) {
  await Promise.all([reloaded(seat), banner(seat).getByRole("button", { name: "Reload" }).click()]);
  await expect(banner(seat)).toHaveCount(0);
}

for (const noticed of [true, false]) {
  const title = (what: string, tag = " @long") => `${what}, after a drop that is ${noticed ? "" : "not "}noticed${tag}`;
  const generation = noticed ? 13 : 14;

  async function missing(table: Table, seat: Seat, play: () => Promise<unknown>, absent = true) {
    await table.settle();
    table.drop(seat.peer, { noticed, absent });
    await play();
    await table.settle();
    table.reconnect(seat.peer);
    await table.settle();
  }

  test(title("a second GM who missed uses, a burn and an injury loses none of them"), async ({ openTable }) => {
    const table = await openTable({ generation, users: ["Gamemaster 2"] });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 4 } });
    const other = await table.join("Gamemaster 2");
    await missing(table, other, async () => {
      for (let i = 0; i < 2; i++) await must(maren, "use", "@Maren", "step");
      await must(gm, "addMiraculous", "Held the bridge");
      await must(maren, "use", "@Maren", "burnReroll", { message: await roll(maren, "Maren") });
      await must(gm, "setInjury", "@Maren", { text: "A lost eye" });
    });
    const before = await stateOf(maren);
    table.network.clearLog();
    const caughtUp = reloaded(other);
    const written = other.waitForEvent("framenavigated").then(() => [...table.network.writes]);
    await gm.context().close();
    await caughtUp;
    expect(await written, "it writes nothing until it has caught up").toEqual([]);
    await must(maren, "use", "@Maren", "step");
    await table.settle();
    expect(await stateOf(other)).toMatchObject({
      Maren: { hand: "1 0 0 0", points: "1 of 1", injuries: 1 },
      ledger: [...before.ledger, "use step"],
    });
    expect(stored(table).table.stock.miraculous).toBe(1);
  });

  test(
    title("a laptop that slept through an evening catches up first, but not while its GM types"),
    async ({ openTable }) => {
      const table = await openTable({ generation });
      const laptop = await table.join("Gamemaster");
      await must(laptop, "startSession", { seats: ["@Maren"] });
      await laptop.locator("#chat-message").fill("Half a sentence");
      await missing(table, laptop, async () => {
        const desktop = await table.join("Gamemaster");
        await must(desktop, "addMiraculous", "Held the bridge");
        await must(desktop, "endSession");
        await table.leave(desktop);
      });
      expect(await api(laptop, "startSession", { seats: ["@Maren"] })).toEqual({ ok: false, reason: "behind" });
      await expect(banner(laptop)).toHaveText(/connection was down\.\s*Reload/);
      await clickReload(laptop);
      await must(laptop, "startSession", { seats: ["@Maren"] });
      expect((await stateOf(laptop)).ledger).toEqual(["startSession", "addMiraculous", "endSession", "startSession"]);
    },
  );

  test(title("a hit that the only GM missed is halved rightly", noticed ? " @long" : ""), async ({ openTable }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
    await setHp(maren, "Maren", 18);
    await missing(table, gm, () => setHp(maren, "Maren", 2));
    const outcome = await outcomeOf(maren, "use", "@Maren", "halveDamage");
    // The GM's page reloads meanwhile. The request may find no GM, or outlast its ten seconds on a busy machine.
    if (outcome !== "ok") {
      expect(["no-gm", "expired"]).toContain(outcome);
      await expect.poll(() => outcomeOf(maren, "use", "@Maren", "halveDamage"), { timeout: 30_000 }).toBe("ok");
    }
    expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0", hp: 10 } });
  });

  test(title("a commit whose answer the only GM missed is still applied"), async ({ openTable }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
    await loadDice(gm);
    const message = await roll(maren, "Maren");
    const cut = table.network.cutAtWrite({ ...gm.peer, when: "after", match: isCommit, drop: { noticed } });
    const outcome = outcomeOf(maren, "use", "@Maren", "reroll", { message });
    await cut;
    table.reconnect(gm.peer);
    expect(await outcome).toBe("ok");
    expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0" }, totals: [19] });
  });

  test(title("a player who missed two rounds, or the GM's reload, mends it with one click"), async ({ openTable }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 2 } });
    await startCombat(table, gm, "Maren", "Foe 1");
    const behind = { ok: false, reason: "behind" };

    await missing(table, maren, () =>
      gm.evaluate(async () => void (await game.combat.nextRound().then(() => game.combat.nextRound()))),
    );
    expect(await api(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") })).toEqual(behind);
    await clickReload(maren);

    await missing(table, maren, () => rejoin(table, gm));
    expect(await api(maren, "use", "@Maren", "step")).toEqual(behind);
    await clickReload(maren);
    await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") });
  });

  test(
    title("tabs that missed nothing play on, and a missed hit on an unlinked token is found"),
    async ({ openTable }) => {
      const table = await openTable({ generation, users: ["Gamemaster 2"] });
      const { gm, maren } = await startSolo(table, { Maren: { minor: 1 }, gm: { minor: 2 } });
      for (const seat of [gm, maren]) await missing(table, seat, () => table.settle());
      await must(maren, "use", "@Maren", "step");
      await setHp(gm, "Foe 2", 20);
      await must(gm, "use", "@Foe 2", "halveDamage");
      for (const seat of [gm, maren]) await expect(banner(seat)).toHaveCount(0);

      const other = await table.join("Gamemaster 2");
      await missing(table, gm, () => setHp(other, "Foe 2", 5), false);
      expect(await api(gm, "use", "@Foe 2", "halveDamage")).toEqual({ ok: false, reason: "behind" });
    },
  );
}

test("a server that answers the comparison oddly leaves the table playable @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm } = await startSolo(table, { Maren: { minor: 9 } });
  const step = () => api(gm, "use", "@Maren", "step");
  const answerOddly = (oddity: string) =>
    gm.evaluate((oddity) => {
      const get = (globalThis.properGet ??= CONFIG.DatabaseBackend.get);
      CONFIG.DatabaseBackend.get = async (type, operation) => {
        if (oddity === "refuses") throw new Error("Not allowed");
        const found = await get(type, oddity === "ignores the query" ? {} : operation);
        if (oddity === "alters actors" && type.documentName === "Actor") found[0]._source.system.attributes.hp.value++;
        return oddity === "finds nothing" ? [] : found;
      };
    }, oddity);

  for (const oddity of ["refuses", "ignores the query", "finds nothing"]) {
    await answerOddly(oddity);
    expect(await step(), oddity).toMatchObject({ ok: true });
  }
  await answerOddly("alters actors");
  const caughtUp = reloaded(gm);
  expect(await step()).toEqual({ ok: false, reason: "behind" });
  await caughtUp;
  await answerOddly("alters actors");
  expect(await step(), "the same alarm after a reload is false").toMatchObject({ ok: true });
  await setHp(gm, "Maren", 9);
  expect(await step()).toMatchObject({ ok: true });
});
