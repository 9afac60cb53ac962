/** Records each change of hit points in the very update that makes it, on whichever client does, so it costs no write. */
import { sessionOfPlay } from "../../rules/combat/openness";
import {
  type Place,
  trimmed,
  type Update,
  withDeathSave,
  withHitReverted,
  withUpdate,
} from "../../rules/damage/landing";
import { isSameHp, play } from "../../rules/damage/play";
import { differing, isEmpty, withStats } from "../../rules/damage/sheet";
import type { Hp, Marks } from "../../rules/model/hit-points";
import type { Creature, Sheet } from "../../rules/model/world";
import type { DeathSave, HitReport } from "../../systems/adapter";
import { attempt } from "../../util/attempt";
import type { Patch } from "../../util/patch";
import { at } from "../../util/unknown";
import { adapter, flagPath, formerForms, writerOf } from "../documents";
import { creatureOf } from "../read/creatures";
import { listPatch, sheetOf, storedList } from "../read/health";
import { reportsOf } from "../read/hit-reports";
import { recentMessages } from "../read/recent";
import { snapshot } from "../read/snapshot";
import { inUse } from "../settings";
import { intact } from "../storage/problems";
import { setMarks } from "../turns/marks";
import { turnRefFor } from "./rolls";

/** A hit notes this many of the latest messages, so that it keeps its place in the order if one is deleted. */
const MESSAGES_NOTED = 3;

/** How many of a character's earlier forms an undo can still reach. */
const FORMS_KEPT = 10;

/** The marks that this client is to change on each actor, once the update that it is making has landed. */
const dueMarks = new Map<string | null, Marks>();

const placeOf = (actor: Actor.Implementation, session: number): Place => ({
  id: foundry.utils.randomID(),
  session,
  stamp: turnRefFor(actor),
  follows: recentMessages()
    .slice(0, MESSAGES_NOTED)
    .map(({ id }) => id ?? ""),
});

/** What has just been typed on a token's bar, such as -22, and the changes that core makes of it. */
let onBar: { value: number; updates: object } | undefined;

/** An actor's sheet as an update will leave it. This prepares a copy of the actor, which is slow. */
const sheetAfter = (actor: Actor.Implementation, changes: object): Sheet =>
  sheetOf(actor.clone(changes as Actor.CreateData));

/** The whole of a loss that was typed past a floor of 0, where that can be told, and the hit points that it leaves. */
function pastFloor(actor: Actor.Implementation, changes: object, after: Hp): Partial<Update> {
  const { hp, floor } = sheetOf(actor);
  if (!hp || !floor || after.value > 0) return {};
  // A sheet can send a number below 0, which the system's schema raises only after this hook.
  if (after.value < 0 && sheetAfter(actor, changes).hp?.value === 0)
    return { after: { ...after, value: 0 }, amount: hp.value - after.value };
  const isFromBar = Object.entries(onBar?.updates ?? {}).every(([path, value]) => at(changes, path) === value);
  return onBar && isFromBar && hp.value > 0 ? { amount: -onBar.value } : {};
}

/** A system can work out the maximum from anything else on the sheet, such as a level. */
const changesOnlyHp = (actor: Actor.Implementation, changes: object): boolean =>
  Object.entries<unknown>(foundry.utils.flattenObject(changes) as Patch).every(
    ([path, value]) =>
      value === at(actor, path) || adapter().hpAfter(actor, foundry.utils.expandObject({ [path]: value })),
  );

/** A creature with the maximum that an update gives it, so that what it gains with a level is not held to the old one. */
function withNewMax(victim: Creature, actor: Actor.Implementation, changes: object, after: Hp): Creature {
  const { health, vitals } = victim;
  if (after.value <= (vitals.hp?.value ?? 0) || changesOnlyHp(actor, changes)) return victim;
  const list = withStats(health.list, health.step, after, sheetAfter(actor, changes));
  return { ...victim, health: { ...health, list } };
}

