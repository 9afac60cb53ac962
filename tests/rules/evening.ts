// Random evenings of play, and what must hold throughout them.
import assert from "node:assert/strict";
import fc from "fast-check";
import type { Command } from "../../src/rules/decide";
import { EFFECT_IDS } from "../../src/rules/model/effect-ids";
import { ARMED_KINDS } from "../../src/rules/model/fields";
import { isUndone } from "../../src/rules/model/history";
import { offersFor, type UseOptions } from "../../src/rules/use/offer";
import type { Entry } from "../../src/rules/model/entry";
import { tally, TIERS } from "../../src/rules/model/shards";
import { extraTurns } from "../../src/rules/combat/turns";
import { isUndoable } from "../../src/rules/undo";
import { Game, seeded } from "./game";

const HEROES = ["ann", "bob", "cat"];
const CREATURES = [...HEROES, "wolf", "guard", "orc", "ogre", "monk"];
const USERS = ["gm", "p1", "p2"];
const LOWER = TIERS.slice(0, 3);

/** How often each command was accepted or refused, by its type, effect or reason. */
export type Counts = Record<string, number>;

/** A game that checks the table after every command, and counts them. */
class Evening extends Game {
  counts: Counts = {};
  random = seeded(0);
  /** How many Miraculous shards each entry took out of the game. */
  destroyedBy = new Map<string, number>();
  /** The highest cap that this evening has played under. Lowering the cap takes no point away. */
  highestCap = 3;

  upTo = (most: number) => Math.floor(this.random() * (most + 1));
  pick = <T>(list: readonly T[]) => list[this.upTo(list.length - 1)];
  sometimes = <T>(chance: number, value: T) => (this.random() < chance ? value : undefined);
  shuffled = <T>(list: T[]) =>
    list
      .map((item) => [this.random(), item] as const)
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  someOf = <T>(list: T[]) => this.shuffled(list).slice(this.upTo(2));
  /** Most things happen to the heroes. */
  someone = () => this.pick([...HEROES, ...CREATURES]);
  recent = <T>(list: T[]) => this.pick(list.slice(-3));
  idOf = (list: { id: string }[]) => this.recent(list)?.id ?? "none";

  count(...keys: string[]) {
    for (const key of keys) this.counts[key] = (this.counts[key] ?? 0) + 1;
  }

  override send(command: Command, user = "gm") {
    const { stock } = this.table;
    const answer = super.send(command, user);
    if (typeof answer === "string") this.count("commands", "refused", `refused ${answer}`);
    else {
      this.count("commands", "accepted", `accepted ${answer.type === "use" ? answer.effect : answer.type}`);
      checkStock(this, stock, answer);
      checkCounts(this);
    }
    return answer;
  }
}

const RESTOCKS = ["setStock", "addMiraculous", "removeDeed", "adjust"];

/** The stock changes only by the GM's edits, as Miraculous effects are paid for, and as either is undone. */
function checkStock(game: Evening, before: Game["table"]["stock"], entry: Entry) {
  const { table, ledger, destroyedBy } = game;
  const isMiraculous = entry.type === "use" && game.context().effects[entry.effect].tier === "miraculous";
  destroyedBy.set(entry.id, isMiraculous ? entry.pay.length : 0);
  const undone = entry.type === "undo" ? ledger.filter(({ id }) => entry.touches.includes(`of:${id}`)) : [];
  if ([entry, ...undone].some(({ type }) => RESTOCKS.includes(type))) return;
  const change = undone.reduce((sum, { id }) => sum + (destroyedBy.get(id) ?? 0), -destroyedBy.get(entry.id));
  assert.deepEqual(table.stock, { ...before, miraculous: before.miraculous + change });
}

