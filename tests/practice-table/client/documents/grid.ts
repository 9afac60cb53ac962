import type { GRID } from "../../shared/schema";
import { lacks } from "../harsh";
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

/** A scene's grid: squares, or none. */
export class Grid {
  readonly type: number;
  readonly size: number;
  readonly distance: number;
  readonly units: string;

  constructor({ type, size, distance, units }: typeof GRID) {
    if (type > SQUARE) lacks("hexagonal grids");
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
      return [(to.x - from.x) / this.size, (to.y - from.y) / this.size, up].map(Math.abs).sort((a, b) => b - a);
    });
    const sum = (of: (leg: number[]) => number) => legs.reduce((total, leg) => total + of(leg), 0);
    const along = (axis: number) => (this.isGridless ? 0 : sum((leg) => Math.round(leg[axis] ?? 0)));
    const [spaces, diagonals] = [along(0), along(1)];
    const extra = /^[ps]f/.test(game.system.id) ? Math.floor(diagonals / 2) : 0;
    const distance = (this.isGridless ? sum((leg) => Math.hypot(...leg)) : spaces + extra) * this.distance;
    return { distance, cost: distance, spaces, diagonals };
  }
}
