/** Whom a tray is about: who a roll concerns, and whose cards may open by themselves. */
import { actorAt, flagPath } from "../../foundry/documents";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isVillain } from "../../foundry/villains";
import type { Creature, Posted } from "../../rules/model/world";
import { knownAllies, knowsOf } from "../../rules/secrets";
import { controls, distinct, isGms, same } from "../../rules/sides";
import { stringsAt } from "../../util/unknown";
import { uuidOf } from "../../util/uuid";
import { creatures, encounterOf, mine, party, selected } from "../cards/people";
import { threatens, type TrayRoll } from "./tray-rolls";

export const postedOf = ({ d20, damage }: TrayRoll): Posted[] => [d20 ?? [], damage ?? []].flat();

const hasNoTarget = (roll: TrayRoll): boolean => postedOf(roll).some(({ against }) => !against.length);

/** Cards open by themselves for a player, and for a GM only where they are a villain's. */
export function opensFor({ user }: Snapshot, { who }: Creature): boolean {
  const actor = actorAt(who.id);
  return !user.gm || (!!actor && isVillain(actor));
}

/** Those who fight in the encounter being played. */
const fighters = (context: Snapshot): Creature[] =>
  encounterOf(context)?.fighters.flatMap(({ creature }) => context.world.creature(creature ?? "") ?? []) ?? [];

/** The GM's creatures that are in the encounter or, with none, on the map: villains first, and then the selected. */
export function gmsCreatures(context: Snapshot): Creature[] {
  const inFight = fighters(context).map(({ who }) => who.id);
  const present = inFight.length ? inFight : (canvas.tokens?.placeables.map(({ actor }) => uuidOf(actor)) ?? []);
  const own = creatures(context, [...selected(), ...present]).filter((creature) => isGms(context.table, creature));
  return own.toSorted((a, b) => Number(opensFor(context, b)) - Number(opensFor(context, a)));
}

/** The roller and the targets. */
const namedBy = (context: Snapshot, roll: TrayRoll): Creature[] =>
  creatures(
    context,
    postedOf(roll).flatMap(({ roller, against }) => [roller, ...against]),
  );

/** Those whom the roller had targeted. A spell's damage may name nobody, as in pf2e, and may have caught others too. */
function targetedWith(context: Snapshot, { damage, d20, unsure }: TrayRoll): Creature[] {
  const tokens = damage && !d20 && !unsure ? stringsAt(game.messages.get(damage.message), flagPath("targets")) : [];
  return creatures(
    context,
    tokens.map((token) => uuidOf(actorAt(token))),
  );
}

/** Whom a roll with no known target concerns all the same: the targeted, and in the encounter villains and the hurt. */
function presumedBy(context: Snapshot, roll: TrayRoll): Creature[] {
  const hasTaken = ({ hits }: Creature): boolean => !!roll.damage && hits.at(-1)?.roll?.message === roll.damage.message;
  // A plain roll may be no damage at all.
  const mayBeAimedAt = (creature: Creature): boolean => (!!roll.d20 || !roll.unsure) && opensFor(context, creature);
  if (!hasNoTarget(roll)) return [];
  return [...targetedWith(context, roll), ...fighters(context).filter((one) => mayBeAimedAt(one) || hasTaken(one))];
}

const isLeftTo = ({ rows = [] }: TrayRoll, creature: Creature): boolean => !rows.some((row) => same(row, creature));

/** The viewer's own creatures that may have cause to answer a roll. A GM is never pressed to spend what is a player's. */
export function ownCreaturesOn(context: Snapshot, roll: TrayRoll): Creature[] {
  if (roll.victim) return [roll.victim];
  const named = namedBy(context, roll);
  const own = context.user.gm
    ? [...named, ...presumedBy(context, roll)].filter((creature) => isGms(context.table, creature))
    : [...named.filter((creature) => controls(context, creature)), ...mine(context)];
  return distinct(own).filter((creature) => isLeftTo(roll, creature));
}

/** Everyone for whom the viewer might use something on a roll, the likeliest first. */
export function beneficiariesOn(context: Snapshot, roll: TrayRoll): Creature[] {
  if (roll.victim) return [roll.victim];
  const named = namedBy(context, roll);
  const all = context.user.gm
    ? [...named, ...(hasNoTarget(roll) ? gmsCreatures(context) : creatures(context, selected())), ...party(context)]
    : [
        ...ownCreaturesOn(context, roll),
        ...named,
        ...(hasNoTarget(roll) ? mine(context).flatMap((own) => knownAllies(context, own)) : []),
      ];
  return distinct(all).filter((creature) => knowsOf(context, creature.who) && isLeftTo(roll, creature));
}

/** The GM's creatures that an area effect has caught, each of which gets a row. Damage to one creature has none. */
export function victimsOfArea(context: Snapshot, roll: TrayRoll): Creature[] {
  const { damage, d20 } = roll;
  if (!context.user.gm || !damage || d20) return [];
  const caught = distinct([...creatures(context, damage.against), ...presumedBy(context, roll)]);
  const victims = caught.filter((creature) => threatens(context, damage, creature));
  return victims.length > 1 ? victims.filter((victim) => isGms(context.table, victim)) : [];
}
