/** Keeps the trail of a Step or a Stride on its token. Whoever can move a token can write to it. */
import { isSameData } from "../../rules/model/table";
import { entriesAt } from "../../util/unknown";
import { flagPath, updateDocument } from "../documents";
import { type Trail, type Walk, walkOfToken } from "../read/moves";
import { type Snapshot, snapshot } from "../read/snapshot";
import { extended, takenBack } from "./path";

type Token = TokenDocument.Implementation;
type Movement = TokenDocument.MovementOperation;

let lastWrite: Promise<unknown> = Promise.resolve();

/** Keys can move a token faster than the server answers, and each write builds on the one before. */
function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const result = lastWrite.then(job);
  lastWrite = result.catch(() => undefined);
  return result;
}

/** Saves a trail, and drops those of earlier sessions. */
function save({ history, table }: Snapshot, { token, use }: Walk, trail: Trail): Promise<unknown> {
  const dropped = entriesAt(token, flagPath("moves"))
    .filter(([id]) => id !== use.id && history.get(id)?.session !== table.session.id)
    .map(([id]): [string, undefined] => [flagPath(`moves.${id}`), undefined]);
  return updateDocument(token, { ...Object.fromEntries(dropped), [flagPath(`moves.${use.id}`)]: trail });
}

const pointOf = ({ x, y, elevation }: TokenDocument.Position): Trail["path"][number] => ({ x, y, elevation });

/** The token itself may still be on its way, so only the movement says where it has been. */
function pathAfter({ trail: { path }, isDone }: Walk, movement: Movement): Trail["path"] {
  const { origin, passed, destination, method } = movement;
  if (method === "undo") return takenBack(path, origin, destination);
  if (isDone || !passed.distance) return path;
  const turns = passed.waypoints.filter(({ intermediate }) => !intermediate);
  return extended(path, [origin, ...turns, destination].map(pointOf));
}

/** Counts a move that this tab has made, if a Step or a Stride is running. Resolves to the walk, if that has changed. */
export const recordMove = (token: Token, movement: Movement): Promise<Walk | undefined> =>
  inTurn(async () => {
    const context = snapshot();
    const walk = walkOfToken(context, token);
    const path = walk && !walk.trail.ended && pathAfter(walk, movement);
    if (!path || isSameData(path, walk.trail.path)) return undefined;
    await save(context, walk, { ...walk.trail, path });
    return walkOfToken(snapshot(), token);
  });

/** Ends a token's walk short of its limit. */
export const endWalk = (token: Token): Promise<unknown> =>
  inTurn(async () => {
    const context = snapshot();
    const walk = walkOfToken(context, token);
    return walk && (await save(context, walk, { ...walk.trail, ended: true }));
  });
