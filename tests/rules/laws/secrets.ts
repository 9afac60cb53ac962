// Secrets: each command is decided in two worlds that differ only in what B5 and B7 hide, and a player must not be able
// to tell which of them they are in. tests/e2e/secrets/ compares whole pages in the same way.
import assert from "node:assert/strict";
import { damageChoices } from "../../../src/rules/damage/choices";
import { type Command, decide } from "../../../src/rules/decide";
import { linesOf } from "../../../src/rules/ledger/line";
import type { Context } from "../../../src/rules/model/context";
import { historyOf } from "../../../src/rules/model/history";
import { knownArmed } from "../../../src/rules/secrets";
import { odds } from "../../../src/rules/use/odds";
import { offersFor } from "../../../src/rules/use/offer";
import { worldOf } from "../documents";
import { stored } from "../game";
import type { History, Watcher } from "./history";

const PLAYER = { id: "p1", gm: false };
/** The foe that has no token in the open. It is wounded, and has hero points to recover with. */
const HIDDEN = "orc";

/** Hides that foe and the GM's hand. Of the rolls, a third are made blind and a third against a hidden DC. */
function hide(game: History) {
  game.settings = { ...game.settings, hideGmHand: true };
  const foe = game.actors[HIDDEN];
  if (foe && !foe.secret) Object.assign(foe, { secret: true, hero: [], hp: { ...foe.hp, value: 3 } });
  for (const [id, { d20s, damage }] of Object.entries(game.documents.messages)) {
    const hidden = [{ audience: ["gm"] }, { shown: false }, {}][Number(id.slice(1)) % 3];
    for (const roll of [...d20s, ...damage]) Object.assign(roll, hidden);
  }
}

/** The same game with other hidden dice, DCs and damage, a hardier foe, and one more shard that the GM has readied. */
function withOtherSecrets(game: History): Context {
  const context = game.context();
  const { table, documents } = stored({ table: context.table, documents: game.documents });
  for (const { d20s, damage } of Object.values(documents.messages)) {
    for (const d20 of d20s) {
      if (d20.audience) d20.natural &&= 21 - d20.natural;
      if (d20.audience || !d20.shown) d20.dc &&= d20.dc + 7;
    }
    for (const roll of damage) if (roll.audience) roll.total += 3;
  }
  Object.assign(documents.actors[HIDDEN] ?? {}, { conMod: 5, conScore: 20 });
  const hand = table.hands.find(({ who }) => who.id === "gm");
  if (hand && table.session.open) {
    hand.shards.major++;
    table.stock.major++;
    const who = { id: "monk", name: "MONK" };
    table.armed.push({ id: "ready", effect: "rollTwice", user: "gm", who, holder: "gm", kind: "flat", pay: ["major"] });
  }
  return { ...context, table, world: worldOf(documents) };
}

/** All that the player is offered, with no roll and on each of the latest. */
function offered(game: History, world: Context) {
  const context = { ...world, user: PLAYER };
  const messages = Object.keys(game.documents.messages).slice(-2);
  const payer = context.world.party().find(({ player }) => player === PLAYER.id);
  const offers = [undefined, ...messages].flatMap((message) => (payer ? offersFor(context, payer, { message }) : []));
  const cards = offers.map((offer) => {
    const { use, pay, ways, refusal, effect } = offer;
    return [use, pay, ways, refusal, odds(offer, context), !refusal && effect.preview?.(offer, context)];
  });
  const damage = messages.flatMap((message) => context.world.damage(message, 0) ?? []);
  const choices = damage.flatMap((roll) => damageChoices(context, roll).map(({ id, from, to }) => [id, from, to]));
  return { cards, choices, ready: knownArmed(context) };
}

/** What comes of a command: a refusal; or its entry, what is plain to all, and what the player is told. */
function outcomeOf(context: Context, command: Command, face: number) {
  const chance = { pick: () => 0, die: (faces: number) => Math.min(face, faces) };
  const decision = decide(context, command, { id: "trial", time: 0 }, chance);
  if (typeof decision === "string") return { refusal: decision };
  const { table, entry } = stored(decision);
  const history = historyOf([entry], () => context.history);
  const plain = JSON.stringify([entry.pay, table.hands.filter(({ who }) => who.id !== "gm")]);
  return { entry, plain, told: stored(linesOf({ ...context, table, history, user: PLAYER }, [entry])) };
}

/** Whether an entry is the GM's own business, so that a player must not even learn that there is one. */
function isGmsBusiness({ type, who, holder, moves = [], heroes = [] }) {
  if (type === "adjust")
    return [...moves, ...heroes].every(({ who }) => who.id === "gm" || (who.secret && !moves.length));
  if (["arm", "disarm", "strip", "rest", "injury", "unlock"].includes(type))
    return who.id === HIDDEN || (type === "arm" && holder === "gm");
  return type === "swapMiraculous" || type === "setStock";
}

function checkCommand(game: History, worlds: Context[], command: Command, user: Context["user"]) {
  const isBlind = !!game.documents.messages[command.message]?.d20s[0]?.audience;
  const [one, other] = worlds.map((world, i) => outcomeOf({ ...world, user }, command, isBlind && i ? 17 : 6));
  // S18 lets a click find out that a hidden die is a natural 1 or 20.
  const isPredestined = [one.refusal, other.refusal].includes("predestined");
  if (!user.gm && !isPredestined) assert.equal(other.refusal, one.refusal);
  if (!one.entry) return;
  assert.doesNotMatch(JSON.stringify(one.told), new RegExp(`"${HIDDEN}"`, "i"));
  if (isGmsBusiness(one.entry)) assert.deepEqual(one.told, []);
  // A deal from another pouch, or a dearer payment, is there for all to see.
  if (one.plain !== other.plain) return;
  assert.deepEqual(other.told, one.told);
  game.count(`compared ${command.type}`);
  if (isBlind) game.count("compared on a blind roll");
}

export const secretsLaw: Watcher = {
  step(game, action) {
    hide(game);
    if (action.type === "event" || action.type === "import") return () => hide(game);
    const worlds = [game.context(), withOtherSecrets(game)];
    assert.deepEqual(stored(offered(game, worlds[1])), stored(offered(game, worlds[0])));
    for (const user of [PLAYER, worlds[0].user]) checkCommand(game, worlds, action, user);
    return undefined;
  },
};
