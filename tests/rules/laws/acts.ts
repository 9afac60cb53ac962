// All that can happen at a table. A new command needs one line in COMMANDS: the laws fail until it has one.
import assert from "node:assert/strict";
import * as v from "valibot";
import { extraTurns } from "../../../src/rules/combat/turns";
import type { Command } from "../../../src/rules/decide";
import { absentCharacters, alteredCharacters } from "../../../src/rules/hero/backup";
import { EFFECT_IDS } from "../../../src/rules/model/effect-ids";
import { ARMED_KINDS } from "../../../src/rules/model/fields";
import { isUndone } from "../../../src/rules/model/history";
import { DealSettings, RuleSet } from "../../../src/rules/model/rule-set";
import { TIERS } from "../../../src/rules/model/shards";
import { isUndoable } from "../../../src/rules/undo";
import { firing } from "../../../src/rules/use/armed";
import { offersFor } from "../../../src/rules/use/offer";
import { newActor } from "../documents";
import type { History } from "./history";

/** A history keeps to one theme, or to none, so that what belongs together meets often. */
export const THEMES = ["shards", "points", "fight"] as const;
type Theme = (typeof THEMES)[number];

/** How often it happens, in which themes, and how it is made. */
export type Act<T = unknown> = [weight: number, themes: readonly Theme[], make: (game: History) => T];

const messages = (game: History) => Object.keys(game.documents.messages);
const idOf = (game: History, list: readonly { id: string }[]) => game.recent(list)?.id;
const usesOf = (game: History, effect: string) =>
  game.ledger.filter((one) => one.type === "use" && one.effect === effect);
const withId = (id?: string, more = {}) => id && { id, ...more };
const someDeed = (game: History) => game.pick(game.table.deeds)?.name ?? "";
const deedName = (game: History) => `Deed ${game.upTo(3)}`;
const aHero = (game: History) => ({ actor: game.someHero() });
const hasEvent = (game: History, id: string, type: string) => game.actors[id].hero?.some((one) => one.type === type);
const whoever = (game: History, is: (id: string) => unknown) => ({
  actor: game.pick(Object.keys(game.actors).filter(is)) ?? game.someone(),
});

/** One of the offers that somebody has now, at one of its prices. */
function someUse(game: History, only?: (offer) => boolean) {
  const actor = game.someone();
  const options = {
    message: game.sometimes(0.5, game.recent(messages(game))),
    ally: game.sometimes(0.1, game.someone()),
    against: game.sometimes(0.1, true),
    kind: game.sometimes(0.1, game.pick(ARMED_KINDS)),
    byHand: game.sometimes(0.15, true),
    face: game.sometimes(0.05, 1 + game.upTo(19)),
  };
  const offers = offersFor(game.context(), game.creature(actor), options).filter(({ refusal }) => !refusal);
  const offer = game.pick(offers.filter(only ?? Boolean));
  return offer && { ...offer.use, pay: game.sometimes(0.3, game.pick(offer.ways)) ?? offer.pay };
}

export const HIGHEST_CAP = 6;

/** House rules that differ in one part from those of the table, or the rules as written. */
export function someRules(game: History) {
  const cap = 1 + game.upTo(HIGHEST_CAP - 1);
  const effect = game.sometimes(0.5, game.pick(["rollTwice", "bonusBefore"])) ?? game.pick(EFFECT_IDS);
  const heroPoints = { cap, first: game.upTo(cap), firstLevel: 2 + game.upTo(4), everyLevels: 1 + game.upTo(4) };
  const price = { off: game.sometimes(0.2, true), tier: game.pick(TIERS), points: 1 + game.upTo(1), bonus: 3 };
  const name = game.pick(["predestination", "lock", "allyPair", "companionShards", "companionPoints"]);
  const change = game.pick([
    { heroPoints },
    { heroPoints },
    { effects: { [effect]: price } },
    { [name]: game.random() < 0.5 },
  ]);
  const settings = game.sometimes(0.15, {
    draw: game.upTo(4),
    carry: game.upTo(2),
    immediateLock: game.random() < 0.5,
  });
  const rules = game.sometimes(0.2, {}) ?? { ...game.table.rules, ...change };
  return { rules: v.parse(RuleSet, rules), settings: settings && v.parse(DealSettings, settings) };
}

