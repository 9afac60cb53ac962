import type { Context } from "./context";
import { seatOf, THE_GM } from "./pouch/pouch";
import { GM, type Table, type Who } from "./records";
import type { Creature, D20Roll } from "./world";

/** Whose hand pays for a creature: its own if it has had a seat or a player owns it, else the GM's (S14). */
export const holderOf = (table: Table, { home, owners }: Creature): Who =>
  owners.length || seatOf(table, home.id) ? home : THE_GM;

export const isGms = (table: Table, creature: Creature): boolean => holderOf(table, creature).id === GM;

export const same = (a: Creature, b?: Creature): boolean => a.home.id === b?.home.id;

const sideOf = (table: Table, creature: Creature): Creature["side"] =>
  seatOf(table, creature.home.id) ? "party" : creature.side;

export const areAllies = (table: Table, a: Creature, b: Creature): boolean =>
  !same(a, b) && sideOf(table, a) === sideOf(table, b) && sideOf(table, a) !== "neutral";

export const areOpponents = (table: Table, a: Creature, b: Creature): boolean => !same(a, b) && !areAllies(table, a, b);

/** Whether the asker may act for a creature. */
export const controls = ({ user }: Context, creature?: Creature): boolean =>
  user.gm || !!creature?.owners.includes(user.id);

export const sees = (user: string, { audience }: { audience?: string[] }): boolean =>
  !audience || audience.includes(user);

/** Whether whoever pays can see a roll's die. A GM who acts for a player stands in that player's shoes (B5). */
export function payerSees({ user }: Context, { owners }: Creature, roll: D20Roll): boolean {
  if (user.gm && !owners.length) return sees(user.id, roll);
  return !roll.dieHidden && (user.gm ? owners : [user.id]).some((player) => sees(player, roll));
}

export const isAmong = ({ world }: Context, creature: Creature, ids: string[]): boolean =>
  ids.some((id) => same(creature, world.creature(id)));

/** Every ally of a creature: the seats, and those who fight on its side. */
export function alliesOf(context: Context, creature: Creature): Creature[] {
  const { table, world } = context;
  const fighters = creature.fight?.encounter.fighters.flatMap((fighter) => fighter.creature ?? []) ?? [];
  return [...fighters, ...table.session.seats.map(({ id }) => id)]
    .flatMap((id) => world.creature(id) ?? [])
    .filter((other, i, all) => areAllies(table, creature, other) && all.findIndex((c) => same(c, other)) === i);
}
