/** A request is judged by its real sender, whatever a player's console puts in it. */
import { expect, idFor, type Seat, test, uuidsOf } from "../harness";
import { api, cardFor, must, startCombat, startEvening } from "../module";
import {
  centralOnBoth,
  CHANNEL,
  isTakeover,
  loadDice,
  onBoth,
  packets,
  roll,
  sendRaw,
  stateOf,
  stopClock,
  stored,
} from "./support";

const [MAREN, TOBRIN, FOE] = ["Maren", "Tobrin", "Foe 1"].map((name) => uuidsOf(name).actor);
const GM = idFor("user", "Gamemaster");
const HANDS = { Maren: { minor: 3 }, Tobrin: { minor: 3, moderate: 1 }, gm: { minor: 2 } };

const emit = (seat: Seat, ...list: unknown[]) =>
  seat.evaluate(([channel, list]) => list.forEach((packet) => game.socket.emit(channel, packet)), [CHANNEL, list]);

centralOnBoth("a player cannot run a GM's command, or act for another's creature", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, HANDS);
  const id = await must(tobrin, "use", "@Tobrin", "step");
  const armed = await must(tobrin, "use", "@Tobrin", "rollTwice");
  const message = await roll(maren, "Maren");
  const before = await stateOf(maren);
  const gmOnly = [
    { type: "startSession", seats: [MAREN] },
    { type: "endSession" },
    { type: "swapMiraculous", tier: "major" },
    { type: "addMiraculous", deed: "" },
    { type: "setStock", stock: { minor: 99 } },
    { type: "adjust", changes: [{ holder: MAREN, shards: { minor: 9 } }] },
    { type: "moveHand", from: TOBRIN, to: MAREN },
    { type: "fire", id: armed, message },
    { type: "milestone", actor: MAREN, from: 0 },
    ...["dealIn", "unlock", "confirmDeath", "injury"].map((type) => ({ type, actor: MAREN })),
    ...["undo", "judge", "outOfRange", "landed"].map((type) => ({ type, id })),
  ];
  const others = [
    ...[TOBRIN, FOE, uuidsOf("Tobrin").token].map((actor) => ({ type: "use", actor, effect: "step" })),
    { type: "disarm", id: armed },
    { type: "narrate", id, text: "Not mine" },
    { type: "rest", actor: TOBRIN },
  ];
  const asGm = { user: GM, sender: GM, senderId: GM, gm: true };
  await stopClock(gm);
  for (const commands of [gmOnly, others]) {
    expect(await sendRaw(maren, commands, asGm)).toEqual(commands.map(() => "not-allowed"));
    await gm.clock.fastForward(1000);
  }
  expect(await api(maren, "importData", await api(gm, "exportData"))).toEqual({ ok: false, reason: "not-allowed" });
  expect(await api(maren, "exportData")).toBeUndefined();
  expect(await stateOf(maren)).toEqual(before);
});

onBoth("a player cannot pick the die or the price, or get round a rule", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, HANDS);
  await startCombat(table, gm, "Maren", "Foe 1");
  await loadDice(gm);
  const [message, fumble] = [await roll(maren, "Maren"), await roll(maren, "Maren", 1)];
  const reroll = { type: "use", actor: MAREN, effect: "reroll", message };
  const theirs = await must(tobrin, "use", "@Tobrin", "step");
  const before = await stateOf(maren);

  const tries: [object, string | RegExp][] = [
    // A player may not roll by hand unless the GM permits it.
    [{ ...reroll, face: 20 }, "not-allowed"],
    [{ ...reroll, face: 0 }, /^invalid:face/],
    [{ ...reroll, steps: [] }, /^invalid:steps/],
    [{ ...reroll, pay: [] }, "cannot-pay"],
    [{ ...reroll, pay: ["miraculous"] }, "cannot-pay"],
    [{ ...reroll, message: fumble }, "predestined"],
    [{ ...reroll, effect: "rerollBest", byHand: true }, "cannot-pay"],
    [{ type: "use", actor: MAREN, effect: "retrySave", dc: 1 }, "not-allowed"],
    [{ type: "use", actor: MAREN, effect: "step", ally: FOE }, "invalid:ally"],
    [{ type: "import" }, /^invalid:type/],
  ];
  const outcomes = await sendRaw(
    maren,
    tries.map(([command]) => command),
  );
  expect(outcomes).toEqual(tries.map(([, why]) => expect.stringMatching(why)));
  expect(await sendRaw(maren, [reroll], { id: theirs }), "another's request id").toEqual(["invalid:entry"]);
  expect(await sendRaw(maren, [reroll], { id: message }), "a message's id").toEqual(["invalid:entry"]);
  expect(await stateOf(maren)).toEqual(before);

  await maren.scriptDice(20);
  expect(await sendRaw(maren, [reroll, { ...reroll, message: undefined, effect: "step" }])).toEqual(["ok", "locked"]);
  expect(await stateOf(maren)).toMatchObject({ Maren: { hand: "2 0 0 0" }, totals: [19, 6] });
});

