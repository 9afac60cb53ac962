/**
 * What a user may know (B5, B7). Every browser has all of the data, so whatever shows it asks here first, or reads a
 * line of the ledger, which has asked. Each answer is no for a player unless there is a reason to say yes.
 */
import type { Context } from "./model/context";
import type { Phrase } from "./model/effect";
import { GM } from "./model/fields";
import type { Offer } from "./model/offer";
import { seatOf } from "./pouch/pouch";
import type { Armed, Who } from "./model/table";
import { alliesOf, sees, seesDie } from "./sides";
import type { Creature, D20Roll } from "./model/world";

/** A name that may be shown. A plain `Who` does not pass for one, so none reaches a screen but through `nameFor`. */
export type Named = Who & { secret?: never };

/** Whether the asker may know of a creature. */
export const knowsOf = ({ user }: Context, who: Who): boolean => user.gm || !who.secret;

/** A creature as the asker may know it. One that is secret has neither id nor name. */
export const nameFor = (context: Context, who: Who): Named =>
  knowsOf(context, who) ? { id: who.id, name: who.name } : { id: "", name: "" };

/** A creature's allies, without those that the asker does not know to be there. */
export const knownAllies = (context: Context, creature: Creature): Creature[] =>
  alliesOf(context, creature).filter(({ who }) => knowsOf(context, who));

/** Whether the asker may see the GM's hand, and so the pouch. */
export const seesPouch = ({ user, settings }: Context): boolean => user.gm || !settings.hideGmHand;

/**
 * Whether the asker may know how a creature fares, and what it has readied. Of the GM's creatures only a GM may.
 * `holder` is whose hand paid at the time, where that was recorded.
 */
export function knowsAffairsOf({ user, table, world }: Context, who: Who, holder?: string): boolean {
  if (user.gm) return true;
  if (who.secret) return false;
  return holder ? holder !== GM : !!seatOf(table, who.id) || !!world.creature(who.id)?.owners.length;
}

/** The readied effects that the asker may know of. */
export const knownArmed = (context: Context): Armed[] =>
  context.table.armed.filter(({ who, holder }) => knowsAffairsOf(context, who, holder));

/** What an offer would do this time. That of an effect on hit points is as secret as they are, whoever pays. */
export function knownPreview(context: Context, offer: Offer): Phrase | undefined {
  const { effect, beneficiary } = offer;
  return effect.leaves && !knowsAffairsOf(context, beneficiary.who) ? undefined : effect.preview?.(offer, context);
}

/** Whether all who see a roll can tell how it came out, or how it would with another face. */
export const isOutcomePublic = (roll: D20Roll, face?: number): boolean =>
  roll.shown || !!roll.outcomeShown || !!roll.dieTellsOutcome?.(face);

/** Whether the asker may know how a roll came out. */
export const knowsOutcome = ({ user }: Context, roll: D20Roll): boolean =>
  user.gm || (sees(user.id, roll) && isOutcomePublic(roll));

/** Whether the asker may also know how it came out before a change. A natural 1 or 20 tells nothing of the die before. */
export const knowsOldOutcome = ({ user }: Context, roll: D20Roll): boolean =>
  user.gm || (sees(user.id, roll) && (roll.shown || !!roll.outcomeShown));

/** Whether the asker may know both the die and the DC of a roll, as its odds would tell them. */
export const knowsOdds = ({ user }: Context, roll: D20Roll): boolean =>
  user.gm || (sees(user.id, roll) && roll.shown && seesDie(user.id, roll));
