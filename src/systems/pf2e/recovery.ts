/** The two flat checks that act on their roller: against dying, and against persistent damage. */
import { SUCCESS } from "../../rules/model/degrees";
import type { Write } from "../../rules/model/writes";
import { isObject } from "../../util/patch";
import { at, stringAt } from "../../util/unknown";
import { uuidOf } from "../../util/uuid";
import type { Edit, Services } from "../adapter";
import { contextOf } from "./data";
import { degreeNamed } from "./degree";
import { ownFlag } from "./flags";

type Message = ChatMessage.Implementation;

/** The persistent damage that a check was against. The system deletes it at once on a success. */
const CONDITION = ownFlag("persistent");

export const isRecoveryCheck = (options: string[]): boolean => options.includes("check:statistic:dying-recovery");

function recordRecoveryCheck(services: Services, message: Message): void {
  const { options, outcome: name, isReroll } = contextOf(message);
  const actor = isRecoveryCheck(options) ? message.speakerActor : null;
  const outcome = degreeNamed(name);
  if (!actor?.isOwner || !message.id || outcome === undefined) return;
  const patch = services.deathSave(actor, { message: message.id, outcome, unmarked: true, again: isReroll });
  if (Object.keys(patch).length) void actor.update(patch, { render: false });
}

function notePersistentDamage(message: Message): void {
  const { options } = contextOf(message);
  if (!options.includes("check:statistic:pd-recovery")) return;
  const condition = message.speakerActor?.items.find(({ id }) => options.includes(`item:id:${String(id)}`));
  // As text, since Foundry would expand the dots in its keys.
  if (condition) message.updateSource({ [CONDITION]: JSON.stringify(condition.toObject()) });
}

export function watchRecovery(services: Services): void {
  Hooks.on("preCreateChatMessage", notePersistentDamage);
  Hooks.on("createChatMessage", (message, _options, userId) => {
    if (userId === game.user.id) recordRecoveryCheck(services, message);
  });
}

/** Ends persistent damage whose check now succeeds, and brings it back if the check now fails. */
export function followPersistentDamage(message: Message, before: Edit, after: Edit): Write[] {
  const [actor, noted] = [message.speakerActor, stringAt(message, CONDITION)];
  const [ended, ends] = [before, after].map(({ degree }) => (degree ?? 0) >= SUCCESS);
  const data: unknown = actor && noted && ended !== ends ? JSON.parse(noted) : undefined;
  if (!actor || !isObject(data) || at(data, "type") !== "condition") return [];
  const isThere = actor.items.has(String(data._id));
  return isThere === ends ? [{ type: "child", doc: uuidOf(actor), name: "Item", data, remove: ends }] : [];
}
