/** The way that a token has taken, as a list of points. */
import type { Trail } from "../read/moves";

type Path = Trail["path"];
type Point = Path[number];

const isAt = (point: Point, other?: Point): boolean =>
  point.x === other?.x && point.y === other.y && point.elevation === other.elevation;

/** A path with one more move, which is given from its origin on. If a move went unrecorded, a straight line stands for it. */
export const extended = (path: Path, move: Path): Path =>
  [...path, ...move].filter((point, place, all) => !isAt(point, all[place - 1]));

/** A path after Foundry's undo has put the token back. The move that was undone may be from before it, or after. */
export function takenBack(path: Path, from: Point, to: Point): Path {
  const place = path.findLastIndex((point) => isAt(to, point));
  if (place >= 0) return path.slice(0, place + 1);
  return isAt(from, path.at(-1)) ? [] : path;
}