/** A character who reverts takes over the list of their form, so that its hits can still be reduced, and its uuid. */
function revertPatch(actor: Actor.Implementation, form: Actor.Implementation): Patch {
  const list = intact(storedList(form));
  return {
    ...(list && listPatch(actor, list)),
    [flagPath("formerForms")]: [...formerForms(actor), form.uuid].slice(-FORMS_KEPT),
  };
}

/** What the module adds to somebody else's update: the list, and the hit points that it comes to if fate has had a say. */
function patchFor(actor: Actor.Implementation, changes: object, options: object): Patch {
  const after = adapter().hpAfter(actor, changes);
  if (!after || storedList(actor) === "damaged") return {};
  const incoming = adapter().incoming?.(actor, options, changes) ?? {};
  if (incoming.revertsFrom) return revertPatch(actor, incoming.revertsFrom);
  // An update that brings a list of its own is a death save, or a copy of a whole actor.
  if (at(changes, flagPath("hits"))) return {};
  const context = snapshot();
  const victim = creatureOf(actor, context.world);
  const { health } = victim;
  const session = sessionOfPlay(context.table);
  const { reverts, message, index = 0 } = incoming;
  const roll = message ? { message, index } : undefined;
  const update = { after, roll, ...pastFloor(actor, changes, after), ...incoming };
  const list =
    reverts && victim.hits.some(({ id }) => id === reverts)
      ? withHitReverted(health, reverts)
      : withUpdate(context, withNewMax(victim, actor, changes, after), update, placeOf(actor, session));
  if (list === health.list) return {};
  dueMarks.set(actor.uuid, differing(list.seen, health.list.seen));
  const { hp } = play(list, health.step);
  return {
    ...(!isSameHp(hp, after) && adapter().hpPatch(actor, hp)),
    ...listPatch(actor, trimmed(list, health, session)),
  };
}

/** The changes to an actor that record a death save. */
export function deathSavePatch(
  actor: Actor.Implementation,
  { message: id, outcome, unmarked, again }: DeathSave,
): Patch {
  if (!inUse() || storedList(actor) === "damaged") return {};
  const { table, world } = snapshot();
  const { health } = creatureOf(actor, world);
  const { items } = health.list;
  const earlier = again && items.at(-1)?.type === "deathSave" ? items.slice(0, -1) : items;
  const save = { type: "deathSave", id, session: sessionOfPlay(table), outcome, unmarked } as const;
  return listPatch(actor, withDeathSave({ ...health, list: { ...health.list, items: earlier } }, save));
}

export function lastHit(actor: Actor.Implementation): HitReport | undefined {
  const list = intact(storedList(actor));
  return list && reportsOf(list).at(-1);
}

function onPreUpdate(actor: Actor.Implementation, changes: object, options: object): void {
  if (writerOf(options) || !inUse()) return;
  const patch = attempt(() => patchFor(actor, changes, options));
  onBar = undefined;
  for (const [path, value] of Object.entries(patch ?? {})) foundry.utils.setProperty(changes, path, value);
}

export function recordHits(): void {
  Hooks.on("modifyTokenAttribute", ({ value, isDelta }, updates) => {
    onBar = isDelta ? { value, updates } : undefined;
    return true;
  });
  Hooks.on("preUpdateActor", onPreUpdate);
  // Other modules act on a fall in this hook, so they must find fate's share already taken off.
  Hooks.events.preUpdateActor?.sort((a, b) => Number(b.fn === onPreUpdate) - Number(a.fn === onPreUpdate));
  Hooks.on("updateActor", (actor, changes, _options, userId) => {
    const marks = userId === game.user.id && at(changes, flagPath("hits")) ? dueMarks.get(actor.uuid) : undefined;
    if (marks && dueMarks.delete(actor.uuid) && !isEmpty(marks)) setMarks(actor, marks).catch(console.warn);
  });
}
