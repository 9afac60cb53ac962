import type { Snapshot } from "../../foundry/read/snapshot";
import { grantOf } from "../../rules/combat/lasting-effects";
import { heroOf } from "../../rules/hero/hero";
import { handOf } from "../../rules/pouch/pouch";
import { size } from "../../rules/model/shards";
import { knowsOf } from "../../rules/secrets";
import { alliesOf, areAllies, controls, holderOf, isGms, same } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { offersFor } from "../../rules/use/offer";
import type { Creature, Posted } from "../../rules/model/world";
import { hasBearing, isWithinReach, spoilsDraw } from "../cards/offers";
import { creatures, distinct, mine, party, selected } from "../cards/people";
import { isDamageComing, isUnwelcome, threatens, type TrayRoll } from "./tray-rolls";

/** What one creature could do about a roll, for itself or for one ally. */
export interface Choice {
  roll: TrayRoll;
  payer: Creature;
  beneficiary: Creature;
  offers: Offer[];
}

const postedOf = ({ d20, damage }: TrayRoll): Posted[] => [d20 ?? [], damage ?? []].flat();

const shardsOf = ({ table }: Snapshot, creature: Creature): number => size(handOf(table, holderOf(table, creature).id));

function hasMeans(context: Snapshot, creature: Creature): boolean {
  if (context.settings.shards && (shardsOf(context, creature) || grantOf(context, creature))) return true;
  const { available, mythic } = heroOf(context, creature);
  return context.settings.heroPoints && (mythic?.left ?? available) > 0;
}

/** The creatures in the roller's encounter whom damage with no known target has landed on. */
function victimsOf(context: Snapshot, { damage }: TrayRoll): Creature[] {
  const roller = damage && !damage.against.length ? context.world.creature(damage.roller ?? "") : undefined;
  const fighters = roller?.fight?.encounter.fighters.flatMap(
    ({ creature }) => context.world.creature(creature ?? "") ?? [],
  );
  return fighters?.filter(({ hits }) => hits.at(-1)?.message === damage?.message) ?? [];
}

/** Who might pay: a player's characters; or for the GM, whoever the roll concerns, is selected or is at the table. */
export function payersOf(context: Snapshot, roll: TrayRoll): Creature[] {
  const involved = creatures(
    context,
    postedOf(roll).flatMap(({ roller, against }) => [roller, ...against]),
  );
  const candidates = context.user.gm
    ? [...involved, ...victimsOf(context, roll), ...creatures(context, selected()), ...party(context)]
    : [...involved.filter((creature) => controls(context, creature)), ...mine(context)];
  return distinct(candidates).filter((creature) => hasMeans(context, creature));
}

/** A tray has no room for the effects that its payer has nothing to buy with. The hand explains those. */
const isWorthACard = (offer: Offer): boolean =>
  hasBearing(offer) && !spoilsDraw(offer) && !/^(invalid|cannot-pay|no-session)/.test(offer.refusal ?? "");

function choiceOf(context: Snapshot, roll: TrayRoll, payer: Creature, beneficiary: Creature): Choice {
  const { d20, damage } = roll;
  const ally = same(payer, beneficiary) ? undefined : beneficiary.who.id;
  // A message's d20s and its damage rolls are numbered apart, so each is asked only about its own effects.
  const offersOn = ({ message, index }: Posted, isDamage: boolean): Offer[] =>
    offersFor(context, payer, { message, roll: index, ally }).filter(
      ({ effect }) => (effect.on === "damage") === isDamage,
    );
  const offers = [
    ...(d20 ? offersOn(d20, false) : []),
    ...(damage && threatens(context, damage, beneficiary) ? offersOn(damage, true) : []),
  ];
  const shown = offers.filter((offer) => same(beneficiary, offer.beneficiary) && isWorthACard(offer));
  return { roll, payer, beneficiary, offers: shown };
}

/** The allies whom a roll may concern. */
function alliesOn(context: Snapshot, roll: TrayRoll, payer: Creature): Creature[] {
  const concerned = postedOf(roll).flatMap(({ roller, against }) => [
    ...creatures(context, [roller, ...against]),
    ...(against.length ? [] : alliesOf(context, payer)),
  ]);
  return distinct(concerned).filter((ally) => knowsOf(context, ally.who) && areAllies(context.table, payer, ally));
}

/** A payer's choices that are within reach, their own first. Each is worked out only when it is asked for. */
export function* choicesOf(context: Snapshot, roll: TrayRoll, payer: Creature): Generator<Choice, undefined> {
  const own = choiceOf(context, roll, payer, payer);
  if (own.offers.some(isWithinReach)) yield own;
  if (!context.settings.shards || !shardsOf(context, payer)) return;
  for (const ally of alliesOn(context, roll, payer)) {
    const help = choiceOf(context, roll, payer, ally);
    if (help.offers.some(isWithinReach)) yield help;
  }
}

/** The first choice within reach on any of these rolls. */
export function firstChoice(context: Snapshot, rolls: TrayRoll[]): Choice | undefined {
  for (const roll of rolls) {
    for (const payer of payersOf(context, roll)) {
      const { value } = choicesOf(context, roll, payer).next();
      if (value) return value;
    }
  }
  return undefined;
}

/**
 * The choices that the viewer has cause to make, with only the offers that answer it. Helping an ally is never
 * pressed on anybody, nor is a GM pressed to spend what is a player's.
 */
export function* pressingChoices(context: Snapshot, rolls: TrayRoll[]): Generator<Choice, undefined> {
  for (const roll of rolls) {
    for (const payer of payersOf(context, roll)) {
      if (context.user.gm && !isGms(context.table, payer)) continue;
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
  if (!context.user.gm) return distinct([payer, ...mine(context)]).length > 1;
  const isOnlyOne = (ids: (string | undefined)[]): boolean =>
    ids.length === 1 && same(payer, context.world.creature(ids[0] ?? ""));
  const obvious = postedOf(roll).some(({ roller, against }) => isOnlyOne([roller]) || isOnlyOne(against));
  return !obvious || !isGms(context.table, payer);
}
