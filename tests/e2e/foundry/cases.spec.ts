/** Faults that tables have met with other spendable currencies. Case 11 is among the secrets. */
import { expect, idFor, type Seat } from "../harness";
import { api, cardFor, must, NO_SHARDS, setHands, startCombat, startEvening } from "../module";
import {
  loadDice,
  noticesOf,
  centralOnBoth,
  onBoth,
  openPouch,
  packets,
  roll,
  servingUser,
  setSetting,
  stateOf,
  stopClock,
  veto,
} from "./support";

const expectNotice = (seat: Seat, text: string | RegExp) =>
  expect.poll(async () => (await noticesOf(seat)).at(-1) ?? "").toMatch(text);

onBoth("case 1: a message deleted just as its card is clicked costs nothing, and the player is told", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const before = await stateOf(maren);
  const message = await roll(maren, "Maren");
  await cardFor(maren, message, "reroll").waitFor();
  const release = table.network.stall(maren.peer, "down");
  await expect(gm.card(message)).toBeVisible();
  await gm.evaluate(async (id) => void (await game.messages.get(id).delete()), message);
  await cardFor(maren, message, "reroll").click();
  release();
  await expectNotice(maren, /deleted.*Nothing was paid/);
  expect(await stateOf(maren)).toEqual(before);
});

onBoth("case 2: with updates to the actor vetoed, a hero point changes no roll", async (table) => {
  const { gm, maren } = await startEvening(table);
  const message = await roll(maren, "Maren");
  const before = await stateOf(maren);
  await veto(gm, "preUpdateActor");
  table.network.clearLog();
  await cardFor(maren, message, "bonusAfter").click();
  await expectNotice(maren, "Another module stopped the change");
  expect(await stateOf(maren)).toEqual(before);
  // The card is written beside the point, and so is taken back before the entry is.
  const written = table.network.writes.map(({ documentName }) => documentName);
  expect(written).toEqual(["Setting", "ChatMessage", "ChatMessage", "Setting"]);
});

onBoth("case 4: the last shard takes the other cards with it, and a click on its way is refused", async (table) => {
  const { maren } = await startEvening(table, { Maren: { minor: 1 } });
  const second = await table.join("Player 1");
  const messages = [await roll(maren, "Maren"), await roll(maren, "Maren"), await roll(maren, "Maren")];
  const cards = (seat: Seat) => seat.locator('#chat button[data-effect="reroll"]:not([aria-disabled])');
  for (const seat of [maren, second]) await expect(cards(seat)).toHaveCount(3);
  const release = table.network.stall(second.peer, "down");
  await cardFor(maren, messages[2], "reroll").click();
  await expect(cards(maren)).toHaveCount(0);
  await cardFor(second, messages[1], "reroll").click();
  release();
  await expectNotice(second, "You do not have what that costs");
  await expect(cards(second)).toHaveCount(0);
  const { Maren, ledger } = await stateOf(second);
  expect([Maren.hand, ledger.filter((line) => line === "use reroll").length]).toEqual(["0 0 0 0", 1]);
});

centralOnBoth("case 5: four uses in the same instant are four payments and four effects", async (table) => {
  const names = ["Maren", "Tobrin", "Isolde", "Quill"];
  const { gm, maren, tobrin } = await startEvening(
    table,
    Object.fromEntries(names.map((name) => [name, { minor: 1 }])),
  );
  const seats = [maren, tobrin, await table.join("Player 3"), await table.join("Player 4")];
  await loadDice(gm);
  const messages = await Promise.all(seats.map((seat, i) => roll(seat, names[i])));
  await table.settle();
  table.network.clearLog();
  const release = table.network.stall(gm.peer, "down");
  const uses = seats.map((seat, i) => must(seat, "use", `@${names[i]}`, "reroll", { message: messages[i] }));
  await expect.poll(() => new Set(table.network.emits.filter(packets("ask")).map(({ user }) => user)).size).toBe(4);
  release();
  expect(new Set(await Promise.all(uses)).size).toBe(4);
  const empty = Object.fromEntries(names.map((name) => [name, { hand: "0 0 0 0" }]));
  expect(await stateOf(gm)).toMatchObject({ ...empty, pouch: "24 12 6 0", totals: [19, 19, 19, 19] });
});

onBoth("case 6: saving the editor does not overwrite a use made while it was open", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 2 } });
  const pouch = await openPouch(gm, "party");
  await pouch.getByLabel("Maren: Major").fill("2");
  await must(maren, "use", "@Maren", "step");
  await pouch.getByRole("button", { name: "Save changes" }).click();
  await expect.poll(() => api(maren, "hand", "@Maren")).toEqual({ ...NO_SHARDS, minor: 1, major: 2 });
});

onBoth(
  "case 7: with two GMs, one of them in two tabs, a use happens once",
  async (table) => {
    const { gm, maren } = await startEvening(table, { Maren: { minor: 3 } });
    const gms = [gm, await table.join("Gamemaster 2"), await table.join("Gamemaster")];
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
  "case 8: an assistant GM serves, or the player is told which permission is lacking",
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

onBoth("case 9: a foe's attack is rerolled by its target, and the GM is still its author", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await gm.scriptDice(18, 3);
  const message = await gm.act("Attack");
  await cardFor(maren, message, "reroll").click();
  await expect(maren.card(message).locator(".dice-total")).toHaveText("8");
  expect(table.world().ChatMessage?.at(-1)).toMatchObject({ _id: message, author: idFor("user", "Gamemaster") });
});

onBoth("case 10: another player's roll costs two shards, and their hand is not yours", async (table) => {
  const { maren, tobrin } = await startEvening(table, { Maren: { minor: 2 }, Tobrin: { minor: 2 } });
  const message = await roll(tobrin, "Tobrin");
  await table.settle();
  const before = await stateOf(maren);
  expect(await api(maren, "use", "@Maren", "reroll", { message, pay: ["minor"] })).toMatchObject({
    reason: "cannot-pay",
  });
  expect(await api(maren, "use", "@Tobrin", "reroll", { message })).toMatchObject({ reason: "not-allowed" });
  expect(await stateOf(maren)).toEqual(before);
  await must(maren, "use", "@Maren", "reroll", { message });
  expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "0 0 0 0" }, Tobrin: { hand: "2 0 0 0" } });
});

onBoth("case 12: no card gives away a natural 20 before the die lands", async (table) => {
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1", { dsn: "never" });
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 1 } });
  await table.settle();
  const ours = () => maren.locator(".fate-shards").evaluateAll((slots) => slots.map(({ innerHTML }) => innerHTML));
  await stopClock(maren);
  await maren.clock.runFor(10);
  const before = await ours();
  const message = await roll(maren, "Maren", 20);
  await maren.card(message).waitFor({ state: "attached" });
  await maren.clock.runFor(1000);
  expect(await ours()).toEqual(before);
  await maren.landDice();
  await maren.clock.runFor(10);
  await expect(cardFor(maren, message, "bonusAfter")).toBeVisible();
});

onBoth("case 13: a reroll is paid and recorded though the 3D dice never land", async (table) => {
  const [gm, maren] = [
    await table.join("Gamemaster", { dsn: "never" }),
    await table.join("Player 1", { dsn: "never" }),
  ];
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 2 } });
  await loadDice(gm);
  await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") });
  await must(maren, "use", "@Maren", "step");
  expect(await maren.diceShown()).toMatchObject([{ total: 14 }]);
  expect(await stateOf(gm)).toMatchObject({ Maren: { hand: "0 0 0 0" }, totals: [19] });
});

onBoth("case 25: the ledger says who changed a hand or hero points, how, and when", async (table) => {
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
