/** What the queue does about damage: it changes hits, and notes in the ledger what becomes of pending reductions. */
import type { Command } from "../../rules/decide";
import { bodyAfter } from "../../rules/damage/change-hits";
import { isOrphaned, unrecordedHit } from "../../rules/damage/reductions";
import { costOf, isSameHp, minus, takenOf, withGapsFilled, withHitChanged } from "../../rules/damage/replay";
import type { Entry } from "../../rules/model/entry";
import type { Write, WriteOf } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import type { Patch } from "../../util/patch";
import { actorAt, adapter } from "../documents";
import { snapshot, type Snapshot } from "../read/snapshot";
import { hitsPatch, storedBody } from "../annotate/hits";
import { saved } from "../storage/store";

/** The update that changes one hit, and leaves hit points as the later hits then would. */
export function hitPatch(actor: Actor.Implementation, write: WriteOf<"hit">): Patch | "damaged" {
  const body = storedBody(actor);
  if (!body) return "damaged";
  const { hp, hits } = withHitChanged(body, write);
  return { ...adapter().hpPatch(actor, hp), ...hitsPatch(hits) };
}

/** The writes that keep the system's own record of a victim's hits true. A change to one can move the cost of others. */
function systemWritesFor({ world }: Snapshot, entry: Entry, id: string): Write[] {
  const [victim, actor] = [world.creature(id), actorAt(id)];
  if (!victim || !actor) return [];
  const { floor } = victim.vitals;
  const before = withGapsFilled(bodyAfter(victim));
  return bodyAfter(victim, entry.writes).hits.flatMap((hit, i) => {
    const old = before[i] ?? hit;
    const refund = minus(costOf(old, floor), costOf(hit, floor));
    if (isSameHp(costOf(old, floor), costOf(hit, floor)) && takenOf(old) === takenOf(hit)) return [];
    const writes = attempt(() => adapter().refunded?.(actor, hit, refund)) ?? [];
    // A patch is worked out anew for an undo. Any other write is simply inverted then.
    return writes.flatMap((write): Write[] => {
      if (write.type === "patch") return [{ ...write, hit: hit.id }];
      return entry.type === "undo" ? [] : [write];
    });
  });
}

/** What the game system adds to an entry that changes hits. */
export function writesAfterHits(context: Snapshot, entry: Entry): Write[] {
  const victims = new Set(entry.writes.flatMap(({ type, doc }) => (type === "hit" ? doc : [])));
  return [...victims].flatMap((id) => systemWritesFor(context, entry, id));
}

/** How long another module may take to post a deleted damage card again as part of a new one. */
const REPOST_MS = 3000;

/** Runs while a deleted card may still come back. */
let repostTimer: number | undefined;

/**
 * The commands that are due for the reductions of one victim, or of all: to record a hit that one was waiting for, or
 * to return its price because its roll is gone with nothing to show for it.
 */
export function reductionCommands(victim?: string): Command[] {
  const waiting = saved().table.pendingReductions.filter((one) => !victim || actorAt(one.victim)?.uuid === victim);
  if (!waiting.length) return [];
  const context = snapshot();
  return waiting.flatMap((pending): Command[] => {
    if (unrecordedHit(context, pending)) return [{ type: "landed", id: pending.id }];
    const isGone = repostTimer === undefined && !game.messages.has(pending.message) && isOrphaned(context, pending);
    return isGone ? [{ type: "rollDeleted", id: pending.id }] : [];
  });
}

/** Calls back when a reduction's roll may be gone for good. Clearing the chat, a message at a time, calls back once. */
export function onDamageDeleted(listener: () => void): void {
  Hooks.on("deleteChatMessage", () => {
    if (!saved().table.pendingReductions.length) return;
    clearTimeout(repostTimer);
    const wait = adapter().repostsDamage?.() ? REPOST_MS : 0;
    repostTimer = window.setTimeout(() => {
      repostTimer = undefined;
      listener();
    }, wait);
  });
}
