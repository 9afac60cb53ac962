import type { GRID } from "../../shared/schema";
import { game } from "../state";

export interface ElevatedPoint {
  x: number;
  y: number;
  elevation: number;
}

export interface Measurement {
  distance: number;
  cost: number;
  spaces: number;
  diagonals: number;
}

const [GRIDLESS, SQUARE] = [0, 1];
/** The two types above `SQUARE` have their hexagons in rows, and those from this one on in columns. */
const HEX_COLUMNS = 4;

/** How many hexagons lie between two centres that are so far apart, along a line of hexagons and across it. */
function hexesBetween(along: number, across: number): number {
  const lines = Math.round(across / Math.sin(Math.PI / 3));
  return lines + Math.max(0, Math.round(along - lines / 2));
}

/** A scene's grid: squares, hexagons, or none. */
export class Grid {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;

  constructor({ type, size, distance, units }: typeof GRID) {
    [this.type, this.size, this.distance, this.units] = [type, size, distance, units];
  }

  get isGridless(): boolean {
    return this.type === GRIDLESS;
  }

  /** In Pathfinder and Starfinder every second diagonal of a path counts double. */
  measurePath(waypoints: (Omit<ElevatedPoint, "elevation"> & { elevation?: number })[]): Measurement {
    const legs = waypoints.slice(1).map((to, place) => {
      const from = waypoints[place] ?? to;
      const up = ((to.elevation ?? 0) - (from.elevation ?? 0)) / this.distance;
      const [x, y] = [Math.abs(to.x - from.x) / this.size, Math.abs(to.y - from.y) / this.size];
      const flat = this.type <= SQUARE ? [x, y] : [this.type < HEX_COLUMNS ? hexesBetween(x, y) : hexesBetween(y, x)];
      return [...flat, Math.abs(up)].sort((a, b) => b - a);
    });
    const sum = (of: (leg: number[]) => number) => legs.reduce((total, leg) => total + of(leg), 0);
    const along = (axis: number) => (this.isGridless ? 0 : sum((leg) => Math.round(leg[axis] ?? 0)));
    const [spaces, diagonals] = [along(0), along(1)];
    const extra = /^[ps]f/.test(game.system.id) ? Math.floor(diagonals / 2) : 0;
    const distance = (this.isGridless ? sum((leg) => Math.hypot(...leg)) : spaces + extra) * this.distance;
    return { distance, cost: distance, spaces, diagonals };
  }
}
