import { sessionOfPlay } from "../combat/openness";
import { maxHpOf } from "../damage/falls";
import { addItem, forecast } from "../damage/writing";
import type { Effect, Phrase } from "../model/effect";
import type { HpItemOf } from "../model/hit-points";
import type { Creature, Vitals } from "../model/world";

/** The Constitution score, or what it would be for the modifier. */
const wholeAmount = ({ conScore, conMod }: Vitals): number => Math.max(0, conScore ?? 10 + 2 * conMod);

/** The list keeps the whole amount, in case more of it comes to fit. Where there is nonlethal damage, it cures as much. */
function gainFor({ vitals }: Creature, id: string): HpItemOf<"gain"> {
  const value = wholeAmount(vitals);
  return { type: "gain", id, value, buffer: vitals.nonlethal === undefined ? 0 : value };
}

/** What fits now: of hit points or of nonlethal damage, whichever is more. */
function regained(creature: Creature): number {
  const { hp, nonlethal = 0 } = creature.vitals;
  return Math.min(wholeAmount(creature.vitals), Math.max(maxHpOf(creature) - (hp?.value ?? 0), nonlethal));
}

/** With no maximum, healing stops at the most hit points that have been seen, and the table must say whether more fits. */
function previewOf(creature: Creature): Phrase {
  const hp = regained(creature);
  const rest = wholeAmount(creature.vitals) - hp;
  const isCutShort = creature.vitals.max === undefined && rest > 0;
  return isCutShort ? { key: "card.healsToSeen", values: { hp, rest } } : { key: "card.heals", values: { hp } };
}

/** Regains hit points, as a move action. */
export const recoverHp: Effect = {
  currency: "spend",
  action: "move",
  on: "self",
  needsAwake: true,
  check({ payer }) {
    if (!payer.vitals.hp) return "no-hp";
    return regained(payer) > 0 ? undefined : "full-hp";
  },
  plan({ payer }, draft) {
    addItem(draft, payer, { ...gainFor(payer, draft.entry.id), session: sessionOfPlay(draft.table) });
    return { amount: regained(payer) };
  },
  leaves: ({ payer }) => forecast(payer.health, [...payer.health.list.items, gainFor(payer, "")]),
  preview: ({ payer, refusal }) => (refusal ? undefined : previewOf(payer)),
  told: () => ({ key: "did.recoverHp" }),
};
