import { firing } from "../../rules/use/armed";
import type { Command } from "../../rules/commands";
import { advance, recount } from "../../rules/combat/turns";
import { milestonesAt } from "../../rules/hero/hero";
import { onHook } from "../../util/hooks";
import { at, stringAt } from "../../util/unknown";
import { isDone, tasksOf } from "./apply";
import { history } from "../storage/archive";
import type { Message } from "../read/messages";
import { vitalsOf } from "../read/creatures";
import { adapter, type Doc, flagPath, writerOf } from "../documents";
import { positionOf } from "../read/encounters";
import { isRolled, latestRolls } from "../read/recent";
import { recentD20s } from "../read/rolls";
import { isServing, server, serverChanged } from "./server";
import { inUse, settingChanged } from "../settings";
import { save, saved } from "../storage/store";
import { writeBackOlderRecords } from "../storage/write-back";
import { snapshot, partyActors } from "../read/snapshot";
import { followTracker, onTrackerMoved } from "./tracker";
import { enqueue, execute, type Live, type Outcome, writtenLate } from "./queue";

/** Queues something that the serving tab does unasked. Before any job, even none, the queue mends what it must. */
function duty(job?: (live: Live) => unknown): void {
  if (isServing())
    void enqueue(async (live) => {
      await job?.(live);
      return undefined;
    });
}

/** Settles a retried save when it is rolled, and again whenever that roll changes (H15). */
async function judgeRetry(id: string, live: Live): Promise<void> {
  const entry = history().get(id);
  const use = entry?.retry ? id : stringAt(game.messages.get(entry?.message ?? ""), flagPath("retry"));
  if (use && entry?.type !== "judge") await execute({ type: "judge", id: use }, live);
}

/** Carries out a command, and then settles any retried save that it rolled or changed. */
export async function carryOut(command: Command, live: Live, id: string, user?: User.Implementation): Promise<Outcome> {
  const outcome = await execute(command, live, id, user);
  if (outcome === "ok") await judgeRetry(id, live);
  return outcome;
}

const order = (command: Command): void => duty((live) => carryOut(command, live, foundry.utils.randomID()));

/** Charges the armed effects that a roll claimed; or, where it could claim none, applies those that it meets (B3). */
function fireArmed(message: Message, claimedOnly = false): void {
  if (!isServing() || !isRolled(message)) return;
  const context = snapshot();
  const rolls = [...recentD20s(context.world, [message])].map(([roll]) => roll).reverse();
  const claimed = rolls.flatMap(({ armed }) => armed);
  let free = claimedOnly ? [] : context.table.armed.filter(({ id }) => !claimed.includes(id));
  for (const roll of rolls) {
    const met = roll.armed.length || !roll.natural ? [] : firing(context, free, roll).armed;
    free = free.filter((armed) => !met.includes(armed));
    for (const id of [...roll.armed.slice(0, 3), ...met.map((armed) => armed.id)]) {
      order({ type: "fire", id, message: roll.message, roll: roll.index });
    }
  }
}

/** The milestones that each character had reached when this tab last looked. */
const reached = new Map<string, number>();

function checkLevel(actor: Actor.Implementation): void {
  if (actor.isToken || !adapter().isHero(actor) || !actor.hasPlayerOwner) return;
  const { uuid } = actor;
  const at = milestonesAt(vitalsOf(actor).level);
  const from = reached.get(uuid) ?? saved().table.known.find(({ id }) => id === uuid)?.at ?? at;
  reached.set(uuid, at);
  if (from !== at) order({ type: "milestone", actor: uuid, from });
}

function closeReductions(victim?: string): void {
  for (const ward of saved().table.pendingReductions)
    if (ward.victim === (victim ?? ward.victim)) order({ type: "landed", id: ward.id });
}

/** Whether the module made this write from a tab that no longer serves. */
function isLateWrite(options: unknown, user: string): boolean {
  const { tab } = server();
  return (writerOf(options) ?? tab) !== tab && !!game.users.get(user)?.isGM;
}

/** Every tab notes a late write, since any of them may be the one that serves by the time it can be mended. */
function noteLateWrite({ uuid }: Doc, _changes: unknown, options: unknown, user: string): void {
  if (!isLateWrite(options, user)) return;
  writtenLate.add(uuid);
  duty();
}

/** Catches up on all that happened while this tab was not serving. The queue itself finishes any unfinished entry. */
function takeUp(): void {
  if (!isServing()) return;
  duty(writeBackOlderRecords);
  duty(async (live) => {
    await judgeRetry(saved().ledger.at(-1)?.id ?? "", live);
    for (const combat of inUse() ? game.combats.contents : [])
      await followTracker(positionOf(combat), (stored) => advance(stored, true));
  });
  for (const message of latestRolls()) fireArmed(message, true);
  closeReductions();
  reached.clear();
  partyActors().forEach(checkLevel);
}

/** Combatants are written through their combat, so a late write to them is seen there. */
function noteLateCombatWrite(combat: Combat.Implementation, changes: object, options: unknown, user: string): void {
  if (!("combatants" in changes) || !isLateWrite(options, user)) return;
  for (const { uuid } of combat.combatants) writtenLate.add(uuid);
  duty(() => followTracker(positionOf(combat), recount));
}

function onActorChanged(actor: unknown): void {
  if (!isServing() || !(actor instanceof Actor)) return;
  checkLevel(actor as Actor.Implementation);
  closeReductions(actor.uuid);
}

/** Has the serving tab follow the game: turns, armed rolls, hits and levels. */
export function watchForAutomaticCommands(): void {
  serverChanged.on(takeUp);
  settingChanged.on((key) => {
    if (key === "table") duty();
    if (key === "shards" || key === "heroPoints") takeUp();
  });
  onTrackerMoved((position) => {
    if (inUse()) duty(() => followTracker(position));
  });
  Hooks.on("updateCombat", noteLateCombatWrite);
  Hooks.on("createChatMessage", (message) => fireArmed(message));
  Hooks.on("deleteChatMessage", () => {
    // A posted card is the only sign that its entry was finished, so that must now be said outright.
    const unsure = (): boolean => {
      const last = saved().ledger.at(-1);
      return !saved().done && !!last && tasksOf(last).some((task) => task.write.type !== "roll" && !isDone(task));
    };
    if (isServing() && unsure()) duty(() => unsure() && save({ ...saved(), back: undefined, done: true }));
  });
  for (const hook of ["createActor", "updateActor"]) onHook(hook, onActorChanged);
  for (const verb of ["create", "update", "delete"])
    onHook(`${verb}Item`, (item) => onActorChanged(at(item, "parent")));
  for (const name of ["Actor", "ChatMessage", "Combatant"]) onHook(`update${name}`, noteLateWrite);
}
