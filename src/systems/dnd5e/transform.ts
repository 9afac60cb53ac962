/** Wild Shape and Polymorph copy a linked actor, flags and all, and point its tokens at the copy until it reverts. */
import { at, isSetAt, stringAt, stringsAt } from "../../util/unknown";
import type { Incoming } from "../adapter";
import { HP } from "../common/pools";

/**
 * An unlinked token is transformed in place. A player who reverts may not delete the copy, which then loses
 * `isPolymorphed` but is still no character of its own.
 */
export function originalOf(actor: Actor.Implementation): Actor.Implementation | undefined {
  const originalActor = stringAt(actor, "flags.dnd5e.originalActor");
  return originalActor && originalActor !== actor.id ? game.actors.get(originalActor) : undefined;
}

const keeps = (form: Actor.Implementation, what: "hp" | "class"): boolean =>
  stringsAt(form, "flags.dnd5e.transformOptions.keep").includes(what);

/** The actor whose level a creature has. That of a form which has not kept its class is the beast's. */
export function untransformed(actor: Actor.Implementation): Actor.Implementation {
  const isBeast = isSetAt(actor, "flags.dnd5e.isPolymorphed") && !keeps(actor, "class");
  return (isBeast && game.actors.get(stringAt(actor, "flags.dnd5e.originalActor") ?? "")) || actor;
}

/** Whether a form has the character's own hit points, as in the 2024 rules. */
export const keepsHp = (form: Actor.Implementation): boolean => keeps(form, "hp");

/** Whether its hit points are those of a form, so that losing them all ends only the form. */
export const hasBorrowedHp = (actor: Actor.Implementation): boolean =>
  isSetAt(actor, "flags.dnd5e.isPolymorphed") && !keepsHp(actor);

/** The form that is reverting on this client, until it has handed back its hit points. */
let reverting: Actor.Implementation | undefined;

export function noteRevert(form: Actor.Implementation): void {
  reverting = keepsHp(form) ? form : undefined;
}

/** Recognises an update of hit points that only takes on a form, or hands back what the form had left. */
export function changeOfForm(actor: Actor.Implementation, changes: object = {}): Incoming | undefined {
  if (at(changes, "flags.dnd5e.previousActorIds")) return { ignore: true };
  const form = reverting;
  if (!form || originalOf(form) !== actor) return undefined;
  reverting = undefined;
  return at(form, `${HP}.value`) === at(changes, `${HP}.value`) ? { revertsFrom: form } : undefined;
}