function checkCounts(game: Evening) {
  game.highestCap = Math.max(game.highestCap, game.table.rules?.heroPoints.cap ?? 0);
  const { stock, hands, deeds, armed, lastingEffects, session } = game.table;
  for (const tier of TIERS) {
    assert(hands.reduce((sum, { shards }) => sum + shards[tier], 0) <= stock[tier], "S10: the pouch is below zero");
  }
  assert.equal(deeds.length, stock.miraculous);
  for (const { who, shards } of hands) {
    const reserved = tally(armed.flatMap(({ holder, pay }) => (holder === who.id ? pay : [])));
    assert(
      TIERS.every((tier) => shards[tier] >= reserved[tier]),
      "a hand lacks what is reserved",
    );
    assert.equal(deeds.filter(({ holder }) => holder === who.id).length, shards.miraculous);
  }
  assert.equal(new Set(session.seats.map(({ id }) => id)).size, session.seats.length, "a character has two seats");
  assert.equal(new Set(armed.map(({ who, effect }) => who.id + effect)).size, armed.length, "an effect is armed twice");
  assert(session.open || !lastingEffects.some(({ effect }) => effect === "grantMajor"), "a grant outlasts its session");
  for (const id of HEROES) {
    const { owned, available, mythic } = game.hero(id);
    assert(
      available >= 0 && available <= owned && owned <= (mythic ? 0 : game.highestCap),
      "hero points are out of range",
    );
    assert(!mythic || (mythic.left >= 0 && mythic.left <= mythic.perDay && mythic.perDay >= 1));
    assert(!mythic || mythic.perDay <= 3 + 2 * mythic.tier, "mythic uses are past their cap");
  }
}

function someOptions(game: Evening): UseOptions {
  const message = game.sometimes(0.5, game.recent(Object.keys(game.documents.messages)));
  return {
    message,
    hit: game.sometimes(0.1, game.recent(game.actors[game.someone()].hits)?.id),
    ally: game.sometimes(0.15, game.someone()),
    against: game.sometimes(0.2, true),
    kind: game.sometimes(0.2, game.pick(ARMED_KINDS)),
    byHand: game.sometimes(0.05, true),
    mode: game.sometimes(0.2, "follow"),
  };
}

/** Takes up one of a creature's offers, at one of its prices. Whatever is offered must be accepted. */
function takeOffer(game: Evening): Entry | undefined {
  const actor = game.someone();
  const user = game.sometimes(0.2, "gm") ?? game.userOf(actor);
  const open = offersFor(game.context(user), game.creature(actor), someOptions(game)).filter(
    ({ refusal, predestined }) => !refusal && predestined !== "hidden",
  );
  const offer = game.pick(open);
  if (!offer) return undefined;
  const pay = game.sometimes(0.3, game.pick(offer.ways));
  const entry = game.do({ ...offer.use, pay }, user);
  if (entry.type === "use") assert.deepEqual(entry.pay ?? [], pay ?? offer.pay);
  return entry;
}

function someD20(game: Evening) {
  return {
    kind: game.pick(["attack", "attack", "save", "skill", "flat", "initiative", "unknown", "death"] as const),
    against: game.sometimes(0.6, [game.someone()]) ?? [],
    twice: game.pick([0, 0, 0, 1, -1] as const),
    dc: game.sometimes(0.7, 8 + game.upTo(15)),
    shown: game.random() < 0.7,
    audience: game.sometimes(0.1, ["gm"]),
    retry: game.sometimes(0.5, game.ledger.findLast(({ type, retry }) => type === "use" && retry)?.id),
  };
}

const uses = (game: Game) => game.ledger.filter(({ type }) => type === "use");

const deal = (game: Evening) =>
  game.send(
    game.random() < 0.6
      ? { type: "startSession", seats: game.someOf(HEROES) }
      : { type: "dealIn", actor: game.pick([...HEROES, "wolf"]) },
  );

/** House rules with a few effects off or at another price, and any numbers and switches. */
function someRules(game: Evening) {
  const effect = () => ({
    off: game.sometimes(0.2, true),
    tier: game.pick(TIERS),
    points: 1 + game.upTo(1),
    bonus: 1 + game.upTo(5),
  });
  const cap = 1 + game.upTo(5);
  const switches = ["predestination", "lock", "allyPair", "companionShards", "companionPoints"];
  return {
    effects: Object.fromEntries(
      game
        .shuffled([...EFFECT_IDS])
        .slice(0, game.upTo(8))
        .map((id) => [id, effect()]),
    ),
    heroPoints: { cap, first: game.upTo(cap), firstLevel: 2 + game.upTo(4), everyLevels: 1 + game.upTo(4) },
    ...Object.fromEntries(switches.map((name) => [name, game.random() < 0.5])),
  };
}

