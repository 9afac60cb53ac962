import { guards, spared } from "../rules/damage";
import { FORMAT, type Hit } from "../rules/records";
import { type Hp, hpBy, NO_HP } from "../rules/steps";
import type { Incoming, Patch } from "../systems/adapter";
import { attempt } from "../systems/edits";
import { listAt, numberAt } from "../systems/unknown";
import { hitTimes, storedHits, vitalsOf } from "./creatures";
import { adapter, flagPath, writerOf } from "./documents";
import { intact } from "./problems";
import { isRolled, OPEN_ROLLS, recentMessages } from "./recent";
import { inUse } from "./settings";
import { stampFor } from "./stamps";
import { history } from "./archive";
import { now, type Now } from "./world";

/**
 * Where the system does not say what a loss came from: the latest open damage roll that would cause just that loss.
 * If hit points stopped at 0, the roll also tells how much more there was.
 */
function guessSource({ world }: Now, earlier: Hit[], loss: number, floored: boolean): Incoming {
  for (const message of recentMessages().slice(0, 30).filter(isRolled)) {
    const id = message.id ?? "";
    for (const [index, { total, kind }] of world.open(message).card.damage.entries()) {
      const taken = earlier.some((hit) => hit.message === id && hit.index === index && !hit.reverted);
      const amount = total === loss || (floored && total > loss) ? total : Math.floor(total / 2) === loss ? loss : 0;
      if (amount && !taken && world.damage(id, index)?.open) return { message: id, index, kind, amount };
    }
  }
  return {};
}

/** The update's share of a hit: the record of it, and hit points as a waiting ward would leave them (S33). */
function land(actor: Actor.Implementation, after: Hp, incoming: Incoming, earlier: Hit[]): [Hit, Patch] | undefined {
  const { hp, lethal, states } = vitalsOf(actor);
  const lost = hpBy((pool) => Math.max(0, (hp?.[pool] ?? 0) - after[pool]));
  const loss = lost.temp + lost.buffer + lost.value;
  if (!hp || !(loss || (incoming.amount ?? 0) > 0)) return undefined;
  const context = now();
  const known = incoming.amount ?? loss;
  const guess = incoming.message ? {} : guessSource(context, earlier, known, !incoming.amount && !after.value);
  const message = incoming.message ?? guess.message;
  const index = incoming.index ?? guess.index ?? 0;
  const kind = incoming.kind ?? guess.kind;
  const hit: Hit = {
    ...{ id: foundry.utils.randomID(), victim: actor.uuid, time: Date.now(), stamp: stampFor(actor) },
    ...{ amount: Math.max(loss, guess.amount ?? known), lost, hp: hp.value, state: states.now, lethal, kind },
    ...(message && { message, index }),
    ...(lost.value && after.buffer > 0 ? { direct: true } : {}),
  };
  const waiting = context.table.wards.filter(({ id }) => !earlier.some(({ ward }) => ward === id));
  const ward = waiting.find((candidate) => guards(context, candidate, hit));
  if (!ward) return [hit, {}];
  const kept = spared(hit, ward.effect);
  const patch = adapter().hpPatch(
    actor,
    hpBy((pool) => after[pool] + kept[pool]),
  );
  return [{ ...hit, ward: ward.id, message: ward.message, index: ward.index }, patch];
}

function recordHit(actor: Actor.Implementation, changes: object, options: object): void {
  const after = adapter().hpAfter(actor, changes);
  const earlier = after && storedHits(actor);
  if (!after || !Array.isArray(earlier)) return;
  const incoming = adapter().incoming?.(actor, options) ?? {};
  const [hit, patch] = (!incoming.reverts && !incoming.ignore && land(actor, after, incoming, earlier)) || [];
  if (!hit && !incoming.reverts) return;
  const list = [...earlier.map((old) => (old.id === incoming.reverts ? { ...old, reverted: true } : old)), hit ?? []];
  const record = JSON.parse(JSON.stringify({ format: FORMAT, list: list.flat().slice(-OPEN_ROLLS) })) as unknown;
  for (const [path, value] of Object.entries({ ...patch, [flagPath("hits")]: record })) {
    foundry.utils.setProperty(changes, path, value);
  }
}

/** The last hit on an actor, and what a ward spared of it. */
export function lastHit(actor: Actor.Implementation): { hit: Hit; spared: Hp } | undefined {
  const hit = intact(storedHits(actor))?.at(-1);
  const effect = history().get(hit?.ward ?? "")?.effect;
  return hit && { hit, spared: effect ? spared(hit, effect) : NO_HP };
}

/** Records each hit in the very update that deals it, on whichever client does, so it costs no write of its own. */
export function recordHits(): void {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (inUse() && !writerOf(options)) attempt(() => recordHit(actor, changes, options));
  });
  Hooks.on("updateActor", (_actor, changes) => {
    const time = numberAt(listAt(changes, flagPath("hits.list")).at(-1), "time");
    if (time && !hitTimes.includes(time) && hitTimes.push(time) > OPEN_ROLLS) hitTimes.shift();
  });
}
