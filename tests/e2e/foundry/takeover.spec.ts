/** One tab takes over from another that is still alive, and whose writes are still on their way. */
import { expect, idFor, type Seat, type Table, test } from "../harness";
import { api, must, startEvening } from "../module";
import {
  centralOnBoth,
  expectNotice,
  isCommit,
  loadDice,
  onBoth,
  rejoin,
  roll,
  servingUser,
  stateOf,
  stopClock,
  stored,
  untilServing,
} from "./support";

const TWO_GMS = { users: ["Gamemaster 2" as const] };

async function twoGms(table: Table) {
  const gm = await table.join("Gamemaster");
  const [other, maren] = [await table.join("Gamemaster 2"), await table.join("Player 1")];
  await must(gm, "startSession");
  await must(gm, "adjust", "@Maren", { shards: { minor: 20, moderate: 0, major: 0 }, heroPoints: 3 });
  for (const seat of [gm, other]) await loadDice(seat);
  await table.settle();
  // However long the test takes, the first GM's tab must not give up on its write.
  await stopClock(gm);
  return { gm, other, maren };
}

async function agreed(table: Table, ...seats: Seat[]) {
  for (const seat of seats) await seat.clock.resume();
  await table.settle();
  const [first, ...others] = await Promise.all(seats.map(stateOf));
  for (const state of others) expect(state).toEqual(first);
  return first;
}

/** Runs a call on a GM's tab, and stalls one direction of its connection just as it sends the commit. */
async function stallAtCommit(table: Table, gm: Seat, direction: "up" | "down", ...call: [string, ...unknown[]]) {
  let release: (() => void) | undefined;
  await gm.exposeFunction("stall", () => void (release = table.network.stall(gm.peer, direction)));
  await gm.evaluate(() => {
    const { set } = game.settings;
    game.settings.set = async function (...args) {
      game.settings.set = set;
      await stall();
      return set.apply(this, args);
    };
  });
  table.network.clearLog();
  const result = api(gm, ...call);
  await expect.poll(() => (direction === "up" ? !!release : table.network.writes.some(isCommit))).toBe(true);
  return { thaw: () => release(), result };
}

onBoth(
  "a stale write of the table is ignored everywhere and repaired",
  async (table) => {
    const { gm, other, maren } = await twoGms(table);
    const { thaw, result } = await stallAtCommit(table, gm, "up", "adjust", "@Tobrin", { shards: { major: 2 } });
    await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") });
    expect(servingUser(table)).toBe("Gamemaster 2");
    await maren.evaluate(() => {
      const { api } = game.modules.get("fate-shards");
      globalThis.seen = new Set();
      Hooks.on("updateSetting", () => void seen.add(api.hand(game.user.character).minor));
    });
    table.network.clearLog();
    thaw();

    expect(await result).toMatchObject({ ok: true });
    const state = await agreed(table, gm, other, maren);
    expect(table.network.writes.find(isCommit)?.user).toBe("Gamemaster");
    expect(await maren.evaluate(() => [...seen])).toEqual([19]);
    expect(state).toMatchObject({ Maren: { hand: "19 0 0 0" }, Tobrin: { hand: "0 0 2 0" }, totals: [19] });
    expect(state.ledger.slice(-2)).toEqual(["use reroll", "adjust"]);
    await rejoin(table, maren);
    expect(await stateOf(maren)).toEqual(state);
  },
  TWO_GMS,
);

onBoth(
  "a tab that thaws long after it lost its place cannot give back a point",
  async (table) => {
    const { gm, other, maren } = await twoGms(table);
    const [first, second] = [await roll(maren, "Maren"), await roll(maren, "Maren", 3)];
    await expect.poll(async () => (await stateOf(gm)).totals).toHaveLength(2);
    const { thaw, result } = await stallAtCommit(table, gm, "down", "use", "@Maren", "bonusAfter", { message: first });
    await must(maren, "use", "@Maren", "burnReroll", { message: second });
    await other.evaluate(async () => {
      for (let i = 0; i < 30; i++) await game.modules.get("fate-shards").api.setStock({ minor: 30 + i });
    });
    table.network.clearLog();
    thaw();

    expect(await result).toMatchObject({ ok: true });
    const state = await agreed(table, gm, other, maren);
    const toActors = table.network.writes.filter(({ documentName }) => documentName === "Actor");
    expect(toActors[0], "the late write").toMatchObject({ user: "Gamemaster" });
    expect(state).toMatchObject({ Maren: { points: "1 of 2" }, totals: [15, 19] });
  },
  TWO_GMS,
);

