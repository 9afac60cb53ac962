/** What Foundry tells of a token's move. The mover works it out, and it travels with the update to every client. */
import { type Data, randomID } from "../../shared/objects";
import { Hooks } from "../hooks";
import { game } from "../state";
import type { ElevatedPoint } from "./grid";
import type { TokenDocument } from "./scene";

export interface Position extends ElevatedPoint {
  width: number;
  height: number;
}

export interface MoveOptions {
  method?: "api" | "config" | "dragging" | "keyboard" | "paste" | "undo";
}

type Route = MoveOptions & { waypoints: Partial<Position>[] };
type Movements = Record<string, { origin: Position; destination: Position } | undefined>;

const positionOf = ({ x, y, elevation, width, height }: Position): Position => ({ x, y, elevation, width, height });

/** Adds the movement to the options of an update that moves a token. Returns false if a module forbids it. */
export function noteMovement(token: TokenDocument, changes: Data, options: Data): boolean {
  const { method, waypoints: route } = (options._route ?? { method: "api", waypoints: [changes] }) as Route;
  const origin = positionOf(token);
  const id = randomID();
  let destination = origin;
  const waypoints = route.map((point) => {
    destination = positionOf({ ...destination, ...point });
    return { ...destination, action: "walk", intermediate: false, movementId: id, userId: game.user.id };
  });
  const stays = waypoints.every((point) => JSON.stringify(positionOf(point)) === JSON.stringify(origin));
  if (stays || !token.parent) return true;
  const measured = token.measureMovementPath([origin, ...waypoints]);
  const pending = { waypoints: [], distance: 0, cost: 0, spaces: 0, diagonals: 0 };
  const movement = { id, chain: [], method, origin, destination, passed: { waypoints, ...measured }, pending };
  options._movement = { ...(options._movement as Movements | undefined), [token.id]: movement };
  return Hooks.call("preMoveToken", token, movement, options);
}

/** Fires `moveToken`. In Foundry the token may still be on its way then, so here it has not yet left. */
export function announceMovement(token: TokenDocument, options: Data, userId: string): void {
  const movement = (options._movement as Movements | undefined)?.[token.id];
  if (!movement) return;
  const arrived = positionOf(token);
  Object.assign(token, movement.origin);
  Hooks.callAll("moveToken", token, movement, options, game.users.get(userId));
  Object.assign(token, arrived);
}
