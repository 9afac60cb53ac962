/** A tab loses its connection and regains it. Foundry repeats nothing that it missed. */
import type { Drop } from "../../practice-table/server/network";
import { expect, type Seat, type Table, test } from "../harness";
import { api, must, startCombat } from "../module";
import { startSolo } from "../ui/support";
import { isCommit, loadDice, noticesOf, outcomeOf, rejoin, roll, setHp, stateOf, stored } from "./support";

const banner = (seat: Seat) => seat.locator(".fate-shards-behind");

async function clickReload(seat: Seat) {
  const reloaded = seat.waitForEvent("load", { timeout: 30_000 });
  await banner(seat).getByRole("button", { name: "Reload" }).click();
  await reloaded;
  await seat.evaluate(() => practiceTable.started);
  await expect(banner(seat)).toHaveCount(0);
}

async function away(table: Table, seat: Seat, drop: Drop, play: () => Promise<unknown>) {
  await table.settle();
  table.drop(seat.peer, drop);
  await play();
  await table.settle();
  table.reconnect(seat.peer);
  await table.settle();
}

test("a blip in which nothing was missed costs nobody a reload, though an effect is ready", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2, moderate: 1 } });
  await must(maren, "use", "@Maren", "rollTwice");
  await away(table, maren, {}, () => table.settle());
  // Where a token stands is nothing to the module.
  await away(table, gm, { notice: "late" }, () =>
    maren.evaluate(() => canvas.scene.tokens.getName("Maren").update({ x: 700 }).then(Boolean)),
  );
  await must(maren, "use", "@Maren", "step");
  for (const seat of [gm, maren]) await expect(banner(seat)).toHaveCount(0);
});

test("the only GM misses a hit: nothing is written or reloaded until they click Reload", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  await setHp(maren, "Maren", 18);
  await gm.clock.install();
  await gm.evaluate(() => (globalThis.unsaved = "notes"));
  await away(table, gm, { notice: "late" }, () => setHp(maren, "Maren", 2));
  table.network.clearLog();
  expect(await outcomeOf(maren, "use", "@Maren", "halveDamage")).toBe("gm-behind");
  expect((await noticesOf(maren)).at(-1)).toMatch(/GM must reload/);
  await gm.clock.runFor(60_000);
  await table.settle();
  expect(await gm.evaluate(() => globalThis.unsaved)).toBe("notes");
  expect(table.network.writes).toEqual([]);
  await clickReload(gm);
  await must(maren, "use", "@Maren", "halveDamage");
  expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0", hp: 10 } });
});

test("a GM whose connection drops and returns while the page loads is told to reload @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  await gm.route(
    /fate-shards\/lang\//,
    (route) => {
      table.drop(gm.peer);
      table.reconnect(gm.peer);
      return route.continue();
    },
    { times: 1 },
  );
  await rejoin(table, gm);
  await clickReload(gm);
  await must(maren, "use", "@Maren", "step");
});

test("a laptop that slept through an evening does not send its old table on waking @long", async ({ openTable }) => {
  const table = await openTable();
  const laptop = await table.join("Gamemaster");
  await must(laptop, "startSession", { seats: ["@Maren"] });
  let outcome: Promise<string> | undefined;
  await away(table, laptop, { notice: "on sending" }, async () => {
    const desktop = await table.join("Gamemaster");
    await must(desktop, "addMiraculous", "Held the bridge");
    await must(desktop, "endSession");
    await table.leave(desktop);
    table.network.clearLog();
    outcome = outcomeOf(laptop, "addMiraculous", "Too late");
    await laptop.waitForFunction(() => !game.socket.connected);
  });
  expect(await outcome).toBe("behind");
  expect(table.network.writes).toEqual([]);
  await expect(banner(laptop)).toHaveText(/may have missed changes.*\s*Reload/);
  await clickReload(laptop);
  await must(laptop, "startSession", { seats: ["@Maren"] });
  expect((await stateOf(laptop)).ledger).toEqual(["startSession", "addMiraculous", "endSession", "startSession"]);
});

