import type { Forecast } from "./hit-points";
import type { Context, Draft, Verdict } from "./context";
import type { EffectId } from "./effect-ids";
import type { EntryOf, UseDetails } from "./entry";
import type { Offer } from "./offer";
import type { LastingEffect } from "./table";
import type { Tier } from "./shards";
import type { D20Roll } from "./world";
import type { HeroEvent } from "./writes";

/** Words for the UI to look up: a key of the language file, its values, and the number that picks a plural. */
export interface Phrase {
  key: string;
  values?: Record<string, string | number | undefined>;
  count?: number;
}

/** Whether a lasting effect can be used now, waits for a later turn, or is over. */
export type LastingState = "on" | "waiting" | "over";

/** Where the encounter stands, as seen from the creature that a lasting effect is on. */
export interface TurnFacts {
  /** The tracker is still at the turn in which the effect began. */
  sameTurn: boolean;
  /** The creature is the one acting. */
  ownTurn: boolean;
  /** How many of the creature's turns have begun, and how many have ended. */
  begun: number;
  ended: number;
}

/** What the reader of a ledger line may know of a use. */
export type Told = Partial<Pick<EntryOf<"use">, "effect" | "against" | "amount" | "dice" | "mode" | "retry">>;

/** One effect: its price and timing as data, and plain functions for the rest. */
export interface Effect {
  /** Paid with shards, or by spending or burning points, or by expending a mythic use. */
  currency: "shard" | "spend" | "burn" | "expend";
  tier?: Tier;
  /** Points to pay, if not 1. */
  points?: number;
  /** The table's own rules have taken it out of the game. */
  off?: boolean;
  action?: "immediate" | "move";
  /** What it acts on: a d20 that is rolled, the next one to be rolled, damage, or just its beneficiary. */
  on: "roll" | "next" | "damage" | "self";
  /** Whose d20 it may change, if not both sides'. */
  whose?: "own" | "enemy";
  /** It throws a new d20, which stands or is compared with the old. */
  reroll?: "new" | "best";
  /** How many faces the die has that it throws for a roll, if its user may throw a real one instead. */
  die?(offer: Offer, context: Context): number;
  /** After it, neither side may reroll that die. */
  final?: boolean;
  /** The flat bonus that it adds. */
  bonus?: number;
  /** It changes only the table's own records, so it works the same by hand. */
  announced?: boolean;
  /** Though it changes no roll, it can be used in answer to an opponent's attack or area effect. */
  answersAttack?: boolean;
  /** It lets its beneficiary move: by one space of the grid, or as far as their speed. */
  moves?: "space" | "speed";
  /** Its beneficiary must be conscious. */
  needsAwake?: boolean;
  /** It brings back someone who is dying or dead. */
  rescues?: boolean;
  /** It takes the payer's whole hand along with its price. */
  emptiesHand?: boolean;
  /** It hands out free effects, so it cannot itself be had for free. */
  grants?: boolean;
  /** What it adds to its payer's record beside the points, even by hand. `id` is the use's. */
  alsoCosts?(offer: Offer, id: string): HeroEvent[];
  /** The share of some damage that is left after it, rounded down. */
  damageShare?: number;
  /** Its own conditions. Not asked by hand. */
  check?(offer: Offer, context: Context): Verdict;
  /** Where it would leave its beneficiary, if it changes hit points. */
  leaves?(offer: Offer, context: Context): Forecast;
  /** Adds its writes to the entry and its changes to the table. By hand, only an `announced` effect is planned. */
  plan(offer: Offer, draft: Draft): UseDetails;
  /** The outcomes that it could give a roll, all equally likely. Without this, no odds are shown. */
  odds?(offer: Offer, roll: D20Roll, context: Context): (number | null)[];
  /** How long it lasts in an encounter, if it leaves something on its beneficiary. */
  duration?(lasting: LastingEffect, facts: TurnFacts): LastingState;
  /** It is meant for the start of its payer's turn, so the hand reminds them of it then. */
  asTurnBegins?: boolean;
  /** The ways in which it can be asked for, each with a button of its own. The usual one comes first. */
  variants?(offer: Offer, context: Context): Pick<Offer["use"], "against" | "mode" | "condition" | "save">[];
  /** What its button says it will do, where a number says that best. */
  preview?(offer: Offer, context: Context): Phrase | undefined;
  /** What the ledger says it did, where its name does not say it all. The values `who` and `amount` are filled in. */
  told?(line: Told): Phrase | undefined;
}

/** Every effect, at one table's prices. */
export type Effects = Record<EffectId, Effect>;
