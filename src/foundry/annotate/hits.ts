import { sessionOfPlay } from "../../rules/combat/openness";
import { landHit, sparedOf, withNewHit } from "../../rules/damage/landing";
import { type Body, isSameHp, withHitReverted } from "../../rules/damage/replay";
import type { Hp } from "../../rules/model/writes";
import type { Hit } from "../../rules/model/records";
import type { Incoming } from "../../systems/adapter";
import { attempt } from "../../util/attempt";
import type { Patch } from "../../util/patch";
import { adapter, flagPath, formerForms, writerOf } from "../documents";
import { vitalsOf } from "../read/creatures";
import { storedHits } from "../read/hits";
import { recentMessages } from "../read/recent";
import { snapshot } from "../read/snapshot";
import { inUse } from "../settings";
import { formatOf } from "../storage/migrations";
import { intact } from "../storage/problems";
import { turnRefFor } from "./rolls";
import { uuidOf } from "../../util/uuid";

/** A hit notes this many of the latest messages, so that it keeps its place in the order if one is deleted. */
const MESSAGES_NOTED = 3;

/** The patch that stores an actor's hits. */
export const hitsPatch = (list: Hit[]): Patch => ({
  // The round trip drops undefined fields, which Foundry would send as they are.
  [flagPath("hits")]: JSON.parse(JSON.stringify({ format: formatOf("hits"), list })) as unknown,
});

/** An actor's hit points and stored hits. Undefined where it has no hit points, or its record cannot be read. */
export function storedBody(actor: Actor.Implementation): Body | undefined {
  const { hp, max, floor } = vitalsOf(actor);
  const hits = intact(storedHits(actor));
  return hp && hits ? { hp, max, floor, hits } : undefined;
}

/** What a loss adds to its update: the record of the hit, and what a reduction that was paid for its roll spares. */
function lossPatch(actor: Actor.Implementation, body: Body, after: Hp, incoming: Incoming): Patch {
  const context = snapshot();
  const victim = context.world.creature(uuidOf(actor));
  const { amount, message, index, multiplier, kind, drains } = incoming;
  const landed =
    victim &&
    landHit(context, victim, {
      id: foundry.utils.randomID(),
      after,
      amount,
      message,
      index,
      multiplier,
      kind,
      drains,
      stamp: turnRefFor(actor),
      session: sessionOfPlay(context.table),
      follows: recentMessages()
        .slice(0, MESSAGES_NOTED)
        .map(({ id }) => id ?? ""),
    });
  if (!landed) return {};
  const spared = isSameHp(landed.hp, after) ? {} : adapter().hpPatch(actor, landed.hp);
  return { ...spared, ...hitsPatch(withNewHit(body.hits, landed.hit)) };
}

/** How many of a character's earlier forms an undo can still reach. */
const FORMS_KEPT = 10;

/** A character who reverts takes over the hits of their form, so that those can still be reduced, and its uuid. */
function revertPatch(actor: Actor.Implementation, form: Actor.Implementation): Patch {
  const hits = intact(storedHits(form));
  return {
    ...(hits && hitsPatch(hits.map((hit) => ({ ...hit, victim: uuidOf(actor) })))),
    [flagPath("formerForms")]: [...formerForms(actor), form.uuid].slice(-FORMS_KEPT),
  };
}

/** What the module adds to an update that somebody else makes. */
function patchFor(actor: Actor.Implementation, changes: object, options: object): Patch {
  const after = adapter().hpAfter(actor, changes);
  const body = after && storedBody(actor);
  if (!after || !body) return {};
  const incoming = adapter().incoming?.(actor, options, changes) ?? {};
  if (incoming.revertsFrom) return revertPatch(actor, incoming.revertsFrom);
  if (incoming.reverts) return hitsPatch(withHitReverted(body, incoming.reverts));
  return incoming.ignore ? {} : lossPatch(actor, body, after, incoming);
}

/** The last hit on an actor, and how much of it each pool was spared. */
export function lastHit(actor: Actor.Implementation): { hit: Hit; spared: Hp } | undefined {
  const body = storedBody(actor);
  const hit = body?.hits.at(-1);
  return body && hit && { hit, spared: sparedOf(hit, body.floor) };
}

/** Records each hit in the very update that deals it, on whichever client does, so it costs no write of its own. */
export function recordHits(): void {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (writerOf(options) || !inUse()) return;
    const patch = attempt(() => patchFor(actor, changes, options));
    for (const [path, value] of Object.entries(patch ?? {})) foundry.utils.setProperty(changes, path, value);
  });
}