/** One of the changes that only a GM makes. */
function someChange(game: Evening): Command {
  const holder = game.pick(HEROES);
  const deed = game.pick(game.table.deeds)?.name ?? "none";
  const shards = { [game.pick(TIERS)]: game.upTo(3), miraculous: game.sometimes(0.5, game.upTo(2)) };
  const mythic = { mythicTier: game.upTo(2), mythicBurned: game.sometimes(0.5, game.upTo(5)) };
  const hand = { holder: game.pick([...HEROES, "gm"]), shards };
  return game.pick<Command>([
    ...Array(6).fill({ type: "adjust", changes: [hand], grow: game.random() < 0.8 }),
    { type: "adjust", changes: [{ holder, heroPoints: game.upTo(3) }] },
    { type: "adjust", changes: [{ holder, ...mythic }] },
    { type: "setStock", stock: { [game.pick(TIERS)]: game.upTo(10) } },
    { type: "addMiraculous", deed: `Deed ${game.upTo(9)}` },
    { type: "renameDeed", deed, to: `Deed ${game.upTo(9)}` },
    { type: "removeDeed", deed },
    { type: "moveHand", from: holder, to: game.sometimes(0.7, game.pick(HEROES)) },
    { type: "injury", actor: holder, text: "A limp" },
    { type: "returnPoint", actor: holder },
    { type: "setRules", rules: game.sometimes(0.5, someRules(game)) ?? {} },
  ]);
}

/** Everything that can happen, with how often it does. */
const ACTS: Record<string, [weight: number, act: (game: Evening) => unknown]> = {
  takeOffer: [20, takeOffer],
  deal: [2, deal],

  tryAnything: [
    8,
    (game) => {
      const pay = game.sometimes(0.2, [game.pick(TIERS), game.pick(TIERS)].slice(game.upTo(2)));
      game.try(game.someone(), game.pick(EFFECT_IDS), { ...someOptions(game), pay }, game.pick(USERS));
    },
  ],

  roll: [
    10,
    (game) => {
      const dice = [1 + game.upTo(19), 1 + game.upTo(19)];
      game.rollArmed(game.someone(), dice, someD20(game), game.random() < 0.5);
    },
  ],

  damage: [
    5,
    (game) => {
      const attack = game.recent(Object.keys(game.documents.messages));
      game.damage(game.someone(), { attack, total: 1 + game.upTo(12), canBeTied: game.random() < 0.5 });
    },
  ],

  settleDamage: [
    4,
    (game) => {
      const rolls = [...game.context().world.damageRolls()].slice(0, 5);
      const choices = rolls.flatMap(({ message }) =>
        game.choices({ message }).map(({ id }) => ({ message, choice: id })),
      );
      const choice = game.pick(choices);
      if (choice) game.do({ type: "settleDamage", ...choice });
    },
  ],

  deleteRoll: [1, (game) => game.delete(game.recent(game.table.pendingReductions) ?? { message: "none" })],

  hit: [
    6,
    (game) => {
      const ward = game.sometimes(0.7, game.recent(game.table.pendingReductions));
      game.hit(ward?.victim ?? game.someone(), 1 + game.upTo(30), ward, game.random() < 0.3);
      for (const { id } of game.table.pendingReductions) game.send({ type: "landed", id });
    },
  ],

  mend: [
    3,
    (game) => {
      const actor = game.actors[game.someone()];
      const hit = game.sometimes(0.3, game.recent(actor.hits.filter(({ reverted }) => !reverted)));
      if (hit) game.revert(hit);
      else game.heal(actor.id, game.upTo(20));
      actor.conditions = { stunned: { dc: 12 } };
    },
  ],

  tracker: [
    10,
    (game) => {
      if (!game.encounter) return game.sometimes(0.4, game)?.fight(...game.someOf(CREATURES));
      const extra = game.sometimes(0.7, extraTurns(game.table, game.encounter).at(-1));
      if (extra) return game.do({ type: "endTurn", id: extra.id });
      const order = game.encounter.fighters.map(({ creature }) => creature!);
      return game.pick([
        ...Array(6).fill(() => game.next(1 + game.upTo(3))),
        () => game.back(),
        () => game.sort(game.shuffled(order), game.sometimes(0.5, game.encounter.turn)),
        () => game.skip(game.pick(order), game.random() < 0.5),
        () => game.endFight(),
      ])();
    },
  ],

  level: [1, (game) => game.level(game.pick(HEROES), 1 + game.upTo(19))],

  edit: [7, (game) => game.send(someChange(game))],

  dealLate: [
    1,
    (game) => {
      game.settings.shards = false;
      game.send({ type: "dealIn", actor: game.pick(HEROES) });
      game.settings.shards = true;
      game.send({ type: "dealShards" });
    },
  ],

  undoChange: [
    3,
    (game) => {
      const before = { ...game.state(), rules: game.table.rules };
      const entry = game.send(game.sometimes(0.1, { type: "endSession" } as const) ?? someChange(game));
      if (typeof entry === "string") return;
      game.undo(entry);
      assert.deepEqual({ ...game.state(), rules: game.table.rules }, before);
      game.count("restored");
    },
  ],

  followUp: [
    8,
    (game) => {
      const { armed, lastingEffects } = game.table;
      const message = game.recent(Object.keys(game.documents.messages)) ?? "none";
      const commands: Command[] = [
        { type: "swapMiraculous", tier: game.pick(LOWER) },
        { type: "disarm", id: game.idOf(armed) },
        { type: "fire", id: game.idOf(armed), message },
        { type: "endTurn", id: game.idOf(lastingEffects.filter(({ effect }) => effect === "extraTurn")) },
        { type: "narrate", id: game.idOf(uses(game)), text: "Somehow" },
        { type: "outOfRange", id: game.idOf(uses(game).filter(({ effect }) => effect === "stride")) },
        { type: "judge", id: game.idOf(uses(game).filter(({ retry }) => retry)), success: game.sometimes(0.3, true) },
        ...(["unlock", "confirmDeath", "rest"] as const).map((type) => ({ type, actor: game.someone() })),
      ];
      game.send(
        game.sometimes(0.03, { type: "endSession" } as const) ?? game.pick(commands),
        game.sometimes(0.1, "p1"),
      );
    },
  ],

  undoAnything: [
    4,
    (game) => {
      const context = game.context();
      const entry = game.pick(game.ledger.filter((one) => isUndoable(context, one) || game.random() < 0.05));
      game.send({ type: "undo", id: entry?.id ?? "none" });
    },
  ],

  undoUses: [
    6,
    (game) => {
      const before = game.state();
      const { settled } = game.table;
      const entries = Array.from({ length: 1 + game.upTo(3) }, () => takeOffer(game)).filter((entry) => !!entry);
      // Arming is no use, and is not undone.
      if (entries.some(({ type }) => type === "arm")) return;
      for (const entry of entries.reverse()) if (!isUndone(game.context().history, entry.id)) game.undo(entry);
      const after = game.state();
      // A fall is forgotten once its creature is up, so one that a smaller hit took back comes back unsettled.
      after.falling = after.falling.filter(
        (id) => before.falling.includes(id) || !settled.some((fall) => fall.id === id),
      );
      assert.deepEqual(after, before);
      if (entries.length) game.count("restored");
    },
  ],

  undoDeal: [
    1,
    (game) => {
      const before = game.state();
      const entry = deal(game);
      if (typeof entry === "string") return;
      game.send({ type: "swapMiraculous", tier: game.pick(LOWER) });
      game.undo(entry);
      assert.deepEqual(game.state(), before);
      game.count("restored");
    },
  ],
};