function someEdit(game: History) {
  const shards = { [game.pick(TIERS)]: game.upTo(3), miraculous: game.sometimes(0.3, game.upTo(2)) };
  const hand = { holder: game.sometimes(0.2, "gm") ?? game.someone(), shards };
  const holder = game.sometimes(0.1, "pregen") ?? game.someHero();
  const power = { holder, mythicTier: game.upTo(2), mythicBurned: game.sometimes(0.4, 2 + game.upTo(2)) };
  const edits = [hand, hand, { holder, heroPoints: game.upTo(4) }, power];
  return { changes: [game.pick(edits), game.sometimes(0.2, game.pick(edits)) ?? []].flat(), grow: game.random() < 0.8 };
}

function someReward(game: History) {
  const actors = [game.someone(), ...(game.sometimes(0.4, game.someOf(game.heroes)) ?? [])];
  return { actors, ...game.pick([{ shards: 1 }, { points: 1 }, { shards: game.upTo(3), points: game.upTo(3) }]) };
}

function someInjury(game: History) {
  const actor = game.someHero();
  const id = game.sometimes(
    0.7,
    idOf(
      game,
      game.actors[actor].hero.filter(({ type }) => type === "injury"),
    ),
  );
  return { actor, id, text: `Scar ${game.upTo(3)}`, remove: id && game.sometimes(0.5, true) };
}

function someRestoring(game: History) {
  const context = game.context();
  const altered = game.pick(alteredCharacters(context))?.home.id;
  const from = altered ?? game.pick(absentCharacters(context))?.id;
  return from && { from, to: game.sometimes(0.8, altered ?? game.heroes.at(-1)) };
}

/** Damage that the GM deals by a click stays dealt without its reduction. The laws of hit points play that history. */
function someChoice(game: History) {
  const message = game.recent(messages(game).filter((id) => game.documents.messages[id].damage.length));
  // A hit of an earlier session has no choices, which the documents of these tests do not tell.
  const isPast = game.ledger.some(({ type, time }) => type.endsWith("Session") && time > Number(message?.slice(1)));
  const choice =
    message &&
    !isPast &&
    game.pick(game.choices({ message }).filter(({ kind }) => kind !== "deal" && kind !== "done"))?.id;
  return choice && { message, choice };
}

/**
 * Mostly an entry that has an Undo, and as often an old one as a new. The first session stays: before it, characters
 * are still being made, and take their points from whichever rules hold.
 */
function someUndo(game: History) {
  const context = game.context();
  const entries = game.ledger.filter((entry) => entry.type !== "startSession" || entry.amount > 1);
  return withId(game.pick(entries.filter((entry) => isUndoable(context, entry) || game.random() < 0.03))?.id);
}

const [SHARDS, POINTS, FIGHT] = THEMES.map((theme) => [theme]);

