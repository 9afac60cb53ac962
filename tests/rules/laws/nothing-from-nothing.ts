// Nothing from nothing: no cycle of edits, rule changes, imports and undos makes or loses a shard, a point or a mythic use.
import assert from "node:assert/strict";
import { heroOf } from "../../../src/rules/hero/hero";
import { entryKey } from "../../../src/rules/model/history";
import { rulesOf } from "../../../src/rules/model/rule-set";
import { covers, TIERS } from "../../../src/rules/model/shards";
import { handOf } from "../../../src/rules/pouch/pouch";
import { ACTS, deleteActor, HIGHEST_CAP, matchesFor, someRules } from "./acts";
import type { History, Watcher } from "./history";

/** The shards in the game, and what each player has, whichever actor their character is. */
function wealthOf(game: History) {
  const context = game.context();
  const own = (id: string) => [
    game.actors[id].player,
    { hand: game.hand(id), ...heroOf(context, context.world.creature(id)) },
  ];
  return {
    stock: game.table.stock,
    pouch: game.pouch(),
    gm: game.hand("gm"),
    ...Object.fromEntries(game.heroes.map(own)),
  };
}

const edit = (game: History, holder: string, change: object) =>
  game.take({ type: "adjust", changes: [{ holder, ...change }], grow: true });

/** Ways of going round and coming back. One that cannot be gone at this table says false. */
const CYCLES: Record<string, (game: History, hero: string) => unknown> = {
  "rules changed and changed back"(game) {
    const rules = rulesOf(game.table);
    for (let changes = 0; changes < 2; changes++) game.take({ type: "setRules", rules: someRules(game).rules });
    return game.take({ type: "setRules", rules });
  },
  "a hand typed over and typed back"(game, hero) {
    const [shards, tier] = [handOf(game.table, hero), game.pick(TIERS)];
    // Of several nameless or named Miraculous shards, the edit does not say which is meant.
    if (tier === "miraculous" && (shards.miraculous || game.table.deeds.some(({ name }) => !name))) return false;
    return edit(game, hero, { shards: { [tier]: game.upTo(3) } }) && edit(game, hero, { shards });
  },
  "a tier raised and lowered"(game, hero) {
    const tier = game.hero(hero).mythic?.tier;
    return tier && edit(game, hero, { mythicTier: tier + 3 }) && edit(game, hero, { mythicTier: tier });
  },
  "a level lowered, the rules changed, and the level regained"(game, hero) {
    const { level } = game.actors[hero];
    // The rules govern the levels gained after them, so the level has to be settled under the old ones first.
    game.take({
      type: "setRules",
      rules: { ...rulesOf(game.table), heroPoints: { first: 1, cap: 9, firstLevel: 2, everyLevels: 1 } },
    });
    game.happen("level 1 and back", (at) => [1, level].map((to) => at.level(hero, to)));
    return game.table.session.number;
  },
  "a hand passed on and passed back"(game, hero) {
    if (game.hand("pregen")) return false;
    return (
      game.take({ type: "moveHand", from: hero, to: "pregen" }) &&
      game.take({ type: "moveHand", from: "pregen", to: hero })
    );
  },
  "a character remade and restored"(game, hero) {
    deleteActor(game, hero, true);
    return game.take({ type: "restore", from: hero, to: `${hero}2` });
  },
  "an export, a character remade, and two imports"(game, hero) {
    const file = game.exported();
    deleteActor(game, hero, true);
    return [1, 2].every(() => game.take({ type: "import", file, matches: matchesFor(game, file) }));
  },
  "a change and its undo"(game) {
    const { length } = game.ledger;
    ACTS[
      game.pick([
        "use",
        "adjust",
        "setRules",
        "startSession",
        "endSession",
        "moveHand",
        "rest",
        "returnPoint",
        "reward",
      ])
    ][2](game);
    return game.ledger.length > length && game.take({ type: "undo", id: game.ledger.at(-1)!.id });
  },
};

const RESTOCKS = ["setStock", "addMiraculous", "removeDeed", "adjust", "import"];

/** The stock changes only by the GM's edits, as Miraculous effects are paid for, and as either is undone (S10). */
function checkStock(game: History, before, entry) {
  const undone = entry.type === "undo" ? game.ledger.filter(({ id }) => entry.touches.includes(entryKey(id))) : [];
  assert(covers(game.pouch()) && game.table.hands.every(({ shards }) => covers(shards)), "a count is below zero");
  if ([entry, ...undone].some(({ type }) => RESTOCKS.includes(type))) return;
  const paid =
    entry.type === "use" && game.context().effects[entry.effect].tier === "miraculous" ? entry.pay.length : 0;
  const back = undone.reduce((sum, { destroyed = [] }) => sum + destroyed.length, 0);
  assert.deepEqual(game.table.stock, { ...before, miraculous: before.miraculous - paid + back });
}

function checkRanges(game: History) {
  const { seats } = game.table.session;
  assert.equal(new Set(seats.map(({ id }) => id)).size, seats.length, "a character has two seats");
  for (const { owned, available, mythic } of pointsOf(game)) {
    assert(available >= 0 && available <= owned && owned <= (mythic ? 0 : HIGHEST_CAP), "points are out of range");
    assert(!mythic || (mythic.left >= 0 && mythic.left <= mythic.perDay && mythic.perDay <= 3 + 2 * mythic.tier));
  }
}

function pointsOf(game: History) {
  const context = game.context();
  return context.world.characters().map((creature) => heroOf(context, creature));
}

export const nothingFromNothingLaw: Watcher = {
  step(game, action) {
    const { stock, session } = game.table;
    const points = action.type === "setRules" && session.number > 0 && pointsOf(game);
    return (entry) => {
      if (entry) checkStock(game, stock, entry);
      if (points) assert.deepEqual(pointsOf(game), points, "H2: a change of rules gave or took a point");
    };
  },

  end(game) {
    const [name, hero] = [game.pick(Object.keys(CYCLES)), game.pick(game.heroes)];
    checkRanges(game);
    const before = wealthOf(game);
    if (!hero || !CYCLES[name](game, hero)) return;
    assert.deepEqual(wealthOf(game), before);
    game.count(name);
  },
};

export const CYCLE_NAMES = Object.keys(CYCLES);
