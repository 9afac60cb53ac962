/** The distance of a Step or a Stride, for the hand and for the note on its use. */
import { endWalk } from "../../foundry/annotate/moves";
import { docAt, flagPath } from "../../foundry/documents";
import { currentMove, findWalk, isMove, type Walk } from "../../foundry/read/moves";
import type { Snapshot } from "../../foundry/read/snapshot";
import { history } from "../../foundry/storage/store";
import type { Entry, EntryOf } from "../../rules/model/entry";
import type { Creature } from "../../rules/model/world";
import { knowsAffairsOf } from "../../rules/secrets";
import { controls } from "../../rules/sides";
import { entriesAt } from "../../util/unknown";
import { uuidOf } from "../../util/uuid";
import { refresh, refreshAll } from "../controls/slots";
import { t } from "../words/text";

/** A move that is being counted. */
export interface MoveView {
  distance: string;
  /** How much of its limit is used, if it has one, as a percentage in CSS. */
  share?: string;
  /** The token, if this user can end its move. */
  token?: string;
}

const figure = (n: number): string => n.toLocaleString(game.i18n.lang, { maximumFractionDigits: 2 });

/** Such as "15 of 25 ft". */
export function distanceOf({ distance, units, trail: { limit } }: Walk): string {
  const values = { n: figure(distance), units };
  return (limit ? t("move.of", { ...values, limit: figure(limit) }) : t("move.far", values)).trim();
}

/** A walk that this user may know of. It tells a creature's speed, and where a hidden token went. */
function knownWalk(context: Snapshot, use: EntryOf<"use">, isRunning: boolean): Walk | undefined {
  const walk = findWalk(context, use, (token) => isRunning && !!token.object);
  const mover = use.ally ?? use.who;
  const isOwn = controls(context, context.world.creature(mover.id));
  return isOwn || (!walk?.token.hidden && knowsAffairsOf(context, mover)) ? walk : undefined;
}

/** A creature's current move, with no view once it is done. Nothing if it has no token, or is not this user's to know. */
export function countedMove(
  context: Snapshot,
  creature: Creature,
): { use: EntryOf<"use">; view?: MoveView } | undefined {
  const use = currentMove(context, creature);
  const walk = use && knownWalk(context, use, true);
  if (!walk) return undefined;
  const { token, trail, distance, isDone } = walk;
  const view = {
    distance: distanceOf(walk),
    share: trail.limit ? `${Math.round((100 * distance) / trail.limit)}%` : undefined,
    token: token.isOwner ? uuidOf(token) : undefined,
  };
  return { use, view: isDone ? undefined : view };
}

/** How far a use took its token. While it runs the hand counts, so the note tells only a GM who has a ruling to make. */
export function distanceGone(context: Snapshot, entry: Entry): string[] {
  if (!isMove(context, entry)) return [];
  const creature = context.world.creature((entry.ally ?? entry.who).id);
  const isCurrent = !!creature && currentMove(context, creature)?.id === entry.id;
  const walk = knownWalk(context, entry, isCurrent);
  const isToRule = context.user.gm && entry.mode === "interrupt";
  if (!walk || (isCurrent && !walk.isDone && !isToRule)) return [];
  return [walk.distance ? t("move.gone", { distance: distanceOf(walk) }) : t("move.none")];
}

/** The action of the hand's button. */
export function endMove(uuid: string): unknown {
  const token: unknown = docAt(uuid);
  return token instanceof TokenDocument && endWalk(token);
}

/** Draws the distances now, and again whenever a trail changes. */
export function followTrails(): void {
  refreshAll();
  Hooks.on("updateToken", (token, changes) => {
    const trails = entriesAt("hidden" in changes ? token : changes, flagPath("moves"));
    if (trails.length) refresh(trails.flatMap(([id]) => [id, history().get(id)?.message ?? ""]));
  });
  Hooks.on("canvasReady", () => refresh());
}