/** Makes the fields of each command, or nothing where the table gives no occasion for it. */
export const COMMANDS: Record<Command["type"], Act<object | "" | undefined>> = {
  use: [24, THEMES, (game) => someUse(game)],
  undo: [14, THEMES, someUndo],
  adjust: [8, THEMES, someEdit],
  setRules: [4, THEMES, someRules],
  startSession: [2, THEMES, (game) => ({ seats: game.someOf(game.heroes) })],
  endSession: [2, THEMES, () => ({})],
  dealIn: [2, SHARDS, (game) => ({ actor: game.sometimes(0.7, game.heroes.at(-1)) ?? game.someone() })],
  reward: [4, THEMES, someReward],
  dealShards: [1, SHARDS, () => ({})],
  swapMiraculous: [2, SHARDS, (game) => ({ tier: game.pick(TIERS) })],
  addMiraculous: [3, SHARDS, (game) => ({ deed: deedName(game) })],
  renameDeed: [2, SHARDS, (game) => ({ deed: someDeed(game), to: deedName(game), holder: game.someHero() })],
  removeDeed: [1, SHARDS, (game) => ({ deed: someDeed(game) })],
  setStock: [2, SHARDS, (game) => ({ stock: { [game.pick(TIERS)]: game.upTo(12) } })],
  moveHand: [3, SHARDS, (game) => ({ from: game.someHero(), to: game.sometimes(0.7, game.someone()) })],
  restore: [3, [...SHARDS, ...POINTS], someRestoring],
  rest: [3, POINTS, (game) => whoever(game, (id) => hasEvent(game, id, "expend"))],
  returnPoint: [3, POINTS, (game) => whoever(game, (id) => hasEvent(game, id, "spend"))],
  injury: [2, POINTS, someInjury],
  milestone: [1, POINTS, (game) => ({ ...aHero(game), from: 0 })],
  disarm: [1, THEMES, (game) => withId(idOf(game, game.table.armed))],
  fire: [
    1,
    FIGHT,
    (game) => messages(game).length && withId(idOf(game, game.table.armed), { message: messages(game).at(-1) }),
  ],
  narrate: [1, FIGHT, (game) => withId(idOf(game, game.ledger), { text: "Somehow" })],
  endTurn: [2, FIGHT, (game) => game.encounter && withId(extraTurns(game.table, game.encounter).at(-1)?.id)],
  unlock: [3, FIGHT, (game) => ({ actor: game.someone() })],
  confirmDeath: [1, FIGHT, (game) => whoever(game, (id) => game.life(id) !== "up")],
  judge: [2, FIGHT, (game) => withId(idOf(game, usesOf(game, "retrySave")), { success: game.random() < 0.6 })],
  outOfRange: [2, FIGHT, (game) => withId(idOf(game, usesOf(game, "stride")))],
  settleDamage: [3, FIGHT, someChoice],
  landed: [1, FIGHT, (game) => withId(idOf(game, game.table.pendingReductions))],
  rollDeleted: [1, FIGHT, (game) => withId(idOf(game, game.table.pendingReductions))],
};

/** Anybody tries any effect. The button and the command must agree, but for a die that its payer cannot see. */
function tryAnything(game: History) {
  const [actor, effect, user] = [game.someone(), game.pick(EFFECT_IDS), game.pick(["gm", "p1", "p2"])];
  const options = {
    message: game.sometimes(0.5, game.recent(messages(game))),
    ally: game.sometimes(0.2, game.someone()),
  };
  const { use, pay, refusal, predestined } = game.offer(actor, effect, options, user);
  const entry = game.take({ ...use, pay: refusal ? undefined : pay }, user);
  if (predestined !== "hidden") assert.equal(!entry, !!refusal, "the offer and the command disagree");
}

/** Rolls a d20, which the ready effects that fit it then meet. */
function roll(game: History) {
  const roller = game.sometimes(0.5, game.recent(game.table.armed)?.who.id) ?? game.someone();
  const natural = 1 + game.upTo(19);
  const kind = game.pick(["attack", "attack", "save", "skill"] as const);
  const facts = { kind, against: game.sometimes(0.7, [game.someone()]) ?? [], dc: game.sometimes(0.7, 15) };
  game.happen(`${roller} rolls ${natural} ${JSON.stringify(facts)}`, (at) => at.roll(roller, natural, facts));
  const message = messages(game).at(-1)!;
  const context = game.context();
  for (const { id } of firing(context, context.table.armed, game.read({ message })).armed)
    game.take({ type: "fire", id, message });
}

/** Rolls damage. Its victim may pay to reduce it first, and then it is dealt, or deleted, or left. */
function damage(game: History) {
  // Without a change to its attack, nobody might have rolled the damage.
  const last = messages(game).at(-1);
  const isChanged = game.ledger.some(({ message }) => message === last);
  const victim = game.someone();
  const facts = {
    attack: game.sometimes(0.4, isChanged ? undefined : last),
    total: game.pick([6, 15, 25, 45]),
    against: [victim],
  };
  game.happen(`damage ${JSON.stringify(facts)}`, (at) => at.damage("ogre", facts));
  const message = messages(game).at(-1)!;
  if (game.random() < 0.3) game.take({ type: "use", actor: victim, effect: "halveDamage", message, pay: ["minor"] });
  const [fate, unheard] = [game.pick(["dealt", "dealt", "typed", "deleted", "left"]), game.random() < 0.3];
  if (fate === "dealt") game.happen(`${victim} is hit`, (at) => at.hit(victim, facts.total, { message }, { unheard }));
  if (fate === "typed" && game.hp(victim) > 0)
    game.happen(`${victim}'s loss is typed`, (at) =>
      at.hp(victim) > 0 ? at.type(victim, facts.total) : (at.incomparable = "a loss is typed at 0 hit points"),
    );
  if (fate === "deleted") game.happen(`${message} is deleted`, (at) => delete at.documents.messages[message]);
  for (const { id } of game.table.pendingReductions)
    game.take({ type: fate === "dealt" ? "landed" : "rollDeleted", id });
  if (game.random() < 0.5) ACTS.settleDamage[2](game);
  const rescue = game.life(victim) !== "up" && someUse(game, ({ effect }) => effect.rescues);
  if (rescue) game.take(rescue);
}

