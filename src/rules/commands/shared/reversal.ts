import type { Draft, Refusal } from "../../model/context";
import type { Entry, EntryOf } from "../../model/entry";
import {
  allowanceKey,
  dealtKey,
  LATECOMERS,
  PLAY,
  pointsKey,
  ruleKey,
  SEATS,
  SESSION,
  SIDES,
  SWAP,
} from "../../model/keys";
import type { Move, Who } from "../../model/table";

/** The keys, from `model/keys.ts`, by which an entry and others depend on each other. */
export interface Touches {
  /** What it changed. Its own id, its stored `touches` and its shards count without being listed. */
  changes?: string[];
  /** What it went by, so that it cannot stand if an earlier change to one of these is undone. */
  needs?: string[];
}

/** How an entry is taken back. Its writes, and the shards in its `ShardChanges`, go back by themselves. */
export interface Reversal<E = Entry> {
  /**
   * The GM can undo it until the next session starts, or until the one after that. With `never`, it goes only along
   * with an earlier entry that it depends on.
   */
  reach: "session" | "next-session" | "never";
  /** It never goes along with an earlier entry. If it depends on one, that one cannot be undone, for this reason. */
  blocks?: Refusal;
  /** Without this, a use that depends on it goes along. With it, the undo is refused for the reason given. */
  ifUsed?(use: EntryOf<"use">): Refusal;
  /** Says no for an entry that an old version saved without what its undo needs. */
  isComplete?(entry: E): boolean;
  touches?(entry: E): Touches;
  /** Puts back whatever else it changed on the table. All that depended on it has been taken back first. */
  takeBack?(draft: Draft, entry: E): void;
}

/** The `ifUsed` of an entry that can give both shards and points. */
export const whatWasUsed = ({ pay }: EntryOf<"use">): Refusal => (pay ? "shard-drawn" : "points-used");

/** The reversal of an entry that gives a character's points or mythic uses back. It stands once they have paid again. */
export const GIVES_BACK = {
  ifUsed: () => "points-used",
  touches: ({ who }) => ({ changes: [pointsKey(who.id), allowanceKey(who.id)], needs: [pointsKey(who.id)] }),
} satisfies Partial<Reversal<{ who: Who }>>;

/** The reversal of a deal in mid-session. It stands once anyone who drew in it has used a shard. */
export const LATE_DEAL = {
  reach: "session",
  ifUsed: () => "deal-used",
  touches: ({ moves }) => ({
    changes: [PLAY, LATECOMERS, ...moves.map(({ who }) => dealtKey(who.id))],
    needs: [SESSION, SEATS, SIDES, SWAP, ruleKey("deal")],
  }),
} satisfies Reversal<{ moves: Move[] }>;
