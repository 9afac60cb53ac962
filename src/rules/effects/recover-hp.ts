import { entryKey, rescueKey, standing } from "../model/history";
import { NO_HP } from "../model/writes";
import type { Vitals } from "../model/world";
import type { Effect } from "../model/effect";

/** The Constitution score, or what it would be for the modifier, up to the maximum of hit points. */
const hpRegained = ({ hp, max, conScore, conMod }: Vitals): number =>
  Math.min(max - (hp?.value ?? 0), Math.max(0, conScore ?? 10 + 2 * conMod));

/** Regains hit points, as a move action. */
export const recoverHp: Effect = {
  currency: "spend",
  action: "move",
  on: "self",
  needsAwake: true,
  check({ payer: { vitals } }) {
    if (!vitals.hp) return "no-hp";
    return hpRegained(vitals) > 0 ? undefined : "full-hp";
  },
  plan({ payer: { who, vitals } }, { entry, history }) {
    const amount = hpRegained(vitals);
    // Only a rescue left them alive to do this, so undoing the rescue undoes this too.
    entry.touches.push(...standing(history, rescueKey(who.id), "use").map(({ id }) => entryKey(id)));
    entry.writes.push({
      type: "hp",
      doc: who.id,
      by: { ...NO_HP, value: amount, buffer: Math.min(vitals.nonlethal ?? 0, amount) },
    });
    return { amount };
  },
  preview: ({ payer, refusal }) =>
    refusal ? undefined : { key: "card.heals", values: { hp: hpRegained(payer.vitals) } },
  told: () => ({ key: "did.recoverHp" }),
};
