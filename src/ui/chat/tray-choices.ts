import type { Snapshot } from "../../foundry/read/snapshot";
import { grantOf } from "../../rules/combat/lasting-effects";
import { heroOf } from "../../rules/hero/hero";
import { handOf } from "../../rules/pouch/pouch";
import { size } from "../../rules/model/shards";
import { areAllies, controls, distinct, holderOf, isGms, same } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { offersFor } from "../../rules/use/offer";
import type { Creature, Posted } from "../../rules/model/world";
import { hasBearing, isWithinReach, spoilsDraw, wastedLast } from "../cards/offers";
import { mine, party } from "../cards/people";
import { asFoundOut } from "../cards/predestined";
import { isLeftToFall } from "../fall/fall";
import { beneficiariesOn, gmsCreatures, ownCreaturesOn, postedOf } from "./tray-creatures";
import { isDamageComing, isUnwelcome, threatens, type TrayRoll } from "./tray-rolls";

/** What one creature could do about a roll, for itself or for one ally. */
export interface Choice {
  roll: TrayRoll;
  payer: Creature;
  beneficiary: Creature;
  offers: Offer[];
}

const shardsOf = ({ table }: Snapshot, creature: Creature): number => size(handOf(table, holderOf(table, creature).id));

function hasMeans(context: Snapshot, creature: Creature): boolean {
  if (context.settings.shards && (shardsOf(context, creature) || grantOf(context, creature))) return true;
  const { available, mythic } = heroOf(context, creature);
  return context.settings.heroPoints && (mythic?.left ?? available) > 0;
}

/** A tray has no room for the effects that its payer has nothing to buy with. The hand explains those. */
const isWorthACard = (offer: Offer): boolean =>
  hasBearing(offer) && !spoilsDraw(offer) && !/^(invalid|cannot-pay|no-session)/.test(offer.refusal ?? "");

function choiceOf(context: Snapshot, roll: TrayRoll, payer: Creature, beneficiary: Creature): Choice {
  const { d20, damage } = roll;
  const ally = same(payer, beneficiary) ? undefined : beneficiary.who.id;
  // An attack is strode out of under its d20, and an area effect under its damage.
  const isArea = !!damage && !context.world.causes(damage.message, damage.index, "").length;
  // A message's d20s and its damage rolls are numbered apart, so each is asked only about its own effects.
  const offersOn = ({ message, index }: Posted, isDamage: boolean): Offer[] =>
    offersFor(context, payer, { message, roll: index, ally }).filter((offer) =>
      offer.effect.on === "damage" ? isDamage : isDamage ? isArea && !!offer.damage : !offer.damage,
    );
  const offers = [
    ...(d20 ? offersOn(d20, false) : []),
    ...(damage && threatens(context, damage, beneficiary) ? offersOn(damage, true) : []),
  ];
  const shown = offers.filter(
    (offer) => same(beneficiary, offer.beneficiary) && isWorthACard(offer) && !isLeftToFall(context, offer),
  );
  return { roll, payer, beneficiary, offers: wastedLast(context, shown).map(asFoundOut) };
}

/**
 * The ways to pay for a creature that are within reach. Its own comes first, so that a pair from an ally is paid only
 * by choice (S14). Each is worked out only when it is asked for.
 */
export function* choicesFor(context: Snapshot, roll: TrayRoll, beneficiary: Creature): Generator<Choice, undefined> {
  const { table, user } = context;
  const choiceBy = (payer: Creature): Choice[] => {
    const choice = hasMeans(context, payer) ? choiceOf(context, roll, payer, beneficiary) : undefined;
    return choice?.offers.some(isWithinReach) ? [choice] : [];
  };
  const own = controls(context, beneficiary) ? choiceBy(beneficiary) : [];
  yield* own;
  // The GM's creatures share a hand, so one can help another only with what is within that one's own reach.
  const fellows = own.length && isGms(table, beneficiary) ? gmsCreatures(context) : [];
  for (const payer of user.gm ? distinct([...fellows, ...party(context)]) : mine(context)) {
    if (areAllies(table, payer, beneficiary)) yield* choiceBy(payer);
  }
}

/** For each creature that can be helped on a roll, the first way to pay. */
export function* firstChoices(context: Snapshot, roll: TrayRoll): Generator<Choice, undefined> {
  for (const beneficiary of beneficiariesOn(context, roll)) {
    const { value } = choicesFor(context, roll, beneficiary).next();
    if (value) yield value;
  }
}

/** The first choice within reach on any of these rolls. */
export function firstChoice(context: Snapshot, rolls: TrayRoll[]): Choice | undefined {
  for (const roll of rolls) for (const choice of firstChoices(context, roll)) return choice;
  return undefined;
}

/** The choices that the viewer has cause to make, with only the offers that answer it. Helping an ally is never one. */
export function* pressingChoices(context: Snapshot, rolls: TrayRoll[]): Generator<Choice, undefined> {
  for (const roll of rolls) {
    for (const payer of ownCreaturesOn(context, roll).filter((creature) => hasMeans(context, creature))) {
      const onD20 = !!roll.d20 && isUnwelcome(context, roll.d20, payer);
      const onDamage = isDamageComing(context, roll, payer);
      if (!onD20 && !onDamage) continue;
      const own = choiceOf(context, roll, payer, payer);
      const answers = ({ effect }: Offer): boolean =>
        effect.on === "damage" ? onDamage : effect.on === "roll" && onD20;
      yield { ...own, offers: own.offers.filter(answers) };
    }
  }
}

/** Whether the viewer could be in doubt about who pays. */
export function isPayerInDoubt(context: Snapshot, { roll, payer }: Choice): boolean {
  if (roll.victim) return !same(payer, roll.victim);
  if (!context.user.gm) return distinct([payer, ...mine(context)]).length > 1;
  const isOnlyOne = (ids: (string | undefined)[]): boolean =>
    ids.length === 1 && same(payer, context.world.creature(ids[0] ?? ""));
  const obvious = postedOf(roll).some(({ roller, against }) => isOnlyOne([roller]) || isOnlyOne(against));
  return !obvious || !isGms(context.table, payer);
}
