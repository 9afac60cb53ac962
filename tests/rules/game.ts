// A table to play at, with no Foundry: it sends commands to the rules, keeps their ledger and applies their steps.
import type { HpList } from "../../src/rules/model/hit-points";
import assert from "node:assert/strict";
import * as v from "valibot";
import { firing } from "../../src/rules/use/armed";
import { withReadyOnly } from "../../src/rules/use/ready";
import { isFalling } from "../../src/rules/damage/falls";
import { Command, decide } from "../../src/rules/decide";
import type { Context, Refusal, Settings } from "../../src/rules/model/context";
import { damageChoices } from "../../src/rules/damage/choices";
import { trimmed, type Update, withDeathSave, withHitReverted, withUpdate } from "../../src/rules/damage/landing";
import { hitsIn } from "../../src/rules/damage/hits";
import { play } from "../../src/rules/damage/play";
import type { EffectId } from "../../src/rules/model/effect-ids";
import { effectsUnder } from "../../src/rules/effects";
import { heroOf, milestonesAt } from "../../src/rules/hero/hero";
import { historyOf } from "../../src/rules/model/history";
import { lastingEffectsOf, stateOf } from "../../src/rules/combat/lasting-effects";
import { handOf, newTable, pouchOf } from "../../src/rules/pouch/pouch";
import { offerFor, type UseOptions } from "../../src/rules/use/offer";
import { Entry } from "../../src/rules/model/entry";
import { Table } from "../../src/rules/model/table";
import { outcomeOf } from "../../src/rules/model/degrees";
import { spread, tally, type Tier } from "../../src/rules/model/shards";
import { acting, advance, isLocked, type Lock, turnRefOf } from "../../src/rules/combat/turns";
import { lineOf } from "../../src/rules/ledger/line";
import type { Encounter } from "../../src/rules/model/world";
import { bodyOf, characterIn, healthOfActor, type System } from "./bodies";
import { afterDamage, applyWrite, type D20, type Damage, type Documents, freeze } from "./documents";
import { newActor, newEncounter, worldOf } from "./documents";

export const SETTINGS: Settings = {
  ...{ shards: true, heroPoints: true, draw: 3, gmDraw: 1, gmDrawPerSeat: 1 },
  ...{ carry: 0, immediateLock: true, hideGmHand: false },
};

/** Numbers from 0 up to 1: a Weyl sequence through MurmurHash3's finaliser. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** A copy as it would come back from the server. */
export const stored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Shards from their names, as in `shards("minor minor major")`. */
export const shards = (names: string) => tally(names.split(" ") as Tier[]);

/** A roll on a card. `times` is what it is multiplied by as it is applied. */
type Source = { message: string; roll?: number; times?: number };

/**
 * Ann, Bob and Cat are played by p1, p2 and p3, and the wolf is Ann's companion. The GM runs the friendly guard, the
 * hostile orc and ogre, and the neutral monk.
 */
export class Game {
  table = freeze(newTable({ minor: 24, moderate: 12, major: 6 }));
  ledger: Entry[] = [];
  settings: Settings;
  documents: Documents = { actors: {}, messages: {}, cards: [] };
  /** The next dice to be thrown. When they run out, the seed decides. */
  dice: number[] = [];
  uniform: () => number;
  #history = historyOf([]);
  #serial = 0;
  isChecked = true;
  #fixedEffects?: Context["effects"];

  constructor(settings: Partial<Settings> = {}, seed = 1) {
    this.settings = { ...SETTINGS, ...settings };
    this.uniform = seeded(seed);
    const cast = [
      ...["ann", "bob", "cat"].map((id, i) =>
        newActor(id, "party", { owners: [`p${i + 1}`], player: `p${i + 1}`, hero: [] }),
      ),
      newActor("wolf", "party", { owners: ["p1"] }),
      newActor("guard", "party"),
      newActor("orc", "foe"),
      newActor("ogre", "foe"),
      newActor("monk", "neutral"),
    ];
    for (const actor of cast) this.actors[actor.id] = actor;
  }

