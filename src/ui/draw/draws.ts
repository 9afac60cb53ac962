import { GM } from "../../rules/model/fields";
import type { Tier } from "../../rules/model/shards";

/** How long a draw waits for its player before it shows itself, and how long a finished one stays to be looked at. */
export const PATIENCE_MS = 30_000;
export const LINGER_MS = 8000;

/** One shard as it comes out of the pouch. */
export interface Pull {
  tier: Tier;
  /** The great deed that a Miraculous shard is named for. */
  deed?: string;
}

/** What one hand was dealt, in the order that it comes out. */
export interface Share {
  /** The id of the deal's ledger entry. */
  deal: string;
  holder: string;
  name: string;
  /** The id of the user who pulls these shards. */
  drawer: string;
  shards: Pull[];
}

export interface Draw extends Share {
  /** How many shards are out, and how many were before the last pull. */
  pulled: number;
  pulledBefore: number;
  /** Ends it, unless something happens first. It has none until its turn has come. */
  timer?: ReturnType<typeof setTimeout>;
}

export const isFinished = ({ pulled, shards }: Draw): boolean => pulled >= shards.length;

/**
 * The draws that are going on, as one screen knows them. The deal was decided and saved before they began, so they
 * only say how much of it to show yet. A draw that has ended shows everything.
 */
export class Draws {
  /** Oldest first. */
  #draws: Draw[] = [];
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get all(): Draw[] {
    return [...this.#draws];
  }

  /** A hand's draw from this deal, or else its first, while some of its shards are still in the pouch. */
  unfinished(holder: string, deal?: string): Draw | undefined {
    return this.#draws.find((draw) => draw.holder === holder && (!deal || draw.deal === deal) && !isFinished(draw));
  }

  /** The draws that must finish before this one can begin: the same hand's earlier ones, and the GM draws last. */
  awaitedBy(draw: Draw): Draw[] {
    const isAhead = (other: Draw, place: number): boolean =>
      other.holder === draw.holder ? place < this.#draws.indexOf(draw) : draw.holder === GM;
    return this.#draws.filter((other, place) => isAhead(other, place) && !isFinished(other));
  }

  /** A hand's new draw takes the place of one that has finished, and waits behind one that has not. */
  begin(shares: Share[]): void {
    const staying = this.#draws.filter(
      (draw) => !isFinished(draw) || !shares.some(({ holder }) => holder === draw.holder),
    );
    this.#draws = [...staying, ...shares.map((share) => ({ ...share, pulled: 0, pulledBefore: 0 }))];
    this.#update();
  }

  /** Brings shards out until this many are. Each pull starts the wait anew. */
  pullTo(holder: string, count: number, deal?: string): void {
    const draw = this.unfinished(holder, deal);
    if (!draw || count <= draw.pulled) return;
    draw.pulledBefore = draw.pulled;
    draw.pulled = Math.min(count, draw.shards.length);
    this.#wait(draw, isFinished(draw) ? LINGER_MS : PATIENCE_MS);
    this.#update();
  }

  /** Gives a draw its whole patience again, since its player is reading. */
  prolong(draw: Draw): void {
    this.#wait(draw, PATIENCE_MS);
  }

  /** Ends draws, and so shows all that they held. */
  end(which: (draw: Draw) => boolean): void {
    const ending = this.all.filter(which);
    this.#draws = this.#draws.filter((draw) => !ending.includes(draw));
    if (ending.length) this.#update();
  }

  #wait(draw: Draw, delay: number): void {
    clearTimeout(draw.timer);
    draw.timer = setTimeout(() => this.end((other) => other === draw), delay);
  }

  /** Starts the wait of each draw whose turn has come. A hand's finished draw still holds its player's panel. */
  #update(): void {
    for (const draw of this.all) {
      const isNext = draw === this.#draws.find(({ holder }) => holder === draw.holder);
      if (!draw.timer && isNext && !this.awaitedBy(draw).length) this.#wait(draw, PATIENCE_MS);
    }
    this.#changed();
  }
}

/** Shuffles a share by a seed, so that it comes out in no telling order, and in the same one on every screen. */
export function shuffled(shards: Pull[], seed: string): Pull[] {
  let state = 1;
  for (const letter of seed) state = (state * 31 + (letter.codePointAt(0) ?? 0)) % 2_147_483_647;
  const next = (): number => (state = (state * 48_271) % 2_147_483_647);
  return shards
    .map((shard) => ({ shard, place: next() }))
    .sort((a, b) => a.place - b.place)
    .map(({ shard }) => shard);
}
