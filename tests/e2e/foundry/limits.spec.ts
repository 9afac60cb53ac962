/** Input past a limit, or of the wrong kind, is refused at once, and never throws. */
import { expect, uuidsOf } from "../harness";
import { api, must, startEvening } from "../module";
import { noticesOf, onBoth, roll, sendRaw, stateOf, stopClock } from "./support";

const INVALID = { ok: false, reason: "invalid" };

onBoth("each limit is allowed in full, and refused just past it without a write", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 2 } });
  const id = await must(maren, "use", "@Maren", "step", { narration: "n".repeat(500) });
  await must(gm, "setStock", { minor: 10_000, moderate: 0, major: 0 });
  const file = await api(gm, "exportData");
  const long = "n".repeat(501);
  await table.settle();
  table.network.clearLog();

  expect(await api(maren, "use", "@Maren", "step", { narration: long })).toEqual(INVALID);
  expect((await noticesOf(maren)).at(-1)).toMatch(/narration.*500/);
  expect(await api(maren, "narrate", id, long)).toEqual(INVALID);
  for (const call of [
    ["addMiraculous", long],
    ["setInjury", "@Maren", { text: long }],
    ["setInjury", "@Maren", { cure: long }],
    ["setStock", { minor: 10_001 }],
    ["setStock", { major: 1 }],
    ["adjust", "@Maren", { heroPoints: 4 }],
    ["adjust", "@Maren", { mythicTier: 11 }],
    ["startSession", { seats: Array(101).fill("@Maren") }],
  ] as [string][]) {
    expect(await api(gm, ...call), call[0]).toEqual(INVALID);
  }
  const importPadded = (size: number) =>
    gm.evaluate(([file, size]) => game.modules.get("fate-shards").api.importData(file.padEnd(size)), [file, size]);
  expect(table.network.writes).toEqual([]);
  expect(await importPadded(10_000_001), "a file has no limit").toMatchObject({ ok: true });
});

onBoth("a player's 21st request in a second is refused, and nobody else's", async (table) => {
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 22 }, Tobrin: { minor: 1 } });
  await stopClock(gm);
  const step = { type: "use", actor: uuidsOf("Maren").actor, effect: "step" };
  const outcomes = await sendRaw(maren, Array(22).fill(step));
  expect(outcomes).toEqual([...Array(20).fill("ok"), "rate-limited", "rate-limited"]);
  await must(tobrin, "use", "@Tobrin", "step");
  await gm.clock.fastForward(1000);
  await must(maren, "use", "@Maren", "step");
  expect(await api(maren, "hand", "@Maren")).toMatchObject({ minor: 1 });
});

/** Runs in a page: puts each wrong value in each place of each call, and lists what was not refused as invalid. */
async function tryWrongValues([message, use]: string[]) {
  const { api } = game.modules.get("fate-shards");
  const actor = game.actors.getName("Maren");
  const card = game.messages.get(message);
  const cycle = {};
  Object.assign(cycle, { cycle });
  const odd = [null, NaN, Infinity, -1, 1.5, 10n, Symbol("s"), () => 1, cycle];
  const ids = ["", "unknownxxxxxxxxx", "__proto__", "Actor.unknownxxxxxxxxx", `${actor.uuid}.Wrong.unknownxxxxxxxxx`];
  const wrong = {
    id: [...odd, ...ids, true, [], {}, Object.create(null), { uuid: 5 }, game.user],
    text: [...odd, true, [], {}],
    number: [...odd, "1", true, [], {}],
    flag: [...odd, "true"],
    object: [...odd, "text", true, [1]],
    list: [...odd, "text", {}, [null], ["unknown"]],
  };
  const option =
    (key, effect = "reroll") =>
    (x) =>
      api.use(actor, effect, { message: card, [key]: x });
  const places = {
    id: [
      ...["disarm", "endTurn", "rest", "dealIn", "undo", "unlock", "confirmDeath", "outOfRange"].map(
        (name) => api[name],
      ),
      ...["message", "ally", "kind", "mode"].map((key) => option(key)),
      api.swapMiraculous,
      api.importData,
      (x) => api.use(x, "step"),
      (x) => api.use(actor, x),
      (x) => api.narrate(x, "story"),
      (x) => api.judgeSave(x, true),
      (x) => api.applyArmed(x, card),
      (x) => api.adjust(x, { heroPoints: 1 }),
      (x) => api.moveHand(x),
      (x) => api.moveHand(actor, x),
      (x) => api.setInjury(x, { text: "limp" }),
      (x) => api.setInjury(actor, { id: x }),
      (x) => api.startSession({ seats: [x] }),
    ],
    text: [
      option("narration"),
      api.addMiraculous,
      (x) => api.narrate(use, x),
      (x) => api.setInjury(actor, { text: x }),
    ],
    number: [
      option("roll"),
      option("dc"),
      (x) => api.setStock({ minor: x }),
      (x) => api.adjust(actor, { shards: { minor: x } }),
      ...["heroPoints", "mythicTier", "mythicBurned"].map((key) => (x) => api.adjust(actor, { [key]: x })),
    ],
    flag: [option("byHand"), option("against")],
    object: [
      (x) => api.use(actor, "step", x),
      api.startSession,
      api.setStock,
      (x) => api.adjust(actor, x),
      (x) => api.adjust(actor, { shards: x }),
      (x) => api.adjustAll([x]),
      (x) => api.setInjury(actor, x),
    ],
    list: [option("pay"), api.adjustAll, (seats) => api.startSession({ seats })],
  };
  const faults = [];
  let tried = 0;
  for (const [kind, calls] of Object.entries(places)) {
    for (const [i, call] of calls.entries()) {
      for (const [j, value] of wrong[kind].entries()) {
        const result = await (async () => call(value))().catch((error) => ({ reason: String(error) }));
        if (result.reason !== "invalid") faults.push(`${kind} call ${i}, value ${j}: ${result.reason ?? "accepted"}`);
        tried++;
        ui.notifications.clear();
      }
    }
  }
  const reads = [undefined, ...wrong.id].map((x) => [
    ...[api.hand(x).minor, api.heroPoints(x).owned, api.offers(x).length, api.retryChoices(x).saves.length],
    api.offers(actor, { message: card, roll: x ?? null }).length + Number(!!api.latestRoll(x)),
  ]);
  return { tried, faults, reads: [...new Set(reads.flat())] };
}

onBoth("wrong types, numbers and ids get `invalid`, and change nothing", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 5 } });
  const ids = [await roll(maren, "Maren"), await must(maren, "use", "@Maren", "step")];
  await table.settle();
  const before = await stateOf(gm);
  const { tried, faults, reads } = await gm.evaluate(tryWrongValues, ids);
  expect(faults).toEqual([]);
  expect(tried).toBeGreaterThan(700);
  expect(reads).toEqual([0]);
  expect(await stateOf(gm)).toEqual(before);
});