test("a shard for an unlinked foe has the GM's tab build no scene or actor anew @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm } = await startSolo(table, { gm: { minor: 1 } });
  await gm.selectToken("Foe 2");
  await gm.scriptDice(8, 12);
  const message = await gm.act("Save");
  // In Pathfinder 2e, preparing a copy of a scene checks its auras, which can delete effects from the world.
  await gm.evaluate(() => {
    globalThis.copies = [];
    for (const [name, collection] of Object.entries({ Scene: game.scenes, Actor: game.actors })) {
      const { prototype } = CONFIG[name].documentClass;
      const { prepareData } = prototype;
      prototype.prepareData = function () {
        if (!this.parent && collection.get(this.id) !== this) copies.push(this.name);
        return prepareData.call(this);
      };
    }
  });
  await must(gm, "use", "@Foe 2", "reroll", { message });
  await away(table, gm, {}, () => table.settle());
  expect(await gm.evaluate(() => copies)).toEqual([]);
});

for (const notice of ["at once", "late"] as const) {
  const title = (what: string) => `${what}, after a drop that it finds out about ${notice} @long`;
  const generation = notice === "late" ? 14 : 13;

  test(title("a second GM's tab that missed uses, a burn and an injury loses none"), async ({ openTable }) => {
    const table = await openTable({ generation, users: ["Gamemaster 2"] });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 4 } });
    const other = await table.join("Gamemaster 2");
    await away(table, other, { notice }, async () => {
      for (let i = 0; i < 2; i++) await must(maren, "use", "@Maren", "step");
      await must(gm, "addMiraculous", "Held the bridge");
      await must(maren, "use", "@Maren", "burnReroll", { message: await roll(maren, "Maren") });
      await must(gm, "setInjury", "@Maren", { text: "A lost eye" });
    });
    const before = await stateOf(maren);
    table.network.clearLog();
    await table.leave(gm);
    expect(table.network.writes, "it writes nothing until it has caught up").toEqual([]);
    await clickReload(other);
    await table.settle();
    await must(maren, "use", "@Maren", "step");
    await table.settle();
    expect(await stateOf(other)).toMatchObject({
      Maren: { hand: "1 0 0 0", points: "1 of 1", injuries: 1 },
      ledger: [...before.ledger, "use step"],
    });
    expect(stored(table).table.stock.miraculous).toBe(1);
  });

  test(title("a tab that missed the answer to its commit applies it once reloaded"), async ({ openTable }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
    await loadDice(gm);
    const message = await roll(maren, "Maren");
    const cut = table.network.cutAtWrite({ ...gm.peer, when: "after", match: isCommit, drop: { notice } });
    const outcome = outcomeOf(maren, "use", "@Maren", "reroll", { message });
    await cut;
    table.reconnect(gm.peer);
    await clickReload(gm);
    expect(await outcome).toBe("ok");
    expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0" }, totals: [19] });
  });

  test(title("a player's tab that missed two rounds and the GM's reload may still ask"), async ({ openTable }) => {
    const table = await openTable({ generation });
    const { gm, maren } = await startSolo(table, { Maren: { minor: 2 } });
    await startCombat(table, gm, "Maren", "Foe 1");
    const message = await roll(maren, "Maren");
    await away(table, maren, { notice }, async () => {
      await gm.evaluate(async () => void (await game.combat.nextRound().then(() => game.combat.nextRound())));
      await rejoin(table, gm);
    });
    expect(await api(maren, "use", "@Maren", "reroll", { message })).toEqual({ ok: false, reason: "closed" });
    await must(maren, "use", "@Maren", "step");
    await clickReload(maren);
    expect(await api(maren, "hand", "@Maren")).toMatchObject({ minor: 1 });
  });

  test(title("a tab that missed a hit on an unlinked token hands over to another GM's"), async ({ openTable }) => {
    const table = await openTable({ generation, users: ["Gamemaster 2"] });
    const { gm } = await startSolo(table, { gm: { minor: 2 } });
    const other = await table.join("Gamemaster 2");
    const { hp } = (await stateOf(gm))["Foe 2"];
    await away(table, gm, { notice, absent: false }, () => setHp(other, "Foe 2", hp - 10));
    await expect(banner(gm)).toBeVisible();
    await must(gm, "use", "@Foe 2", "halveDamage");
    expect(await stateOf(other)).toMatchObject({ "Foe 2": { hp: hp - 5 } });
  });
}
