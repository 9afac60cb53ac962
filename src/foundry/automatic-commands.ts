import { advance, recount } from "../rules/combat/turns";
import type { Command } from "../rules/decide";
import { knownOf, milestonesAt } from "../rules/hero/hero";
import { firing } from "../rules/use/armed";
import type { D20Reading } from "../systems/adapter";
import { onAnyChange } from "../util/hooks";
import { numberAt } from "../util/unknown";
import { adapter, writerOf } from "./documents";
import { homeOf, levelOf } from "./read/forms";
import { positionOf } from "./read/encounters";
import type { Message } from "./read/messages";
import { isRolled, latestRolls } from "./read/recent";
import { recentD20s } from "./read/rolls";
import { snapshot } from "./read/snapshot";
import { FIRST_ADDED } from "./annotate/rolls";
import { inUse, settingChanged } from "./settings";
import { committed, saved } from "./storage/store";
import { writeBackOlderRecords } from "./writes/write-back";
import { messenger } from "./transport/channel";
import { needlessRescues, onDamageDeleted, reductionCommands } from "./writes/damage";
import { election } from "./election/serving-tab";
import { keepTurnOffUpdates } from "./turns/combatants";
import { keepLocksOnRejoining, restoreRejoined } from "./turns/rejoin";
import { followTracker, onTrackerMoved } from "./turns/tracker";
import { followUp, ownSubmission, type StoredText, worldQueue } from "./queue/world-queue";
import { type HasUuid, uuidOf } from "../util/uuid";
import { partyActors } from "./read/players";

/** A roll names the armed effects that it used, and its author could name any number. */
const MOST_ARMED = 3;

const chore = (job: () => unknown): void => void messenger.queue.then((queue) => queue.chore(job));

/** Queues a command that the serving tab gives itself. */
function submit(command: Command): void {
  if (election.isServing) void messenger.queue.then((queue) => queue.submit(ownSubmission(command)));
}

/** Charges the armed effects that a card's rolls took as they were made. A new roll that took none gets those that fit it. */
function fireArmed(message: Message, isFresh: (reading: D20Reading, index: number) => boolean): void {
  if (!election.isServing || !isRolled(message)) return;
  const context = snapshot();
  const rolls = [...recentD20s(context.world, [message])].map(([roll]) => roll).reverse();
  const taken = rolls.flatMap(({ armed }) => armed);
  const fresh = context.world.open(message).parsed.d20s.map(isFresh);
  let free = context.table.armed.filter(({ id }) => !taken.includes(id));
  for (const roll of rolls) {
    const met = fresh[roll.index] && roll.natural && !roll.armed.length ? firing(context, free, roll).armed : [];
    free = free.filter((armed) => !met.includes(armed));
    for (const id of [...roll.armed.slice(0, MOST_ARMED), ...met.map((armed) => armed.id)]) {
      submit({ type: "fire", id, message: roll.message, roll: roll.index });
    }
  }
}

/** The milestones that each character had reached when this tab last looked. */
const reached = new Map<string, number>();

function checkLevel(actor: Actor.Implementation): void {
  const home = homeOf(actor);
  if (home.isToken || !adapter().isHero(home) || !home.hasPlayerOwner) return;
  const uuid = uuidOf(home);
  const at = milestonesAt(levelOf(home), saved().table);
  const from = reached.get(uuid) ?? knownOf(saved().table, uuid)?.at ?? at;
  reached.set(uuid, at);
  if (from !== at) submit({ type: "milestone", actor: uuid, from });
}

function lookAtLevelsAnew(): void {
  reached.clear();
  partyActors().forEach(checkLevel);
}

