/**
 * PF2e Workbench can add Dying or death when hit points reach 0, and Wounded and Unconscious when Dying is deleted. The module
 * sets those conditions itself, and a hit that was negated leaves no wound at all. So Workbench's answer to the module's
 * own changes is dropped. Its answer to everything else stands.
 */
import { MODULE_ID } from "../../../util/module-id";
import { wrap, type Wrapped } from "../../common/wrap";
import { reportsNothingTaken } from "../damage";
import { slugOf } from "../data";

const FALLING = ["dying", "wounded", "unconscious"];

/** The actors that the module has changed in this very task. Workbench answers a hook before the task ends. */
const justChanged = new Set<string | null>();

function noteChange({ uuid }: Actor.Implementation): void {
  justChanged.add(uuid);
  setTimeout(() => justChanged.delete(uuid));
}

async function increaseCondition(
  this: Actor.Implementation,
  wrapped: Wrapped,
  slug: string,
  options?: object,
): Promise<unknown> {
  if (!FALLING.includes(slug) || (options && MODULE_ID in options)) return wrapped(slug, options);
  // Workbench is calling from inside a hook. The module's listener to the same hook has its turn meanwhile.
  await Promise.resolve();
  return justChanged.has(this.uuid) ? null : wrapped(slug, options);
}

/** Workbench follows a Dying that it expects to kill with this, whether or not that was set. It passes no options. */
function toggleDefeated(this: Combatant.Implementation, wrapped: Wrapped, options?: object): unknown {
  return !options && this.actor && justChanged.has(this.actor.uuid) ? Promise.resolve() : wrapped(options);
}

export function muteDyingOptions(): void {
  wrap("CONFIG.Actor.documentClass.prototype.increaseCondition", increaseCondition, "MIXED");
  wrap("CONFIG.Combatant.documentClass.prototype.toggleDefeated", toggleDefeated, "MIXED");
  Hooks.on("deleteItem", (item, options) => {
    if (MODULE_ID in options && item.actor && slugOf(item) === "dying") noteChange(item.actor);
  });
  // Workbench raises Dying for any report of damage, even of a hit that was negated.
  Hooks.on("createChatMessage", (message) => {
    if (message.speakerActor && reportsNothingTaken(message)) noteChange(message.speakerActor);
  });
  Hooks.on("preUpdateActor", (actor, _changes, options) => {
    if (MODULE_ID in options) noteChange(actor);
  });
}
