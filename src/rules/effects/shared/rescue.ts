import { isFalling } from "../../damage/falls";
import { diceBehind } from "../../damage/reductions";
import { addItem, forecast } from "../../damage/writing";
import { sessionOfPlay } from "../../combat/openness";
import type { Context, Verdict } from "../../model/context";
import type { Effect } from "../../model/effect";
import type { Offer } from "../../model/offer";
import { rollKey } from "../../model/history";
import { type Forecast, type HpItemOf, NO_HP } from "../../model/hit-points";
import type { RollRef } from "../../model/places";
import type { Creature, Vitals } from "../../model/world";

/** Whether a creature is dead, or dying in a system that cannot tell the two apart (H14). */
export const mayBeDead = ({ life, deathUnknown }: Vitals): boolean =>
  life === "dead" || (life === "dying" && !!deathUnknown);

/** Waking cures as much nonlethal damage as it heals, or as much more as it takes to stay awake. */
function nonlethalCured({ hp, nonlethal = 0 }: Vitals, hpAfter: number): number {
  if (hpAfter <= 0) return 0;
  return Math.min(nonlethal, Math.max(hpAfter - (hp?.value ?? 0), nonlethal - hpAfter));
}

/** The d20s behind the hits and death saves that no earlier rescue has closed. */
function rollsBehind(context: Context, fallen: Creature): RollRef[] {
  const { items } = fallen.health.list;
  const since = items.slice(items.findLastIndex(({ type }) => type === "rescue") + 1);
  const hits = fallen.hits.filter(({ current, rescue }) => current && !rescue);
  return [
    ...since.flatMap(({ type, id }) => (type === "deathSave" ? { message: id, index: 0 } : [])),
    ...hits.flatMap((hit) => diceBehind(context, fallen, { hit })),
  ];
}

/** What the effects that end a fall have in common, given the hit points that one leaves and whether it wakes (S32). */
export function rescueTo(
  hpLeft: (fallen: Creature) => number,
  awake: boolean,
): Required<Pick<Effect, "rescues" | "check" | "leaves" | "plan">> {
  function itemFor(fallen: Creature, id: string): HpItemOf<"rescue"> {
    const [hp, value] = [fallen.vitals.hp ?? NO_HP, hpLeft(fallen)];
    return {
      type: "rescue",
      id,
      awake,
      hp: { ...hp, value, buffer: hp.buffer + nonlethalCured(fallen.vitals, value) },
    };
  }
  const leaves = ({ beneficiary }: Offer): Forecast =>
    forecast(beneficiary.health, [...beneficiary.health.list.items, itemFor(beneficiary, "")]);
  return {
    rescues: true,
    leaves,
    check(offer, context): Verdict {
      if (!offer.beneficiary.vitals.hp) return "no-hp";
      if (!isFalling(context, offer.beneficiary)) return "not-dying";
      return leaves(offer).life === "dead" ? "not-hp-damage" : undefined;
    },
    plan({ beneficiary }, draft) {
      // This closes those rolls, and has the rescue go along if a change to one of them is undone.
      draft.entry.touches.push(...new Set(rollsBehind(draft, beneficiary).map(rollKey)));
      addItem(draft, beneficiary, { ...itemFor(beneficiary, draft.entry.id), session: sessionOfPlay(draft.table) });
      return { amount: hpLeft(beneficiary) };
    },
  };
}
