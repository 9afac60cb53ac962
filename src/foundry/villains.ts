/** The GM's mark on the creatures that matter. It decides only which cards open by themselves, so it is no ledger entry. */
import { flagPath, rawFlag, updateDocument } from "./documents";

/** Whether this user can mark an actor: a GM can, if no player owns it. */
export const canBeVillain = (actor: Actor.Implementation): boolean => game.user.isGM && !actor.hasPlayerOwner;

/** To a player nobody is a villain. */
export const isVillain = (actor: Actor.Implementation): boolean =>
  rawFlag(actor, "villain") === true && canBeVillain(actor);

/** Marks an actor, or takes the mark off. An unlinked token has its base actor's mark until it is given its own. */
export const markVillain = (actor: Actor.Implementation, villain: boolean): Promise<unknown> =>
  updateDocument(actor, { [flagPath("villain")]: villain });