  /** The same game, to be played on under the same rules and without the checks that `send` makes, which take most of a test's time. */
  fastCopy() {
    const copy = Object.assign(new Game(), {
      table: this.table,
      ledger: this.ledger,
      documents: stored(this.documents),
    });
    [copy.#history, copy.#serial, copy.isChecked] = [this.#history, this.#serial, false];
    copy.#fixedEffects = this.#fixedEffects ??= effectsUnder(this.table.rules);
    return copy;
  }

  /** Makes a creature an unhurt character of a game system, under that system's own step. */
  playAs(id: string, system: System, max = 20) {
    Object.assign(this.actors[id], characterIn(system, max));
    return this;
  }

  get actors() {
    return this.documents.actors;
  }

  get encounter() {
    return this.documents.encounter!;
  }

  /** The users whom Foundry does not let roll by hand. */
  untrusted: string[] = [];

  context(user = "gm"): Context {
    const { table, settings, documents } = this;
    const asker = { id: user, gm: user === "gm", rollsByHand: !this.untrusted.includes(user) };
    return withReadyOnly({
      table,
      history: this.#history,
      world: worldOf(documents, this.isChecked ? freeze : (value) => value),
      settings: Object.freeze({ ...settings }),
      user: asker,
      effects: this.#fixedEffects ?? effectsUnder(table.rules),
    });
  }

  /**
   * Sends a command. All that the rules are handed is frozen, so a refusal that changed anything would throw. What they
   * hand back must pass its schema with no field lost.
   */
  send(command: Command, user = "gm"): Entry | Refusal {
    const time = ++this.#serial;
    const chance = {
      pick: (list: readonly unknown[]) => this.pickFrom(list),
      die: (faces: number) => this.throwDie(faces),
    };
    const decision = decide(
      this.context(user),
      this.isChecked ? freeze(v.parse(Command, command)) : command,
      { id: `e${time}`, time },
      chance,
    );
    if (typeof decision === "string") return decision;
    const { table, entry } = this.isChecked ? stored(decision) : decision;
    if (this.isChecked) assert.deepEqual([v.parse(Table, table), v.parse(Entry, entry)], [table, entry]);
    this.table = this.isChecked ? freeze(table) : table;
    this.record(entry);
    for (const write of entry.writes) applyWrite(this.documents, write, entry.id);
    return entry;
  }

  /** The number in the latest id. A history that is played again sets it, to get the same ids. */
  get serial() {
    return this.#serial;
  }

  set serial(serial: number) {
    this.#serial = serial;
  }

  throwDie(faces: number) {
    return this.dice.shift() ?? 1 + Math.floor(this.uniform() * faces);
  }

  /** Which of these comes out of the pouch, or draws first. */
  pickFrom(list: readonly unknown[]) {
    return Math.floor(this.uniform() * list.length);
  }

  record(entry: Entry) {
    this.ledger = [...this.ledger, this.isChecked ? freeze(entry) : entry];
    this.#history = historyOf(this.ledger);
  }

  /** Sends a command that must be accepted. */
  do(command: Command, user = "gm"): Entry {
    const answer = this.send(command, user);
    return typeof answer === "string" ? assert.fail(`${JSON.stringify(command)} was refused: ${answer}`) : answer;
  }

  userOf = (actor: string) => this.actors[actor]?.owners[0] ?? "gm";

  /** Uses an effect, as the creature's own player unless another user is named. */
  use(actor: string, effect: EffectId, options: UseOptions = {}, user = this.userOf(actor)) {
    return this.do({ type: "use", actor, effect, ...options }, user);
  }

  /** Tries an effect, and gives the refusal or "ok". The offer must have said the same, but for a hidden die. */
  try(actor: string, effect: EffectId, options: UseOptions = {}, user = this.userOf(actor)) {
    const offer = this.offer(actor, effect, options, user);
    const sent = this.send({ type: "use", actor, effect, ...options }, user);
    const answer = typeof sent === "string" ? sent : "ok";
    const foundOutByClick = !offer.refusal && offer.predestined === "hidden" && answer === "predestined";
    if (!foundOutByClick) assert.equal(answer, offer.refusal ?? "ok", "the offer and the queue disagree");
    return answer;
  }

  offer(actor: string, effect: EffectId, options: UseOptions = {}, user = this.userOf(actor)) {
    return offerFor(this.context(user), this.creature(actor), { type: "use", actor, effect, ...options });
  }

  start = (...seats: string[]) => this.do({ type: "startSession", seats });
  undo = ({ id }: Entry) => this.do({ type: "undo", id });
  adjust = (holder: string, change: object) =>
    this.do({ type: "adjust", changes: [{ holder, ...change }], grow: true });
  /** Replaces a hand. */
  give = (holder: string, names: string) => this.adjust(holder, { shards: shards(names) });

  creature = (id: string) => this.context().world.creature(id)!;
  hand = (holder: string) => spread(handOf(this.table, holder)).join(" ");
  pouch = () => pouchOf(this.table);
  hero = (id: string) => heroOf(this.context(), this.creature(id));
  hp = (id: string) => this.actors[id].hp!.value;
  life = (id: string) => bodyOf(this.actors[id]).life;
  locked = (id: string, lock: Lock = "shard") => isLocked(this.table, this.creature(id).fight!, lock);
  acting = () => acting(this.table, this.encounter).split(".")[1];
  line = (entry: Entry, user: string) => stored(lineOf(this.context(user), entry));
  read = ({ message, roll = 0 }: Source) => this.context().world.roll(message, roll)!;
  outcome = (source: Source) => outcomeOf(this.read(source));
  /** A creature's lasting effects, as in `["stride on"]`. */
  lastingEffects = (id: string) =>
    lastingEffectsOf(this.context(), this.creature(id)).map(
      (lasting) => `${lasting.effect} ${stateOf(this.context(), lasting)}`,
    );

  /** Posts a card with any number of rolls. */
  post(d20s: Partial<D20>[], damage: Partial<Damage>[] = []): Source {
    const message = `m${++this.#serial}`;
    const posted = { against: [], stamp: this.encounter && turnRefOf(this.encounter) };
    const plain = { kind: "attack", natural: 10, twice: 0, modifier: 5, shown: true, range: [0, 3] } as const;
    this.documents.messages[message] = {
      d20s: d20s.map((d20) => ({ ...posted, ...plain, rerolled: false, armed: [], bought: [], ...d20 })),
      damage: damage.map((roll) => ({ ...posted, total: 9, canBeTied: true, ...roll })),
    };
    return { message };
  }

  /** Posts a d20, by default an attack at +5. */
  roll = (roller: string | undefined, natural: number | null, more: Partial<D20> = {}) =>
    this.post([{ roller, natural, ...more }]);

  damage = (roller: string, more: Partial<Damage> = {}) => this.post([], [{ roller, ...more }]);

  /** Posts a d20 and has the armed effects meet it: before the dice are thrown with `seam`, or else afterwards. */
  rollArmed(roller: string, [first, second]: number[], more: Partial<D20> = {}, seam = false) {
    const upcoming = { roller, against: [], kind: "attack" as const, twice: 0 as const, ...more };
    const claim = firing(this.context(), this.table.armed, upcoming);
    const ids = claim.armed.map(({ id }) => id);
    const { twice } = seam ? claim : upcoming;
    const natural = twice ? (twice > 0 ? Math.max : Math.min)(first, second) : first;
    const claimed = seam && { twice, armed: ids, modifier: 5 + claim.bonus };
    const source = this.roll(roller, natural, { ...upcoming, first, ...claimed });
    if (!twice) this.dice = [second];
    const entries = ids.map((id) => this.send({ type: "fire", id, ...source }));
    this.dice = [];
    return { source, entries };
  }

  /** Saves a creature's list as a client does. A table that is not careless then marks what has come of it. */
  #save(id: string, list: HpList) {
    const actor = this.actors[id];
    const health = healthOfActor(actor);
    const { hp, marks } = play(list, health.step);
    const kept = trimmed(list, health, 1);
    const due = Object.keys(actor.state).map((key) => [key, marks[key] ?? 0]);
    const state = actor.careless ? { ...list.seen } : Object.fromEntries(due);
    Object.assign(actor, { hp: { ...hp }, state, list: this.isChecked ? stored(kept) : kept });
  }

