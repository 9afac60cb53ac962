/** What the queue does about damage: it writes lists, and gives the commands that a landed hit or a deleted roll calls for. */
import type { Command } from "../../rules/decide";
import { bodiesOf, play } from "../../rules/damage/play";
import { missedHit } from "../../rules/damage/reductions";
import { applyHits } from "../../rules/damage/writing";
import type { Entry } from "../../rules/model/entry";
import type { Write, WriteOf } from "../../rules/model/writes";
import { attempt } from "../../util/attempt";
import type { Patch } from "../../util/patch";
import { at, stringAt } from "../../util/unknown";
import { DELETED } from "../annotate/deletions";
import { actorAt, adapter, flagPath } from "../documents";
import { creatureOf } from "../read/creatures";
import { listPatch, step, storedList } from "../read/health";
import { reportsOf } from "../read/hit-reports";
import { snapshot, type Snapshot } from "../read/snapshot";
import { intact } from "../storage/problems";
import { saved } from "../storage/store";

/** The update that changes an actor's list, and leaves the hit points that it then comes to. */
export function hitsPatch(actor: Actor.Implementation, write: WriteOf<"hits">): Patch | "damaged" | "gone" {
  const stored = storedList(actor);
  if (stored === "damaged") return stored;
  const list = applyHits(stored, write);
  return list ? { ...adapter().hpPatch(actor, play(list, step).hp), ...listPatch(actor, list) } : "gone";
}

/** The writes that keep the system's own cards true. A change to one hit can move the cost of others. */
function systemWritesFor({ world }: Snapshot, write: WriteOf<"hits">): Write[] {
  const actor = actorAt(write.doc);
  const list = actor && creatureOf(actor, world).health.list;
  if (!list) return [];
  const before = new Set(reportsOf(list).map((report) => JSON.stringify(report)));
  const changed = reportsOf(applyHits(list, write) ?? list).filter((report) => !before.has(JSON.stringify(report)));
  return changed.flatMap((report) =>
    (attempt(() => adapter().hitChanged?.(report)) ?? []).map((own) =>
      own.type === "patch" ? { ...own, hit: report.id } : own,
    ),
  );
}

/** What the game system adds to an entry that changes hits. */
export const writesAfterHits = (context: Snapshot, { writes }: Entry): Write[] =>
  writes.flatMap((write) => (write.type === "hits" ? systemWritesFor(context, write) : []));

/** The commands that reduce the hits, on one victim or on all, whose clients had not heard of a reduction in time. */
export function reductionCommands(victim?: string): Command[] {
  const waiting = saved().table.pendingReductions.filter((one) => !victim || actorAt(one.victim)?.uuid === victim);
  const context = waiting.length ? snapshot() : undefined;
  return waiting.flatMap((pending) =>
    context && missedHit(context, pending) ? { type: "landed", id: pending.id } : [],
  );
}

/** The commands that undo a rescue from a fall which the system's own undo has taken back. */
export function needlessRescues(actor: Actor.Implementation): Command[] {
  const list = stringAt(actor, flagPath("hits.list"))?.includes("reverted") ? intact(storedList(actor)) : undefined;
  const bodies = list ? bodiesOf(list, step) : [];
  const needless = list?.items.filter(({ type }, place) => type === "rescue" && bodies[place]?.life === "up") ?? [];
  return needless.map(({ id }) => ({ type: "undo", id }));
}

/** How long another module may take to post a deleted damage card again as part of a new one. */
const REPOST_MS = 3000;

/** Gives the commands that return the price of the reductions on an open roll which is deleted by itself. */
export function onDamageDeleted(listener: (command: Command) => void): void {
  Hooks.on("deleteChatMessage", (_message, options) => {
    const ids = at(options, DELETED);
    if (!Array.isArray(ids) || at(options, "deleteAll")) return;
    const give = (): void => ids.forEach((id) => listener({ type: "rollDeleted", id: String(id) }));
    setTimeout(give, adapter().repostsDamage?.() ? REPOST_MS : 0);
  });
}
