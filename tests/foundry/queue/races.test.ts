/** Eight players and three GM tabs use at random, under random delay, while the writer changes and connections drop. */
import { expect, it } from "vitest";
import { allOf } from "../../../src/rules/model/history";
import { handOf } from "../../../src/rules/pouch/pouch";
import { agreedState, must, newGame, pass, uuidOf } from "./evening";
import { MemoryServer } from "./memory-server";
import type { MemoryTab } from "./memory-tab";
import { documentsOf } from "./records";

const USES = 1000;
const HAND = 500;
/** `RACE_SEEDS=50` plays more evenings. */
const SEEDS = Array.from({ length: Number(process.env.RACE_SEEDS ?? 1) }, (_, i) => i + 1);
const HEROES = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"].map(uuidOf);

function newTable(seed: number) {
  const game = newGame(HEROES);
  game.do({ type: "setStock", stock: { minor: HAND * HEROES.length } });
  for (const hero of HEROES) game.adjust(hero, { shards: { minor: HAND }, mythicTier: 10 });
  const card = game.roll(HEROES[0], 8);
  const template = game.documents.messages[card.message];
  delete game.documents.messages[card.message];
  return { server: new MemoryServer(game, 20, seed), template };
}

/** Has one fault befall a tab. */
function disturb(server: MemoryServer, tab: MemoryTab, tally: Record<string, number>) {
  const faults = ["takeover", "takeover", "reload", "drop", "drop found late"] as const;
  const fault = faults[Math.floor(server.random() * faults.length)];
  if (tab.link !== "up") return;
  tally[fault] = (tally[fault] ?? 0) + 1;
  // The serving tab says goodbye, but carries on until it hears that another has taken its place.
  if (fault === "takeover") server.serving?.messenger.leave();
  else if (fault === "reload") server.reload(tab);
  else {
    server.drop(tab, fault === "drop" ? "at once" : "late");
    setTimeout(() => server.reconnect(tab), server.random() * 2000);
  }
}

it.each(SEEDS)(`${USES} uses: none is lost, doubled or rolled back (seed %i)`, { timeout: 120_000 }, async (seed) => {
  const { server, template } = newTable(seed);
  const pick = <T>(list: T[]) => list[Math.floor(server.random() * list.length)];
  const gms = ["gm", "gm", "gm2"].map((user) => server.join(user));
  const players = HEROES.map((_, i) => server.join(`p${i + 1}`));
  await pass(200);
  const setUp = server.game.ledger.length;
  const answers: { id: string; outcome: string }[] = [];
  const askers = new Set<MemoryTab>();
  const faults = {};
  const rolls: string[] = [];
  const boughtOn = (id: string) => server.records.get(`message ${id}`)?.d20s[0].bought.map((item) => item.id);

  let lateWrites = 0;
  server.onWrite = (tab, update, when) => {
    const isOfQueue = Object.keys(update).some((key) => key === "table" || key.startsWith("keys "));
    if (when === "after" && isOfQueue && tab !== server.serving) lateWrites++;
  };

  async function play(tab: MemoryTab, actor: string) {
    const message = server.newId();
    rolls.push(message);
    askers.add(tab);
    await server.write(
      tab,
      { [`message ${message}`]: { ...template, d20s: [{ ...template.d20s[0], roller: actor }] } },
      false,
    );
    const effects = server.random() < 0.2 ? ["reroll", "surge"] : [pick(["reroll", "step", "surge"])];
    const commands = effects.map((effect) => ({ type: "use", actor, effect, ...(effect !== "step" && { message }) }));
    if (server.random() < 0.1) commands.push({ type: "rest", actor });
    for (const command of commands) void tab.request(command).then((answer) => answers.push(answer));
  }

  const usesSoFar = () => allOf(server.serving!.store.history).filter(({ type }) => type === "use").length;
  for (let tick = 1; tick % 50 || !server.serving || usesSoFar() < USES; tick++) {
    const everyone = [...gms, ...players].map((tab) => tab.latest);
    const seatNumber = Math.floor(server.random() * everyone.length);
    // A user who is told to reload does so, sooner or later.
    if (everyone[seatNumber].freshness.isBehind && server.random() < 0.5) server.reload(everyone[seatNumber]);
    else void play(everyone[seatNumber], HEROES[seatNumber - gms.length] ?? pick(HEROES));
    if (server.random() < 0.15) disturb(server, pick([...everyone, ...everyone.slice(0, gms.length)]), faults);
    await pass(50 + server.random() * 250);
  }
  await pass(10_000);
  for (const { latest } of gms) if (latest.freshness.isBehind) server.reload(latest);
  await pass(120_000);
  for (const tab of [...gms, ...players]) server.reload(tab.latest);
  await pass();
  agreedState(server);

  const { store, records } = players[0].latest;
  const entries = allOf(store.history).slice(setUp);
  const uses = entries.filter(({ type }) => type === "use");
  const ids = new Set(entries.map(({ id }) => id));
  expect(ids.size).toBe(entries.length);
  expect(uses.length).toBeGreaterThanOrEqual(USES);

  // What the askers were told is what the ledger holds, and nobody heard of a use that it does not hold.
  const told = [...answers, ...[...askers].flatMap(({ lateAnswers }) => lateAnswers)];
  const known = told.filter(({ outcome }) => outcome !== "timeout" && outcome !== "behind");
  expect(known.filter(({ id, outcome }) => ids.has(id) !== (outcome === "ok"))).toEqual([]);
  expect([...askers].flatMap(({ finished }) => finished).filter((id) => !ids.has(id))).toEqual([]);

  // What the ledger holds was paid once, and applied once.
  for (const hero of HEROES) {
    const own = entries.filter(({ who }) => who?.id === hero);
    const shards = own.filter(({ effect }) => effect === "reroll" || effect === "step");
    expect(handOf(store.saved.table, hero).minor).toBe(HAND - shards.length);
    const today = own
      .slice(own.findLastIndex(({ type }) => type === "rest") + 1)
      .filter(({ effect }) => effect === "surge");
    const expended = documentsOf(records).actors[hero].hero.filter(({ type }) => type === "expend");
    expect(expended.map(({ id }) => id).sort()).toEqual(today.map(({ id }) => id).sort());
  }
  for (const roll of rolls.filter(boughtOn)) {
    const own = uses.filter(({ message }) => message === roll);
    expect(boughtOn(roll).sort()).toEqual(own.map(({ id }) => id).sort());
  }
  expect(uses.filter(({ id, effect }) => effect === "step" && !records.has(`card ${id}`))).toEqual([]);

  expect(Object.keys(faults)).toHaveLength(4);
  expect(lateWrites, "takeovers overlapped writes").toBeGreaterThan(0);
  if (process.env.RACE_SEEDS)
    console.log(JSON.stringify({ seed, asked: answers.length, uses: uses.length, lateWrites, ...faults }));
  await must(gms[0].latest, { type: "endSession" });
});
