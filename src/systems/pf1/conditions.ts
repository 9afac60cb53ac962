import type { Marks } from "../../rules/model/hit-points";
import type { Condition } from "../../rules/model/world";
import { effectConditions } from "../common/statuses";
import { asSystemActor, systemApi } from "./data";

/** The conditions that tell how near death a creature is. All but `unconscious` exclude one another. */
export const LIFE = ["dead", "dying", "stable", "disabled", "unconscious"];

/** The condition that an effect stands for. Its other statuses come with it, as Unconscious does with Sleep. */
const conditionOf = (effect?: ActiveEffect.Implementation): string => [...(effect?.statuses ?? [])][0] ?? "";

/** What a new save can shake off. What merely follows from having no hit points is not among it. */
export function conditions(actor: Actor.Implementation, isDown: boolean): Condition[] {
  const fromFalling = isDown ? [...LIFE, "helpless", "prone"] : LIFE.filter((id) => id !== "unconscious");
  return effectConditions(actor).filter(({ id }) => {
    const condition = conditionOf(actor.effects.get(id));
    return !fromFalling.includes(condition) && systemApi().registry.conditions.has(condition);
  });
}

/** Asked to end Unconscious, the system would delete Sleep or Petrified. So effects are deleted here, and only added there. */
export async function setState(actor: Actor.Implementation, state: Marks): Promise<void> {
  const ended = actor.effects.filter(
    (effect) => LIFE.includes(conditionOf(effect)) && state[conditionOf(effect)] === 0,
  );
  await Promise.all(ended.map((effect) => effect.delete()));
  const begun = LIFE.filter((id) => state[id]);
  if (begun.length) await asSystemActor(actor).setConditions(Object.fromEntries(begun.map((id) => [id, true])));
}
