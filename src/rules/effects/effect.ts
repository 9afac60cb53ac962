import type { Use } from "../commands";
import type { Context, Draft, Verdict } from "../context";
import type { LastingEffect, Who } from "../records";
import type { Tier } from "../pouch/shards";
import type { Creature, D20Roll, DamageRoll } from "../world";

/** One effect: its price and timing as data, and plain functions for the rest. */
export interface Effect {
  /** Paid with shards, or by spending or burning points, or by expending a mythic use. */
  currency: "shard" | "spend" | "burn" | "expend";
  tier?: Tier;
  /** Points to pay, if not 1. */
  points?: number;
  action?: "immediate" | "move";
  /** What it acts on: a d20 that is rolled, the next one (B3), damage, or just its beneficiary. */
  on: "roll" | "next" | "damage" | "self";
  /** Whose d20 it may change, if not both sides'. */
  whose?: "own" | "enemy";
  /** It throws a new d20, which stands or is compared with the old. */
  reroll?: "new" | "best";
  /** The flat bonus that it adds. */
  bonus?: number;
  /** It changes only the table's own records, so it works the same by hand. */
  announced?: boolean;
  /** Its own conditions. Not asked by hand. */
  check?(offer: Offer, context: Context): Verdict;
  /** Adds what it does to the entry and the table. By hand, only an `announced` effect is planned. */
  plan(offer: Offer, draft: Draft): void;
}

/** A use, worked out as far as it can be without chance. */
export interface Offer {
  use: Use;
  effect: Effect;
  payer: Creature;
  holder: Who;
  /** The payer, or the ally of S16. */
  beneficiary: Creature;
  pay: Tier[];
  /** Every payment that would do, cheapest first. */
  ways: Tier[][];
  grant?: LastingEffect;
  roll?: D20Roll;
  /** The roll is an opponent's. */
  against?: boolean;
  damage?: DamageRoll;
  hit?: Creature["hits"][number];
  predestined?: boolean;
  unchecked?: boolean;
  /** The armed effect that is being paid for. */
  armed?: string;
  refusal?: Verdict;
}
