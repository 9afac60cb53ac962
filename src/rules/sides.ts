import type { Context } from "./model/context";
import { seatOf, THE_GM } from "./pouch/pouch";
import type { Effect } from "./model/effect";
import { GM } from "./model/fields";
import type { Table, Who } from "./model/table";
import { rulesOf } from "./model/rule-set";
import type { Creature, D20Roll } from "./model/world";

/** Whose hand pays for a creature: its own if it has had a seat or a player owns it, else the GM's. */
export const holderOf = (table: Table, { home, owners }: Creature): Who =>
  owners.length || seatOf(table, home.id) ? home : THE_GM;

export const isGms = (table: Table, creature: Creature): boolean => holderOf(table, creature).id === GM;

/** A hand of its own would put one of the GM's creatures on the party's side. A character may just await its player. */
export const isOutsider = (table: Table, creature?: Creature): boolean =>
  !!creature && isGms(table, creature) && creature.side !== "party" && !creature.hero;

export const same = (a: Creature, b?: Creature): boolean => a.home.id === b?.home.id;

export const distinct = (list: Creature[]): Creature[] =>
  list.filter((creature, i) => list.findIndex((other) => same(creature, other)) === i);

const sideOf = (table: Table, creature: Creature): Creature["side"] =>
  seatOf(table, creature.home.id) ? "party" : creature.side;

export const areAllies = (table: Table, a: Creature, b: Creature): boolean =>
  !same(a, b) && sideOf(table, a) === sideOf(table, b) && sideOf(table, a) !== "neutral";

export const areOpponents = (table: Table, a: Creature, b: Creature): boolean => !same(a, b) && !areAllies(table, a, b);

/** A familiar or companion: by the system's word, or else any creature of a character's player that is no character. */
function isCompanionOf(master: Creature, creature: Creature): boolean {
  if (creature.master) return creature.master === master.home.id;
  return !creature.hero && creature.owners.some((owner) => owner === master.player);
}

/** Whether an effect treats a creature as its payer: the payer themselves, or where the table says so, a companion. */
export function countsAsSelf(table: Table, effect: Effect, payer: Creature, creature: Creature): boolean {
  const { companionShards, companionPoints } = rulesOf(table);
  const onRoll = effect.on === "roll" || effect.on === "next";
  const shared = effect.tier ? companionShards : companionPoints && onRoll;
  return same(payer, creature) || (shared && isCompanionOf(payer, creature));
}

/** Whether a payer can give an effect to another creature. Shards reach any ally; points, at most a companion. */
export const canHelp = (table: Table, effect: Effect, payer: Creature, other: Creature): boolean =>
  areAllies(table, payer, other) && (!!effect.tier || countsAsSelf(table, effect, payer, other));

/** Whether the asker may act for a creature. */
export const controls = ({ user }: Context, creature?: Creature): boolean =>
  user.gm || !!creature?.owners.includes(user.id);

export const sees = (user: string, { audience }: { audience?: string[] }): boolean =>
  !audience || audience.includes(user);

/** Whether a player who can see a roll is shown its die too. */
export const seesDie = (user: string, { dieHidden, dieShownTo }: Pick<D20Roll, "dieHidden" | "dieShownTo">): boolean =>
  !dieHidden || !!dieShownTo?.includes(user);

/** Whether whoever pays can see a roll's die. A GM who acts for a player stands in that player's shoes. */
export function payerSees({ user }: Context, { owners }: Creature, roll: D20Roll): boolean {
  if (user.gm && !owners.length) return sees(user.id, roll);
  return (user.gm ? owners : [user.id]).some((player) => sees(player, roll) && seesDie(player, roll));
}

export const isAmong = ({ world }: Context, creature: Creature, ids: string[]): boolean =>
  ids.some((id) => same(creature, world.creature(id)));

/** Every ally of a creature: the seats, and those who fight on its side. */
export function alliesOf(context: Context, creature: Creature): Creature[] {
  const { table, world } = context;
  const fighters = creature.fight?.encounter.fighters.flatMap((fighter) => fighter.creature ?? []) ?? [];
  const present = [...fighters, ...table.session.seats.map(({ id }) => id)].flatMap((id) => world.creature(id) ?? []);
  return distinct(present).filter((other) => areAllies(table, creature, other));
}

/** Whether a creature without a player has a hand at one of these tables and not at the other. */
export function changesSides({ table: before, world }: Context, after: Table): boolean {
  const ids = [...before.hands, ...after.hands].map(({ who }) => who.id).filter((id) => id !== GM);
  return ids.some((id) => !seatOf(before, id) !== !seatOf(after, id) && !world.creature(id)?.owners.length);
}
