import { guards, isAbout, spared } from "../../rules/damage/reductions";
import type { Hit } from "../../rules/records";
import { areOpponents, isAmong } from "../../rules/sides";
import { type Hp, hpBy, NO_HP } from "../../rules/ledger/writes";
import type { DamageRoll } from "../../rules/world";
import type { Patch } from "../../util/patch";
import type { Incoming } from "../../systems/adapter";
import { attempt } from "../../util/attempt";
import { listAt, numberAt } from "../../util/unknown";
import { hitTimes, storedHits, vitalsOf } from "../read/creatures";
import { adapter, flagPath, writerOf } from "../documents";
import { formatOf } from "../storage/migrations";
import { intact } from "../storage/problems";
import { isRolled, OPEN_ROLLS, recentMessages } from "../read/recent";
import { inUse } from "../settings";
import { turnRefFor } from "./rolls";
import { history } from "../storage/archive";
import { snapshot, type Snapshot } from "../read/snapshot";

/** Whether a roll is plainly meant for a victim: in the open, an opponent's, and not aimed at others. */
function threatens(context: Snapshot, victim: string, { roller, against, audience }: DamageRoll): boolean {
  const [target, foe] = [victim, roller ?? ""].map((id) => context.world.creature(id));
  if (!target || audience || (foe && !areOpponents(context.table, target, foe))) return false;
  return !against.length || isAmong(context, target, against);
}

/**
 * Where the system does not say what a loss came from: the latest open damage roll that would cause just that loss,
 * those that a ward waits for and those meant for the victim first. If hit points stopped at 0, one of these two kinds
 * also tells how much more there was.
 */
function guessSource(context: Snapshot, victim: string, earlier: Hit[], loss: number, floored: boolean): Incoming {
  const { world, table } = context;
  let best = { rank: -1, source: {} };
  for (const message of recentMessages().slice(0, 30).filter(isRolled)) {
    const id = message.id ?? "";
    for (const [index, { total, kind }] of world.open(message).card.damage.entries()) {
      const roll = world.damage(id, index);
      if (!roll?.open || earlier.some((hit) => isAbout(roll, hit) && !hit.reverted)) continue;
      const warded = table.pendingReductions.some((ward) => ward.victim === victim && isAbout(roll, ward));
      const rank = warded ? 2 : Number(threatens(context, victim, roll));
      const overkill = floored && total > loss && rank > 0;
      const fits = overkill || total === loss || Math.floor(total / 2) === loss;
      if (fits && rank > best.rank)
        best = { rank, source: { message: id, index, kind, amount: overkill ? total : loss } };
    }
  }
  return best.source;
}

/** The update's share of a hit: the record of it, and hit points as a waiting ward would leave them (S33). */
function land(actor: Actor.Implementation, after: Hp, incoming: Incoming, earlier: Hit[]): [Hit, Patch] | undefined {
  const { hp, floor, lethal, states } = vitalsOf(actor);
  const lost = hpBy((pool) => Math.max(0, (hp?.[pool] ?? 0) - after[pool]));
  const loss = lost.temp + lost.buffer + lost.value;
  if (!hp || !(loss || (incoming.amount ?? 0) > 0)) return undefined;
  const context = snapshot();
  const known = incoming.amount ?? loss;
  const floored = floor && !incoming.amount && !after.value;
  const guess = incoming.message ? {} : guessSource(context, actor.uuid, earlier, known, floored);
  const message = incoming.message ?? guess.message;
  const index = incoming.index ?? guess.index ?? 0;
  const kind = incoming.kind ?? guess.kind;
  const hit: Hit = {
    ...{ id: foundry.utils.randomID(), victim: actor.uuid, time: Date.now(), stamp: turnRefFor(actor) },
    ...{ amount: Math.max(loss, guess.amount ?? known), lost, hp: hp.value, state: states.now, lethal, kind },
    ...(message && { message, index }),
    ...(lost.value && after.buffer > 0 ? { direct: true } : {}),
  };
  const waiting = context.table.pendingReductions.filter(({ id }) => !earlier.some(({ ward }) => ward === id));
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
  const record = JSON.parse(
    JSON.stringify({ format: formatOf("hits"), list: list.flat().slice(-OPEN_ROLLS) }),
  ) as unknown;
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