onBoth(
  "two tabs that both post a use's card leave one card, and the use stands",
  async (table) => {
    const { gm, other, maren } = await twoGms(table);
    await maren.evaluate(() => {
      globalThis.heard = [];
      Hooks.on("fate-shards.used", ({ effect }) => void heard.push(effect));
    });
    const { thaw, result } = await stallAtCommit(table, gm, "down", "use", "@Maren", "step");
    // The second tab takes over and sends the card, which is held until the first tab's has arrived.
    let release = () => {};
    await other.exposeFunction("holdUplink", () => void (release = table.network.stall(other.peer, "up")));
    await other.evaluate(() => {
      const create = ChatMessage.create;
      ChatMessage.create = async function (...args) {
        ChatMessage.create = create;
        await holdUplink();
        const sent = create.apply(this, args);
        globalThis.sent = true;
        return sent;
      };
    });
    const later = api(maren, "use", "@Maren", "mythicPower");
    await other.waitForFunction(() => globalThis.sent);
    const { cards } = await stateOf(maren);
    thaw();
    await expect.poll(async () => (await stateOf(maren)).cards).toHaveLength(cards.length + 1);
    release();

    expect(await result).toMatchObject({ ok: true });
    await later;
    const state = await agreed(table, gm, other, maren);
    expect(table.network.writes.filter(({ error }) => error)).toMatchObject([{ user: "Gamemaster 2" }]);
    expect(state).toMatchObject({ Maren: { hand: "19 0 0 0" }, cards: [...cards, expect.any(String)] });
    expect(await maren.evaluate(() => heard)).toEqual(["step"]);
  },
  TWO_GMS,
);

centralOnBoth("a takeover that arrives after later ones stands, and a newcomer can reach that tab", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 3 } });
  const slow = await table.join("Gamemaster");
  const release = table.network.stall(slow.peer, "up");
  // Its page is loaded again; its takeover is the first thing that it sends.
  await rejoin(table, slow);
  for (let i = 0; i < 2; i++) await rejoin(table, gm);
  await must(gm, "setStock", { minor: 25 });
  const { thaw: hold, result: stale } = await stallAtCommit(table, gm, "up", "setStock", { minor: 26 });
  const { epoch } = stored(table, "server");
  release();
  await expect.poll(() => stored(table, "server").epoch).toBeLessThan(epoch);
  hold();
  expect(await stale).toMatchObject({ ok: true });
  await table.settle();

  expect(stored(table).by.tab).toBe(stored(table, "server").tab);
  await rejoin(table, maren);
  await must(maren, "use", "@Maren", "step");
});

onBoth(
  "the hook for a use fires once, though the GM is cut off at its last write",
  async (table) => {
    const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
    await maren.evaluate(() => {
      globalThis.heard = [];
      Hooks.on("fate-shards.used", ({ id }) => void heard.push(id));
    });
    const cut = table.network.cutAtWrite({ ...gm.peer, when: "after", nth: 2 });
    const result = api(maren, "use", "@Maren", "step");
    await cut;
    for (const user of ["Gamemaster 2", "Gamemaster"]) {
      await rejoin(table, gm, user);
      await table.settle();
      expect(stored(table, "server").user).toBe(idFor("user", user));
    }
    await result;
    expect(await maren.evaluate(() => heard)).toEqual([(await api(maren, "ledger")).at(-1).id]);
  },
  TWO_GMS,
);

onBoth(
  "with two GMs, one of them in two tabs, a use happens once",
  async (table) => {
    const { gm, maren } = await startEvening(table, { Maren: { minor: 3 } });
    const gms = [gm, await table.join("Gamemaster 2"), await table.join("Gamemaster")];
    await untilServing(table, maren);
    const message = await roll(maren, "Maren");
    await stopClock(maren);
    table.network.clearLog();
    await must(maren, "use", "@Maren", "reroll", { message });
    await maren.clock.resume();
    await table.settle();
    expect(table.network.writes.map(({ documentName }) => documentName)).toEqual([
      "Setting",
      "ChatMessage",
      "JournalEntryPage",
    ]);

    // The tab that serves dies without a word. Its user is still online, so only its silence shows it.
    table.disconnect(gms[2].peer);
    await must(maren, "use", "@Maren", "step");
    await table.settle();
    for (const seat of [maren, gms[0], gms[1]]) expect(await api(seat, "hand", "@Maren")).toMatchObject({ minor: 1 });
  },
  { users: ["Gamemaster 2"] },
);

onBoth(
  "an assistant GM serves, or the player is told which permission is lacking",
  async (table) => {
    const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
    await table.join("Assistant");
    await table.leave(gm);
    expect(await api(maren, "use", "@Maren", "step")).toEqual({ ok: false, reason: "gm-permission" });
    await expectNotice(maren, "Modify Configuration Settings");
    await table.join("Gamemaster 2");
    await must(maren, "use", "@Maren", "step");
    expect(servingUser(table)).toBe("Gamemaster 2");
  },
  {
    users: ["Assistant", "Gamemaster 2"],
    seed: (world) => void Object.assign(world.User?.find(({ name }) => name === "Gamemaster 2") ?? {}, { role: 3 }),
  },
);

test("a player who is made a GM serves, and is told of a loss @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  await gm.evaluate(() => game.users.getName("Player 1").update({ role: 4 }).then(Boolean));
  await table.leave(gm);
  await must(maren, "use", "@Maren", "step");
  expect(servingUser(table)).toBe("Player 1");
  await table.settle();
  await maren.evaluate(() => game.journal.get("fateShardsLedger").delete().then(Boolean));
  await expect(maren.getByText(/\d+ lines are missing/)).toBeVisible();
});
