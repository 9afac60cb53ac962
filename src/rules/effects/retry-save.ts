import { turnsOf } from "../combat/turns";
import type { Context } from "../model/context";
import type { Effect } from "../model/effect";
import { standing } from "../model/history";
import type { Creature } from "../model/world";

/** The choice with this id. Where there is just one, it need not be named. */
function choose<T extends { id: string }>(choices: T[], id?: string): T | undefined {
  return id === undefined && choices.length === 1 ? choices[0] : choices.find((choice) => choice.id === id);
}

/** The key of the turn in which a creature retries a save. Outside an encounter there are no turns to count. */
const turnKeys = ({ table }: Context, { home, fight }: Creature): string[] =>
  fight ? [`retry:${home.id}:${fight.encounter.id}:${turnsOf(table, fight).turns}`] : [];

/** A new saving throw against one condition, once, as the turn begins. A later entry gives the verdict. */
export const retrySave: Effect = {
  currency: "spend",
  action: "move",
  on: "self",
  check({ payer, use }, context) {
    if (use.dc !== undefined && !context.user.gm) return "not-allowed";
    if (!payer.conditions.length) return "no-condition";
    if (turnKeys(context, payer).some((key) => standing(context.history, key).length)) return "already-tried";
    return choose(payer.conditions, use.condition) && choose(payer.saves, use.save) ? undefined : "invalid:choice";
  },
  plan({ payer, use }, draft) {
    const { entry } = draft;
    const condition = choose(payer.conditions, use.condition);
    const save = choose(payer.saves, use.save);
    if (!condition || !save) return {};
    const dc = use.dc ?? condition.dc;
    entry.touches.push(...turnKeys(draft, payer));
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