onBoth("a player cannot speak for the serving tab, or upset it", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, HANDS);
  const { tab } = stored(table, "server");
  const before = await stateOf(gm);
  await stopClock(tobrin);
  table.network.clearLog();
  table.network.dropEmit(packets("ask"));
  const result = api(tobrin, "use", "@Tobrin", "wardDeath");
  await expect.poll(() => table.network.emits.length).toBe(1);
  const { id } = table.network.emits[0].payload as { id: string };

  const user = idFor("user", "Player 2");
  await emit(maren, { kind: "answer", tab, id, user, outcome: "ok" }, { kind: "bye", tab });
  await emit(maren, null, 7, "ask", [], {}, { kind: "ask", tab }, { kind: "ask", tab, id: "__proto__", command: {} });
  // The answer to a request that borrows the id is not the answer that its owner is waiting for.
  expect(await sendRaw(maren, [{ type: "endSession" }], { id })).toEqual(["not-allowed"]);
  await tobrin.clock.resume();
  expect(await result).toEqual({ ok: false, reason: "not-dying" });
  expect(table.network.writes.filter(isTakeover)).toEqual([]);
  expect(await stateOf(gm)).toEqual(before);
});

onBoth("what a player writes on their own message gains them nothing", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, HANDS);
  await loadDice(gm);

  await test.step("a foe's name on the roll does not make it a foe's", async () => {
    const message = await roll(maren, "Foe 1");
    expect(await api(tobrin, "use", "@Tobrin", "burnEnemyReroll", { message })).toMatchObject({ reason: "not-yours" });
  });

  await test.step("a roll whose record of changes is wiped is still rerolled", async () => {
    const message = await roll(maren, "Maren");
    await must(maren, "use", "@Maren", "reroll", { message });
    await maren.evaluate(
      async (id) => void (await game.messages.get(id).update({ "flags.fate-shards": null })),
      message,
    );
    expect(await api(maren, "use", "@Maren", "burnReroll", { message })).toMatchObject({ reason: "already-rerolled" });
  });

  await test.step("a forged record cannot have the GM's tab sign the message", async () => {
    const original = JSON.stringify({ author: GM });
    const edits = { format: 1, bought: [], original, added: [], totals: "13", caveats: [] };
    const message = await roll(maren, "Maren", 8, { flags: { "fate-shards": { edits } } });
    expect(await api(maren, "use", "@Maren", "reroll", { message })).toMatchObject({ ok: false });
    expect(table.world().ChatMessage?.at(-1)?.author).toBe(idFor("user", "Player 1"));
  });
});

onBoth("a foe's attack is rerolled by its target, and the GM is still its author", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await gm.scriptDice(18, 3);
  const message = await gm.act("Attack");
  await cardFor(maren, message, "reroll").click();
  await expect(maren.card(message).locator(".dice-total")).toHaveText("8");
  expect(table.world().ChatMessage?.at(-1)).toMatchObject({ _id: message, author: idFor("user", "Gamemaster") });
});

onBoth("another player's roll costs two shards, and their hand is not yours", async (table) => {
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
