import { asGm, type Context } from "../model/context";
import { direction } from "../model/degrees";
import type { Offer } from "../model/offer";
import type { Armed } from "../model/table";
import type { Creature, D20Roll, Twice } from "../model/world";
import { areOpponents, isAmong, same } from "../sides";
import { offerFor } from "./offer";

/** A d20 that is about to be rolled, or just was. `twice` is the system's own advantage or fortune. */
type Upcoming = Pick<D20Roll, "roller" | "against" | "kind" | "twice" | "cancelled">;

/** The use that an armed effect would come to: on this roll, or on one that is yet to be made. */
export function offerForArmed(context: Context, armed: Armed, roll?: D20Roll): Offer | undefined {
  const { effect, who, ally, against, pay, text } = armed;
  const payer = context.world.creature(who.id);
  const use = { type: "use", actor: who.id, effect, ally: ally?.id, against, pay, narration: text } as const;
  return (
    payer && offerFor(asGm(context), payer, { ...use, message: roll?.message, roll: roll?.index }, roll && armed.id)
  );
}

export const isPayable = (offer?: Offer): boolean => !!offer && !offer.refusal;

/** Whether a roll is of the kind that an effect was armed for. A flat check must have been named. */
function isOfKind(armed: Armed, roll: Upcoming): boolean {
  const kind = roll.kind === "death" ? "save" : roll.kind;
  return armed.kind ? armed.kind === kind : kind !== "flat";
}

/** Rolling twice does not stack with the system's own, nor reopen a roll whose fortune and misfortune cancelled. */
const wouldStack = ({ effects }: Context, armed: Armed, roll: Upcoming): boolean =>
  !effects[armed.effect].bonus && (roll.twice === direction(armed) || !!roll.cancelled);

/** Whether a roll could be an opponent's against this creature. */
function couldBeAgainst({ table, world }: Context, creature: Creature, roll: Upcoming): boolean {
  const roller = world.creature(roll.roller ?? "");
  const canHaveTarget = roll.kind !== "initiative" && roll.kind !== "death";
  return canHaveTarget && (!roller || areOpponents(table, creature, roller));
}

/** Whether an armed effect is for this roll: surely, or only if the GM says so, as when no target is known. */
export function meets(context: Context, armed: Armed, roll: Upcoming): "yes" | "maybe" | undefined {
  const { world } = context;
  const beneficiary = world.creature((armed.ally ?? armed.who).id);
  const kindFits = isOfKind(armed, roll);
  const kindMayFit = kindFits || roll.kind === "unknown";
  if (!beneficiary || wouldStack(context, armed, roll) || !kindMayFit) return undefined;
  const certainty = kindFits ? "yes" : "maybe";
  if (!armed.against) return same(beneficiary, world.creature(roll.roller ?? "")) ? certainty : undefined;
  if (!couldBeAgainst(context, beneficiary, roll)) return undefined;
  if (!roll.against.length) return "maybe";
  return isAmong(context, beneficiary, roll.against) ? certainty : undefined;
}

/** The armed effects that go into a roll, and how it is then rolled. None stacks with itself, and opposites cancel. */
export function firing(
  context: Context,
  candidates: Armed[],
  roll: Upcoming,
): { armed: Armed[]; twice: Twice; bonus: number } {
  const armed = candidates
    .filter((a) => meets(context, a, roll) === "yes" && isPayable(offerForArmed(context, a)))
    .filter((a, i, all) => all.findIndex((b) => b.effect === a.effect && !b.against === !a.against) === i);
  const bonusOf = ({ effect }: Armed): number => context.effects[effect].bonus ?? 0;
  const bonus = armed.reduce((sum, a) => sum + bonusOf(a), 0);
  const twice = armed.reduce<number>((sum, a) => sum + (bonusOf(a) ? 0 : direction(a)), roll.twice);
  return { armed, bonus, twice: Math.sign(twice) as Twice };
}