  /** Changes hit points as a client would, and returns the hit if that was one. */
  #update(victim: string, update: Update, context = this.context()) {
    const place = {
      ...{ id: `h${++this.#serial}`, session: 1, stamp: this.encounter && turnRefOf(this.encounter) },
      follows: Object.keys(this.documents.messages).slice(-3),
    };
    this.#save(victim, withUpdate(context, context.world.creature(victim)!, update, place));
    return hitsIn(this.actors[victim].list!).find(({ id }) => id === place.id)!;
  }

  /** Deals damage of a known amount: from a roll, or by a macro. With `unheard`, the client knew of no reduction. */
  hit(victim: string, amount: number, source?: Source, { unheard = false, ...more } = {}) {
    const { hp, floor, system } = this.actors[victim];
    const context = this.context();
    const table = unheard ? { ...context.table, pendingReductions: [] } : context.table;
    const roll = source && context.world.damage(source.message, source.roll ?? 0);
    const drains = system === "pf1" ? ["temp", "value"] : undefined;
    const update = { after: afterDamage(hp!, amount, floor, drains), amount, kind: "fire", drains, ...more };
    const from = roll && { roll: { message: roll.message, index: roll.index }, multiplier: source.times };
    return { ...this.#update(victim, { ...update, ...from }, { ...context, table }), victim };
  }

  /** Deals damage, and has the ledger record the reductions that it meets. */
  land(victim: string, amount: number, source?: Source) {
    const hit = this.hit(victim, amount, source);
    for (const { id } of this.table.pendingReductions) this.send({ type: "landed", id });
    return hit;
  }

  /** Types a loss on the sheet, which says nothing of its amount. It may overlook temporary hit points. */
  type(victim: string, amount: number, pastTemp = false) {
    const { hp, floor, system } = this.actors[victim];
    const drains = pastTemp ? ["value"] : system === "pf1" ? ["temp", "value"] : undefined;
    return this.#update(victim, { after: afterDamage(hp!, amount, floor, drains) });
  }

  /** Rolls against dying, with four degrees. */
  deathSave(id: string, natural: number) {
    const source = this.roll(id, natural, { kind: "death", modifier: 0, dc: 10 });
    const save = { type: "deathSave", id: source.message, session: 1, outcome: this.outcome(source)! } as const;
    this.#save(id, withDeathSave(healthOfActor(this.actors[id]), save));
    return source;
  }

  /** The clicks that a user has on a damage roll. */
  choices({ message, roll = 0 }: Source, user = "gm") {
    const context = this.context(user);
    return damageChoices(context, context.world.damage(message, roll)!);
  }

  /** Makes the first choice of a kind. */
  settle({ message, roll }: Source, kind: string, user = "gm") {
    const choice = this.choices({ message, roll }, user).find((one) => one.kind === kind)?.id ?? "none";
    return this.do({ type: "settleDamage", message, roll, choice }, user);
  }

  /** Deletes a message, and has the reductions that waited for it return their price. */
  delete({ message }: Source) {
    delete this.documents.messages[message];
    return this.table.pendingReductions.map(({ id }) => this.send({ type: "rollDeleted", id }));
  }

  heal(id: string, amount: number) {
    const { hp, max } = this.actors[id];
    this.#update(id, { after: { ...hp!, value: Math.min(max, hp!.value + amount) }, amount: -amount });
  }

  /** Gives temporary hit points, unless there are as many already. */
  grantTemp(id: string, temp: number) {
    const hp = this.actors[id].hp!;
    if (temp > hp.temp) this.#update(id, { after: { ...hp, temp } });
    return temp > hp.temp;
  }

  /** The system's own undo of a hit. */
  revert({ id, victim }: { id: string; victim: string }) {
    this.#save(victim, withHitReverted(healthOfActor(this.actors[victim]), id));
  }

  /** Changes a level, and reports it to the rules. */
  level(actor: string, level: number) {
    const from = milestonesAt(this.actors[actor].level, this.table);
    this.actors[actor].level = level;
    return this.send({ type: "milestone", actor, from });
  }

  /** Sets the tracker, and counts the turns that this begins and ends. */
  track(to: Partial<Encounter>) {
    this.documents.encounter = advance({ ...this.encounter, ...to });
  }

  /** Rolls initiative in this order. */
  muster(...creatures: string[]) {
    this.documents.encounter = newEncounter(`c${++this.#serial}`, creatures);
    return this;
  }

  /** Starts an encounter in this order. */
  fight(...creatures: string[]) {
    this.muster(...creatures).track({ round: 1 });
    return this;
  }

  #step(by: number) {
    const { round, turn, fighters } = this.encounter;
    const place = Math.max(0, (round - 1) * fighters.length + turn + by);
    return { round: 1 + Math.floor(place / fighters.length), turn: place % fighters.length };
  }

  /** Ends turns, passing over whoever is down. */
  next(turns = 1) {
    for (let i = 0; i < turns; i++) {
      const { fighters } = this.encounter;
      let by = 1;
      while (by < fighters.length && fighters[this.#step(by).turn].down) by++;
      this.track(this.#step(by));
    }
  }

  back = () => this.track(this.#step(-1));

  /** Re-sorts initiative. The turn stays with whoever has it, unless `turn` is given, as for a Delay. */
  sort(order: string[], turn = order.indexOf(this.encounter.fighters[this.encounter.turn].creature!)) {
    this.track({ fighters: order.map((id) => this.encounter.fighters.find(({ creature }) => creature === id)!), turn });
  }

  skip(id: string, down = true) {
    const fighters = this.encounter.fighters.map((fighter) =>
      fighter.creature === id ? { ...fighter, down } : fighter,
    );
    this.documents.encounter = { ...this.encounter, fighters };
  }

  endFight() {
    delete this.documents.encounter;
  }

  /** All that an undo must put back, in an order that does not depend on how it came about. */
  state() {
    const context = this.context();
    const { stock, hands, deeds, session, armed, lastingEffects, pendingReductions } = this.table;
    const sorted = (list: object[]) => list.map((item) => JSON.stringify(item)).sort();
    const { actors, messages, encounter } = this.documents;
    return stored({
      ...{
        stock,
        session,
        encounter,
        deeds: sorted(deeds),
        armed: sorted(armed),
        pendingReductions: sorted(pendingReductions),
      },
      hands: Object.fromEntries(hands.map(({ who, shards }) => [who.id, shards])),
      lastingEffects: sorted(lastingEffects.filter((lasting) => stateOf(context, lasting) !== "over")),
      falling: Object.keys(actors).filter((id) => isFalling(context, context.world.creature(id)!)),
      // What is undone leaves an empty item, so a list is compared by its hits.
      actors: Object.values(actors).map(({ list, ...actor }) => ({
        ...actor,
        hits: context.world.creature(actor.id)!.hits,
      })),
      messages,
    });
  }
}

/** A running session with Ann and Bob seated, and exactly these hands. */
export function playing(hands: Record<string, string> = {}, settings: Partial<Settings> = {}) {
  const game = new Game({ ...settings, draw: 0, gmDraw: 0, gmDrawPerSeat: 0 });
  game.start("ann", "bob");
  game.settings = { ...SETTINGS, ...settings };
  for (const [holder, names] of Object.entries(hands)) game.give(holder, names);
  return game;
}