/** Has the queue mend what a write of the module's may have undone, if it came from a tab that no longer serves. */
function noteIfLate(doc: HasUuid, _changes: unknown, options: unknown, user: string): void {
  const { tab } = election.servingTab;
  if ((writerOf(options) ?? tab) === tab || !game.users.get(user)?.isGM) return;
  void messenger.queue.then((queue) => queue.noteLateWrite(uuidOf(doc)));
  // It may also have put back an older count of a combatant's turns.
  if (doc instanceof Combatant)
    chore(() => followTracker(positionOf((doc as Combatant.Implementation).parent), recount));
}

/** Catches up on all that happened while this tab was not serving. The queue itself finishes any unfinished entry. */
function takeUp(): void {
  if (!election.isServing) return;
  chore(async () => writeBackOlderRecords((await messenger.queue).archivist));
  chore(async () => {
    const last = saved().ledger.at(-1);
    const due = last && followUp(last);
    if (due) submit(due.command);
    for (const combat of inUse() ? game.combats.contents : []) {
      await restoreRejoined(combat);
      await followTracker(positionOf(combat), (stored) => advance(stored, true));
    }
  });
  for (const message of latestRolls()) fireArmed(message, () => false);
  reductionCommands().forEach(submit);
  lookAtLevelsAnew();
}

/** A character's level may have been that of an unlinked token. */
function onTokensChanged(): void {
  if (election.isServing) partyActors().forEach(checkLevel);
}

function onActorChanged(actor: unknown): void {
  if (!election.isServing || !(actor instanceof Actor)) return;
  checkLevel(actor as Actor.Implementation);
  [...reductionCommands(uuidOf(actor)), ...needlessRescues(actor as Actor.Implementation)].forEach(submit);
}

/** Has the serving tab follow the game: turns, armed rolls, hits and levels. */
function watchForAutomaticCommands(): void {
  election.changed.on(takeUp);
  settingChanged.on((key) => {
    if (key === "shards" || key === "heroPoints") takeUp();
  });
  committed.on((entry) => {
    // These can change the levels at which milestones fall.
    if (entry && election.isServing && ["setRules", "undo", "import"].includes(entry.type)) lookAtLevelsAnew();
  });
  keepLocksOnRejoining(chore);
  onTrackerMoved((position) => {
    if (!inUse()) return;
    messenger.checkOnServingTab();
    chore(() => followTracker(position));
  });
  Hooks.on("createChatMessage", (message) => {
    if (saved().table.armed.length) messenger.checkOnServingTab();
    // Other creatures' rolls that a card is posted with have been moved there from an older card.
    fireArmed(message, ({ roller, storedAt, declined }) => !declined && !(roller && storedAt));
  });
  Hooks.on("updateChatMessage", (message, changes, options, userId) => {
    const first = numberAt(options, FIRST_ADDED);
    // Another module may also replace a card's roll with one that has taken an effect.
    if (first === undefined && (writerOf(options) || !("rolls" in changes))) return;
    // A card's author could write any creature's roll onto it, so for those only a GM's word counts.
    const byGm = !!game.users.get(userId)?.isGM;
    fireArmed(message, ({ roller }, index) => index >= (first ?? Infinity) && (byGm || !roller));
  });
  onDamageDeleted(submit);
  Hooks.on("createActor", onActorChanged);
  Hooks.on("updateActor", onActorChanged);
  onAnyChange("Item", ({ parent }) => onActorChanged(parent));
  for (const hook of ["createToken", "deleteToken", "createScene", "deleteScene"] as const)
    Hooks.on(hook, onTokensChanged);
  Hooks.on("updateToken", (_token, changes) => {
    if ("actorLink" in changes || "actorId" in changes) onTokensChanged();
  });
  Hooks.on("updateActor", noteIfLate);
  Hooks.on("updateChatMessage", noteIfLate);
  Hooks.on("updateCombatant", noteIfLate);
}

/** Makes this GM's tab ready to serve. It may have been named already, while this code was loading. */
export function startServing(text: StoredText): void {
  keepTurnOffUpdates();
  watchForAutomaticCommands();
  takeUp();
  messenger.serveWith(worldQueue(text));
}
