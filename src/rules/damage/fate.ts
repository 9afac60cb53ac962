/** What the ledger makes of one roll for one victim: the reductions that were paid for it, and its being struck out. */
import type { Context } from "../model/context";
import type { Hit, Reduction } from "../model/hit-points";
import type { PendingReduction } from "../model/table";
import type { Creature, DamageRoll } from "../model/world";
import { strikeOn } from "./follow-ups";
import { isSameRoll } from "./hits";
import { blowOf, type Fate } from "./play";

/** How much of a roll a reduction was paid for: all or none, or a part where its card has been merged with another. */
export function portionOf(reduction: PendingReduction, roll: DamageRoll): number {
  const { parts = [] } = roll;
  if (!reduction.parts?.length || !parts.length) return Number(isSameRoll(roll, reduction));
  const sum = (some: typeof parts): number => some.reduce((total, part) => total + part.total, 0);
  return sum(parts.filter(({ id }) => reduction.parts?.includes(id))) / (sum(parts) || 1);
}

/** The reductions that have been paid for a roll, by anyone or for one victim, who may have changed form since. */
export const reductionsOn = ({ table, world }: Context, roll: DamageRoll, victim?: Creature): PendingReduction[] =>
  table.pendingReductions.filter(
    (paid) => portionOf(paid, roll) > 0 && (!victim || world.creature(paid.victim)?.who.id === victim.who.id),
  );

export const unlessEmpty = <T>(list?: T[]): T[] | undefined => (list?.length ? list : undefined);

/** What fate makes of a roll for a victim, leaving out the entries that are `unheeded`. */
export function fateOf(context: Context, roll: DamageRoll, victim: Creature, unheeded: string[] = []): Fate {
  const reductions = reductionsOn(context, roll, victim)
    .filter(({ id }) => !unheeded.includes(id))
    .map((paid): Reduction => {
      const portion = portionOf(paid, roll);
      return { id: paid.id, share: context.effects[paid.effect].damageShare ?? 1, ...(portion < 1 && { portion }) };
    });
  const struck = strikeOn(context, roll, victim.who.id)?.entry;
  return { reductions: unlessEmpty(reductions), struck: struck && unheeded.includes(struck) ? undefined : struck };
}

/** A hit with the fate of the roll that it is tied to. A reduction paid for the hit itself, or in a past session, stays. */
export function withFate(context: Context, victim: Creature, hit: Hit): Hit {
  const { roll: tie, unheeded } = blowOf(hit);
  const roll = tie && context.world.damage(tie.message, tie.index);
  if (tie && !roll) return hit;
  const own = hit.reductions?.filter(({ id }) => !context.table.pendingReductions.some((one) => one.id === id));
  const fate = roll && fateOf(context, roll, victim, unheeded);
  return { ...hit, reductions: unlessEmpty(own) ?? fate?.reductions, struck: fate?.struck };
}

/** The entries behind a fate. */
export const idsOf = ({ reductions = [], struck }: Fate): string[] => [
  ...reductions.map(({ id }) => id),
  ...(struck ? [struck] : []),
];
