import type { Condition } from "../../rules/model/world";
import { MODULE_ID } from "../../util/module-id";
import { at, numberAt } from "../../util/unknown";
import { carriedBy } from "../common/statuses";
import { asSystemActor, slugOf } from "./data";
import { systemFlagAt } from "./flags";

/** Marks a change of condition as the module's own. The system ignores it. */
const BY_MODULE = { [MODULE_ID]: true };

/** Conditions that stand by themselves. A granted one, as Dying grants Unconscious, goes with what granted it. */
const ownConditions = (actor: Actor.Implementation): Item.Implementation[] =>
  actor.items.filter((item) => at(item, "type") === "condition" && !systemFlagAt(item, "grantedBy"));

const ownOf = (actor: Actor.Implementation, slug: string): Item.Implementation[] =>
  ownConditions(actor).filter((item) => slugOf(item) === slug);

/** Whether a creature is unconscious for any reason but that it is dying. */
export function isOutCold(actor: Actor.Implementation): boolean {
  const system = asSystemActor(actor);
  return (
    ownOf(actor, "unconscious").length > 0 || (system.hasCondition("unconscious") && !system.hasCondition("dying"))
  );
}

/** What a new save can shake off. What merely follows from having no hit points is not among it. */
export function conditions(actor: Actor.Implementation, isDown: boolean): Condition[] {
  const fromFalling: unknown[] = ["dying", "wounded", ...(isDown ? ["unconscious", "prone"] : [])];
  return ownConditions(actor)
    .filter((item) => !fromFalling.includes(slugOf(item)))
    .map((item) => carriedBy(actor, item, item.name));
}

/** Gives a condition this value, or with 0 takes it away. Safe to repeat. */
export async function setCondition(actor: Actor.Implementation, slug: string, value: number): Promise<void> {
  const items = ownOf(actor, slug);
  const isThere = slug === "unconscious" ? isOutCold(actor) : asSystemActor(actor).hasCondition(slug);
  if (value && !isThere) await asSystemActor(actor).increaseCondition(slug, { value, ...BY_MODULE });
  for (const item of items) {
    const hasValue = numberAt(item, "system.value.value") !== undefined;
    if (!value) await item.delete({ ...BY_MODULE } as object);
    else if (hasValue) await item.update({ system: { value: { value } } });
  }
}
