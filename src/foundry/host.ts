import { firing } from "../rules/armed";
import { heroOf } from "../rules/hero";
import type { Claim, Host, Pending } from "../systems/adapter";
import { MODULE_ID } from "../systems/shared";
import { request } from "./channel";
import { actorAt } from "./documents";
import { lastHit } from "./hits";
import { presenter } from "./presenter";
import { vacancy } from "./server";
import { saved } from "./store";
import { now } from "./world";

/** How long a claim keeps an armed effect from this client's other rolls, should its own roll never be posted. */
const CLAIM_MS = 60_000;

const claimed = new Map<string, number>();

/** With no GM to charge it, an armed effect stays armed and unused. */
function claim(pending: Pending): Claim | undefined {
  const free = saved().table.armed.filter(({ id }) => Date.now() - (claimed.get(id) ?? 0) > CLAIM_MS);
  if (!free.length || vacancy()) return undefined;
  const roller = actorAt(pending.roller)?.uuid;
  const against = pending.against.flatMap((uuid) => actorAt(uuid)?.uuid ?? []).filter((id) => id !== roller);
  const { armed, twice, bonus } = firing(now(), free, { ...pending, roller, against });
  const ids = armed.map(({ id }) => id);
  if (!ids.length) return undefined;
  for (const id of ids) claimed.set(id, Date.now());
  const label = game.i18n.localize(`${MODULE_ID}.bonus.hero`);
  return { ids, twice, bonus, label, release: () => ids.forEach((id) => claimed.delete(id)) };
}

function rested({ uuid }: Actor.Implementation): void {
  const context = now();
  const creature = context.world.creature(uuid);
  if (creature && heroOf(context, creature).mythic) void request({ type: "rest", actor: uuid });
}

/** What the module lends to the game system's adapter. */
export const host: Host = { claim, lastHit, rested, panel: (actor, slot) => presenter().panel(actor, slot) };