const acts = Object.entries(ACTS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) }));
const seed = fc.noBias(fc.noShrink(fc.nat()));

/** The property that every evening keeps the rules' promises. It adds to `counts` as it runs. */
export const evenings = (counts: Counts) =>
  fc.property(
    fc.record({ carry: fc.nat(3), immediateLock: fc.boolean(), floor: fc.boolean(), houseRules: fc.boolean(), seed }),
    fc.array(fc.tuple(fc.oneof(...acts), seed), { maxLength: 200, size: "max" }),
    ({ floor, houseRules, seed, ...settings }, script) => {
      const game = Object.assign(new Evening(settings, seed), { counts });
      for (const actor of Object.values(game.actors))
        Object.assign(actor, { floor, conditions: { stunned: { dc: 12 } } });
      game.do({ type: "setStock", stock: { miraculous: 4 } });
      game.start("ann", "bob");
      // What is rare at a real table has to come up often here.
      game.adjust("ann", { shards: { miraculous: 3 } });
      game.adjust("cat", { mythicTier: 1 });
      game.random = seeded(seed);
      if (houseRules) game.send({ type: "setRules", rules: someRules(game) });
      for (const [name, choices] of script) {
        game.random = seeded(choices);
        ACTS[name][1](game);
      }
      game.count("evenings");
    },
  );
