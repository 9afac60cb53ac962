/**
 * How far a token has gone on a Step or a Stride (S37). The way that it took is kept on the token, by whoever moved it.
 * Everything else is worked out from that and from the use, so a move is no ledger entry and needs no GM.
 */
import * as v from "valibot";
import { lastingEffectsOf } from "../../rules/combat/lasting-effects";
import type { Entry, EntryOf } from "../../rules/model/entry";
import { isUndone } from "../../rules/model/history";
import type { Creature } from "../../rules/model/world";
import { same } from "../../rules/sides";
import { isOn } from "../../rules/use/offer";
import { attempt } from "../../util/attempt";
import { at } from "../../util/unknown";
import { actorAt, adapter, rawFlag } from "../documents";
import { tokensOf } from "./names";
import { recentMessages } from "./recent";
import type { Snapshot } from "./snapshot";

type Token = TokenDocument.Implementation;
type Use = EntryOf<"use">;

/** The types of v13 ask for whole waypoints, where a position is enough. */
interface Measuring {
  measureMovementPath(path: object[]): { distance: number; spaces: number };
}

/** Outside an encounter there is no turn to end a move. It ends once the ledger or the chat has gone on by this many. */
const ENTRIES_IN_A_MOMENT = 10;
const MESSAGES_IN_A_MOMENT = 20;

/** What a token keeps of one use, in the flag `moves` under the use's id. */
const Trail = v.object({
  /** Where it stood at first, and at each waypoint since. */
  path: v.array(v.object({ x: v.number(), y: v.number(), elevation: v.number() })),
  /** How far it may go, as that was when it set out. */
  limit: v.optional(v.number()),
  /** Somebody said that it has gone as far as it will. */
  ended: v.optional(v.boolean()),
});
export type Trail = v.InferOutput<typeof Trail>;

/** A Step or a Stride, as one token has made it so far. */
export interface Walk {
  use: Use;
  token: Token;
  trail: Trail;
  distance: number;
  units: string;
  /** It is used up, or was ended. */
  isDone: boolean;
}

export const isMove = ({ effects }: Snapshot, entry?: Entry): entry is Use =>
  entry?.type === "use" && !!effects[entry.effect].moves;

function hasScrolledBy({ id, message = id }: Use): boolean {
  const posted = game.messages.get(message);
  return !!posted && !recentMessages().slice(0, MESSAGES_IN_A_MOMENT).includes(posted);
}

function latestUntimed(context: Snapshot, creature: Creature): Use | undefined {
  const { history, table, world } = context;
  let age = 0;
  for (const entry of table.session.open ? history.newest() : []) {
    if (entry.session !== table.session.id || age++ > ENTRIES_IN_A_MOMENT) break;
    if (!isMove(context, entry) || isUndone(history, entry.id)) continue;
    if (!same(creature, world.creature((entry.ally ?? entry.who).id))) continue;
    return entry.untimed && !hasScrolledBy(entry) ? entry : undefined;
  }
  return undefined;
}

/** A creature's latest Step or Stride, while its time lasts. A new one takes the place of what was left of the last. */
export function currentMove(context: Snapshot, creature: Creature): Use | undefined {
  const { history, effects } = context;
  const lasting = lastingEffectsOf(context, creature).findLast(({ effect }) => effects[effect].moves);
  const use = creature.fight ? history.get(lasting?.id ?? "") : latestUntimed(context, creature);
  return isMove(context, use) && isOn(context, use.effect) ? use : undefined;
}

/** A player can write to their own token, so a trail that makes no sense counts as none. */
function trailOn(token: Token, { id }: Use): Trail | undefined {
  const trail = at(rawFlag(token, "moves"), id);
  return v.is(Trail, trail) ? trail : undefined;
}

function walkOf({ effects }: Snapshot, use: Use, token: Token): Walk | undefined {
  const { actor, parent: scene } = token;
  if (!actor || !scene) return undefined;
  const { grid } = scene;
  const isOneSpace = effects[use.effect].moves === "space";
  const trail = trailOn(token, use) ?? {
    path: [],
    limit: isOneSpace ? grid.distance : attempt(() => adapter().speed?.(actor, grid.units)),
  };
  // The path is measured whole, since on some grids every second diagonal counts double.
  // The token measures it, and not the grid: the centre of a large one lies between spaces.
  const measuring: Measuring = token;
  const measured = trail.path.length ? measuring.measureMovementPath(trail.path) : { distance: 0, spaces: 0 };
  const exact = isOneSpace && !grid.isGridless ? measured.spaces * grid.distance : measured.distance;
  const distance = Math.round(exact * 100) / 100;
  return {
    use,
    token,
    trail,
    distance,
    units: grid.units,
    isDone: !!trail.ended || distance >= (trail.limit ?? Infinity),
  };
}

/**
 * The walk of a use. It belongs to the token that the creature fights with, or else to the first of its tokens to move.
 * Until one has, `maySetOut` says which to take.
 */
export function findWalk(context: Snapshot, use: Use, maySetOut: (token: Token) => boolean): Walk | undefined {
  const actor = actorAt((use.ally ?? use.who).id);
  const tokens = actor ? tokensOf(actor) : [];
  const token = tokens.find((one) => trailOn(one, use)) ?? tokens.find(maySetOut);
  return token && walkOf(context, use, token);
}

/** The walk that this token is on, whether or not it is done. */
export function walkOfToken(context: Snapshot, token: Token): Walk | undefined {
  const creature = context.world.creature(token.actor?.uuid ?? "");
  const use = creature && currentMove(context, creature);
  const walk = use && findWalk(context, use, (one) => one === token);
  return walk?.token === token ? walk : undefined;
}