function takeExtraTurn(game: History) {
  game.take({ type: "use", actor: game.someHero(), effect: "extraTurn", pay: ["miraculous"] });
  for (const name of game.someOf(["use", "endTurn"])) ACTS[name][2](game);
}

function moveTracker(game: History) {
  const order = [...game.heroes, "orc"];
  if (!game.encounter) return game.happen(`fight ${order}`, (at) => at.fight(...order));
  const move = game.pick(["next", "next", "next", "next", "back", "endFight"] as const);
  game.happen(move, (at) => at[move]());
}

function changeLevel(game: History) {
  const [actor, level] = [game.someHero(), game.pick([1, 3, 4, 5, 8, 10, 12, 16])];
  game.happen(`${actor} is level ${level}`, (at) => at.level(actor, level));
}

/** Deletes a creature. A character is mostly made anew, under another id. */
export function deleteActor(game: History, id = game.someone(), isRemade = game.random() < 0.8) {
  const { side, owners, player, level } = game.actors[id];
  const life = game.life(id);
  if (id === "pregen" || (player && !isRemade && game.heroes.length < 2)) return;
  game.happen(`${id} is deleted${player && isRemade ? " and remade" : ""}`, (at) => {
    // Nothing is left to tell whether a deleted creature would have died.
    if (at.life(id) !== life) at.incomparable = "a deleted creature would have fared otherwise";
    delete at.actors[id];
    if (player && isRemade) at.actors[`${id}2`] = newActor(`${id}2`, side, { owners, player, level, hero: [] });
  });
}

/** Takes each of a file's characters for the actor that they are now. */
export const matchesFor = (game: History, { characters }) =>
  Object.fromEntries(
    characters.flatMap(({ id }) => Object.keys(game.actors).flatMap((now) => (now.startsWith(id) ? [[id, now]] : []))),
  );

function transfer(game: History) {
  // A real import brings the file's ledger, in which its session stands. Here the ledger is the game's own.
  const files = game.files.filter(({ table }) => !isUndone(game.context().history, table.session.id));
  const file = game.sometimes(0.7, game.pick(files));
  if (file) game.take({ type: "import", file, matches: matchesFor(game, file) });
  else game.files.push(game.exported());
}

/** Somebody sits down while shards are turned off. */
function sitDownUndealt(game: History) {
  game.happen("shards off", (at) => (at.settings = { ...at.settings, shards: false }));
  game.take({ type: "dealIn", actor: game.heroes.at(-1) ?? "pregen" });
  game.happen("shards on", (at) => (at.settings = { ...at.settings, shards: true }));
  if (game.random() < 0.7) game.take({ type: "dealShards" });
}

/** What happens with no command, or calls for several. */
const EVENTS: Record<string, Act> = {
  tryAnything: [3, THEMES, tryAnything],
  roll: [10, THEMES, roll],
  damage: [7, FIGHT, damage],
  extraTurn: [1, FIGHT, takeExtraTurn],
  tracker: [10, FIGHT, moveTracker],
  level: [6, POINTS, changeLevel],
  deleteActor: [2, THEMES, (game) => deleteActor(game)],
  transfer: [3, [...SHARDS, ...POINTS], transfer],
  sitDownUndealt: [1, SHARDS, sitDownUndealt],
};

const sending = ([type, [weight, themes, make]]): [string, Act] => [
  type,
  [
    weight,
    themes,
    (game) => {
      const fields = make(game);
      if (fields) game.take({ ...fields, type });
    },
  ],
];

export const ACTS: Record<string, Act> = { ...Object.fromEntries(Object.entries(COMMANDS).map(sending)), ...EVENTS };
