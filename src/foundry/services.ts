import { firing } from "../rules/use/armed";
import { heroOf } from "../rules/hero/hero";
import type { ArmedEffects, Services, Pending } from "../systems/adapter";
import { MODULE_ID } from "../util/module-id";
import { request } from "./transport/channel";
import { actorAt } from "./documents";
import { deathSavePatch, lastHit } from "./annotate/hits";
import { vacancy } from "./election/serving-tab";
import { saved } from "./storage/store";
import { snapshot } from "./read/snapshot";
import { uuidOf } from "../util/uuid";

/** How long an armed effect that one roll has taken is kept from this client's other rolls, should that roll never be posted. */
const TAKEN_MS = 60_000;

const taken = new Map<string, number>();

/** With no GM to charge it, an armed effect stays armed and unused. */
function takeArmed(pending: Pending): ArmedEffects | undefined {
  const free = saved().table.armed.filter(({ id }) => Date.now() - (taken.get(id) ?? 0) > TAKEN_MS);
  if (!free.length || vacancy()) return undefined;
  const roller = uuidOf(actorAt(pending.roller));
  const against = pending.against.flatMap((uuid) => actorAt(uuid)?.uuid ?? []).filter((id) => id !== roller);
  const context = snapshot();
  const { armed, twice, bonus } = firing(context, free, { ...pending, roller, against });
  const ids = armed.map(({ id }) => id);
  if (!ids.length) return undefined;
  for (const id of ids) taken.set(id, Date.now());
  const label = game.i18n.localize(`${MODULE_ID}.bonus.hero`);
  const bonusIds = armed.filter(({ effect }) => context.effects[effect].bonus).map(({ id }) => id);
  return { ids, bonusIds, twice, bonus, label, release: () => ids.forEach((id) => taken.delete(id)) };
}

function rested(actor: Actor.Implementation): void {
  const uuid = uuidOf(actor);
  const context = snapshot();
  const creature = context.world.creature(uuid);
  if (creature && heroOf(context, creature).mythic) void request({ type: "rest", actor: uuid });
}

/** What the module lends to the game system's adapter, but for drawing, which is the UI's. */
export const services: Omit<Services, "panel" | "redraw"> = {
  takeArmed,
  lastHit,
  deathSave: deathSavePatch,
  rested,
};
