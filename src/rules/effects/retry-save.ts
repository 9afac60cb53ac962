import type { Effect } from "../model/effect";

/** The choice with this id. Where there is just one, it need not be named. */
function choose<T extends { id: string }>(choices: T[], id?: string): T | undefined {
  return id === undefined && choices.length === 1 ? choices[0] : choices.find((choice) => choice.id === id);
}

/** A new saving throw against one condition, as the turn begins. A later entry gives the verdict. */
export const retrySave: Effect = {
  currency: "spend",
  action: "move",
  on: "self",
  check({ payer, use }, { user }) {
    if (use.dc !== undefined && !user.gm) return "not-allowed";
    if (!payer.conditions.length) return "no-condition";
    return choose(payer.conditions, use.condition) && choose(payer.saves, use.save) ? undefined : "invalid:choice";
  },
  plan({ payer, use }, { entry }) {
    const condition = choose(payer.conditions, use.condition);
    const save = choose(payer.saves, use.save);
    if (!condition || !save) return {};
    const dc = use.dc ?? condition.dc;
    entry.writes.push({ type: "save", doc: payer.who.id, save: save.id, dc });
    return { retry: { condition: condition.id, label: condition.label, dc } };
  },
  asTurnBegins: true,
  variants: ({ payer }) => payer.conditions.map(({ id }) => ({ condition: id, save: payer.saves[0]?.id })),
  preview({ payer, use }) {
    const condition = choose(payer.conditions, use.condition);
    return condition && { key: "card.condition", values: { condition: condition.label } };
  },
  told: ({ retry }) => ({ key: "did.retrySave", values: { condition: retry?.label } }),
};
