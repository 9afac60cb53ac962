import type { CommandOf } from "../commands";
import { asGm, type Context, type Decided, type Draft } from "../model/context";
import { effectsUnder } from "../effects/catalog";
import { withoutArmed } from "../effects/shared/armed-roll";
import { rollWrite } from "../effects/shared/change-roll";
import { eventsAfter, heroOf } from "../hero/hero";
import { rollKey } from "../model/history";
import { unreserved } from "../pouch/pouch";
import { covers } from "../model/shards";
import type { Armed } from "../model/records";
import { knownArmed } from "../secrets";
import { areOpponents, controls, isAmong, same } from "../sides";
import type { Creature, D20Roll, Twice } from "../model/world";
import { isOn, type Offer, offerFor } from "./offer";
import { direction } from "../model/degrees";
import { perform } from "../commands/use";

/** A d20 that is about to be rolled, or just was. `twice` is the system's own advantage or fortune. */
type Upcoming = Pick<D20Roll, "roller" | "against" | "kind" | "twice" | "cancelled">;

function offerForArmed(context: Context, armed: Armed, roll?: D20Roll): Offer | undefined {
  const { effect, who, ally, against, pay, text } = armed;
  const payer = context.world.creature(who.id);
  const use = { type: "use", actor: who.id, effect, ally: ally?.id, against, pay, narration: text } as const;
  return (
    payer && offerFor(asGm(context), payer, { ...use, message: roll?.message, roll: roll?.index }, roll && armed.id)
  );
}

const isPayable = (offer?: Offer): boolean => !!offer && !offer.refusal;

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

/** Takes an effect off a roll that claimed it but cannot pay: it was disarmed meanwhile, or another roll came first. */
function strip({ entry, history, effects }: Draft, id: string, roll: D20Roll): Decided {
  const arming = history.get(id);
  if (arming?.type !== "arm") return "invalid:entry";
  const { effect, who } = arming;
  const { message, index, audience } = roll;
  entry.touches.push(rollKey(roll));
  entry.writes.push(rollWrite(entry.id, roll, withoutArmed(roll, arming, effects[effect].bonus)));
  return { type: "strip", effect, who, armed: id, message, index, audience };
}

/** Pays for an armed effect now that its die is thrown, and applies it unless the roll already has it. */
export function fire(draft: Draft, { id, message, roll: index = 0 }: CommandOf<"fire">): Decided {
  const { table, world, history } = draft;
  const roll = world.roll(message, index);
  if (!roll) return "invalid:message";
  if (history.touching(rollKey(roll)).some(({ armed }) => armed === id)) return "no-effect";
  const armed = table.armed.find((a) => a.id === id);
  const offer = armed && offerForArmed(draft, armed, roll);
  const claimed = roll.armed.includes(id);
  // Only a roll that the effect could have gone into pays for it, whatever its author wrote on it.
  const fits = armed && roll.natural && meets(draft, armed, claimed ? { ...roll, twice: 0 } : roll);
  if (claimed && !(fits && isPayable(offer))) return strip(draft, id, roll);
  if (!offer) return "invalid:entry";
  if (!fits) return "wrong-roll";
  return offer.refusal ?? perform(offer, draft);
}

export function disarm(draft: Draft, { id }: CommandOf<"disarm">): Decided {
  const { table, world } = draft;
  const armed = knownArmed(draft).find((a) => a.id === id);
  if (!armed) return "invalid:entry";
  if (!controls(draft, world.creature(armed.who.id))) return "not-allowed";
  table.armed = table.armed.filter((a) => a !== armed);
  return { type: "disarm", effect: armed.effect, who: armed.who };
}

/** Whether an armed effect's price will still be there after this entry, beside that of those armed before it. */
function isCovered(draft: Draft, armed: Armed): boolean {
  const { table, world, entry } = draft;
  const payer = world.creature(armed.who.id);
  if (!payer) return false;
  if (armed.pay.length) return covers(unreserved(table, armed.holder, [...table.armed, armed]));
  // The entry may have changed the prices.
  const { tier, points = 1 } = effectsUnder(table.rules)[armed.effect];
  return tier ? isOn(draft, armed.effect) : heroOf(draft, payer, eventsAfter(entry, payer)).available >= points;
}

/** Disarms what its holder can no longer pay for. What was armed first keeps its shards. */
export function disarmUnpaid(draft: Draft): void {
  const { table, entry } = draft;
  for (const armed of table.armed.splice(0)) {
    if (isCovered(draft, armed)) table.armed.push(armed);
    else (entry.disarmed ??= []).push(armed);
  }
}
