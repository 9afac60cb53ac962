/** What the tests of the queue share: a table with a GM and a player, and a command of every shape. */
import { afterEach, beforeEach, expect, vi } from "vitest";
import { allOf } from "../../../src/rules/model/history";
import { spread } from "../../../src/rules/model/shards";
import { newActor } from "../../rules/documents";
import { Game } from "../../rules/game";
import { MemoryServer } from "./memory-server";
import type { MemoryTab } from "./memory-tab";
import { documentsOf, type Update } from "./records";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

export const uuidOf = (name: string) => `Actor.${name.padEnd(16, "x")}`;
export const [ANN, BOB, ORC] = ["ann", "bob", "orc"].map(uuidOf);

/** Lets time pass. The default outlasts every timeout and repeat. */
export const pass = (ms = 60_000) => vi.advanceTimersByTimeAsync(ms);

/** Lets time pass until something is so. */
export async function until(condition: () => unknown) {
  for (let ms = 0; !condition(); ms++) {
    if (ms > 60_000) throw new Error(`It never came about that ${String(condition)}`);
    await pass(1);
  }
}

export const isCommit = (update: Update) => "table" in update;
export const isArchiving = (update: Update) => Object.keys(update)[0].startsWith("entry ");

/** A running session. Ann (p1) has 20 hit points, two hero points and plenty of shards. */
export function newGame(heroes = [ANN, BOB]) {
  const game = new Game({ draw: 0, gmDraw: 0, gmDrawPerSeat: 0 });
  const cast = heroes.map((id, i) => newActor(id, "party", { owners: [`p${i + 1}`], player: `p${i + 1}`, hero: [] }));
  game.documents.actors = Object.fromEntries([...cast, newActor(ORC, "foe")].map((actor) => [actor.id, actor]));
  game.start(...heroes);
  game.give(ANN, "minor minor minor minor moderate moderate major major miraculous");
  return game;
}

/** Seats these users at a game, the first of whom serves. */
export async function seat(game: Game, ...users: string[]): Promise<[MemoryServer, ...MemoryTab[]]> {
  const server = new MemoryServer(game);
  const tabs = [];
  for (const user of users) {
    tabs.push(server.join(user));
    await pass(100);
  }
  server.writes.length = 0;
  return [server, ...tabs];
}

/** Asks, lets it all play out, and returns the true outcome, however late that came. */
export async function outcomeOf(tab: MemoryTab, asked: ReturnType<MemoryTab["request"]>) {
  await pass();
  const { id, outcome } = await asked;
  return outcome === "timeout" ? (tab.lateAnswers.find((late) => late.id === id)?.outcome ?? outcome) : outcome;
}

export const ask = (tab: MemoryTab, command: object) => outcomeOf(tab, tab.request(command));

export async function must(tab: MemoryTab, command: object) {
  expect(await ask(tab, command), JSON.stringify(command)).toBe("ok");
}

export const use = (effect: string, more = {}) => ({ type: "use", actor: ANN, effect, ...more });

/** All that a command can change, as one tab holds it, without ids or times. */
export function stateOn({ store, records }: MemoryTab) {
  const { actors, messages, encounter } = documentsOf(records);
  const { hands, armed, lastingEffects, pendingReductions, session, stock } = store.saved.table;
  return {
    hands: Object.fromEntries(hands.map(({ who, shards }) => [who.id, spread(shards).join(" ")])),
    table: {
      stock,
      open: session.open,
      waiting: [armed, lastingEffects, pendingReductions].map(({ length }) => length),
    },
    actors: Object.fromEntries(
      Object.values(actors).map(({ id, hp, state, hero }) => [
        id,
        { hp: hp?.value, state, hero: hero?.map(({ type }) => type) },
      ]),
    ),
    bought: Object.values(messages).flatMap(({ d20s }) => d20s.map(({ bought }) => bought.map(({ change }) => change))),
    clocks: encounter?.fighters.map(({ clock }) => clock),
    cards: [...records.keys()].filter((key) => key.startsWith("card ")).length,
    ledger: allOf(store.history).map(({ type, effect }) => [type, effect ?? []].flat().join(" ")),
  };
}

/** What the server holds, as a newcomer finds it. Every tab that takes itself to be up to date must agree. */
export function agreedState(server: MemoryServer) {
  const newcomer = server.join("visitor");
  server.close(newcomer);
  const state = stateOn(newcomer);
  for (const tab of server.tabs) if (!tab.freshness.isBehind) expect(stateOn(tab)).toEqual(state);
  return state;
}

function fall(game: Game, damage: number) {
  game.fight(ORC, ANN);
  game.hit(ANN, damage);
}

/** Each sets a scene, and returns who asks for what. */
export const SCENARIOS: Record<string, (game: Game) => ["p1" | "gm", object]> = {
  "a reroll": (game) => ["p1", use("reroll", game.roll(ANN, 8))],
  "the GM's own reroll": (game) => ["gm", use("reroll", game.roll(ANN, 8))],
  "a reroll in combat": (game) => ["p1", use("reroll", game.fight(ORC, ANN).roll(ANN, 8))],
  "a spent point in combat": (game) => ["p1", use("bonusAfter", game.fight(ORC, ANN).roll(ANN, 8))],
  "a burned point": (game) => ["p1", use("burnReroll", game.roll(ANN, 8))],
  "a Miraculous effect": () => ["p1", use("grantMajor")],
  arming: () => ["p1", use("rollTwice")],
  "halving damage before it lands": (game) => ["p1", use("halveDamage", game.damage(ORC, { against: [ANN] }))],
  "negating damage that has landed": (game) => (game.hit(ANN, 12), ["p1", use("negateDamage")]),
  wardDeath: (game) => (fall(game, 20), ["p1", use("wardDeath")]),
  cheatDeath: (game) => (fall(game, 50), ["p1", use("cheatDeath")]),
  "an undo"(game) {
    const { id } = game.use(ANN, "bonusAfter", game.fight(ORC, ANN).roll(ANN, 8));
    return ["gm", { type: "undo", id }];
  },
  "a deal"(game) {
    game.settings = { ...game.settings, draw: 3 };
    return ["gm", { type: "startSession", seats: [ANN, BOB] }];
  },
  "a reward": () => ["gm", { type: "reward", actors: [ANN, BOB], shards: 1, points: 1 }],
  "the end of a session": () => ["gm", { type: "endSession" }],
  "an adjustment"() {
    const changes = [
      { holder: ANN, shards: { minor: 1 }, heroPoints: 3 },
      { holder: BOB, mythicTier: 1 },
    ];
    return ["gm", { type: "adjust", changes }];
  },
};

/** Sets a scenario's scene, with the GM and Ann's player seated. */
export async function stage(name: string) {
  const game = newGame();
  const [user, command] = SCENARIOS[name](game);
  const [server, gm, player] = await seat(game, "gm", "p1");
  return { server, gm, player, asker: user === "gm" ? gm : player, command };
}

/** Runs a scenario undisturbed: the states before and after, and the writes in between. */
export async function rehearse(name: string) {
  const { server, asker, command } = await stage(name);
  const before = agreedState(server);
  await must(asker, command);
  const after = agreedState(server);
  expect(after).not.toEqual(before);
  return { before, after, writes: server.writes.map(({ update }) => update) };
}
