// Undo: afterwards everything is as in the same history, with the same dice, played without what was undone.
import assert from "node:assert/strict";
import { stateOf } from "../../../src/rules/combat/lasting-effects";
import { LOCKS } from "../../../src/rules/combat/locks";
import { isLocked } from "../../../src/rules/combat/turns";
import { isFalling } from "../../../src/rules/damage/falls";
import { hasLanded } from "../../../src/rules/damage/reductions";
import { previewUndo } from "../../../src/rules/decide";
import { absentCharacters, alteredCharacters, backupOf } from "../../../src/rules/hero/backup";
import { heroOf } from "../../../src/rules/hero/hero";
import { entryKey, isUndone } from "../../../src/rules/model/history";
import { rulesOf } from "../../../src/rules/model/rule-set";
import { holderOf } from "../../../src/rules/sides";
import { stored } from "../game";
import { OtherHistory, type Table, type Watcher } from "./history";

function creatureIn(context, id: string) {
  const creature = context.world.creature(id);
  const { hero, fight, vitals, conditions } = creature;
  const atLevel = (level: number) => heroOf(context, { ...creature, vitals: { ...vitals, level } });
  return {
    holder: holderOf(context.table, creature).id,
    // A debt or a credit in a record would show only at a later level.
    points: hero && [vitals.level, 20].map(atLevel),
    injuries: hero
      ?.filter(({ type }) => type === "injury")
      .map(({ id, text }) => `${id} ${text}`)
      .sort(),
    body: [vitals.hp, vitals.life, isFalling(context, creature), conditions.map(({ id }) => id)],
    locks: fight && LOCKS.map((lock) => isLocked(context.table, fight, lock)),
  };
}

/** All that anyone at the table could tell. */
function whatShows(game: Table) {
  const context = game.context();
  const { table, history } = context;
  const { stock, hands, deeds, session, lastingEffects, pendingReductions } = table;
  const byId = (ids: string[], read) => Object.fromEntries(ids.map((id) => [id, read(id)]));
  const d20s = Object.keys(game.documents.messages).filter((id) => game.documents.messages[id].d20s.length);
  const isWaiting = (one) => !!game.actors[one.victim] && !hasLanded(one, context.world.creature(one.victim));
  const lasting = lastingEffects.map((one) => `${one.id} ${one.who.id} ${stateOf(context, one)}`);
  return stored({
    ...{ stock, session, rules: rulesOf(table), settings: game.settings, acting: game.encounter && game.acting() },
    hands: byId(hands.map(({ who }) => who.id).filter(game.hand), game.hand),
    deeds: deeds.map(({ name, holder = "" }) => `${holder}: ${name}`).sort(),
    creatures: byId(Object.keys(game.actors), (id) => creatureIn(context, id)),
    rolls: byId(d20s, (message) =>
      ["natural", "total", "twice", "shift"].map((fact) => context.world.roll(message, 0)[fact]),
    ),
    lasting: lasting.filter((one) => !one.endsWith("over")).sort(),
    pending: pendingReductions
      .filter(isWaiting)
      .map(({ id }) => id)
      .sort(),
    uses: game.ledger.filter(({ id, type }) => type === "use" && !isUndone(history, id)).map(({ id }) => id),
    altered: alteredCharacters(context).map(({ home }) => home.id),
    copies: absentCharacters(context)
      .flatMap(({ id }) => backupOf(table, id).flatMap((event) => (event.type === "rules" ? [] : `${id} ${event.id}`)))
      .sort(),
  });
}

export const undoLaw: Watcher = {
  /** The button's preview says what will go, and a refusal changes nothing. */
  step(game, action) {
    if (action.type !== "undo") return undefined;
    const [preview, before] = [previewUndo(game.context(), action.id), [game.table, game.ledger]];
    return (entry) => {
      if (!entry) return assert(typeof preview === "string" && game.table === before[0] && game.ledger === before[1]);
      const gone = game.ledger.filter(({ id }) => entry.touches.includes(entryKey(id))).map(({ id }) => id);
      assert.deepEqual(gone, [action.id, ...preview.later.map(({ id }) => id)]);
      if (preview.later.length) game.count("undo that took more along");
    };
  },

  end(game) {
    const { history } = game.context();
    if (!game.ledger.some(({ type }) => type === "undo")) return;
    const other = new OtherHistory(game.opening, false);
    for (const step of game.steps) {
      const { id = "", type = "" } = step.entry ?? {};
      if (!isUndone(history, id) && !["undo", "arm", "disarm"].includes(type)) other.take(step);
      else other.skip();
    }
    if (other.incomparable) return game.count(`not compared: ${other.incomparable}`);
    assert.deepEqual(whatShows(game), whatShows(other));
    game.count("compared with the other history");
  },
};
