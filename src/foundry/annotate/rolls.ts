import type { TurnRef } from "../../rules/model/places";
import { sessionOfPlay } from "../../rules/combat/openness";
import { turnRefOf } from "../../rules/combat/turns";
import type { MessageData } from "../../systems/adapter";
import { attempt } from "../../util/attempt";
import { parseMessage } from "../../systems/changes";
import { type Message, sourceOf } from "../read/messages";
import { actorAt, adapter, flagPath, gmIds, writerOf } from "../documents";
import { combatantOf, positionOf, storedEncounter } from "../read/encounters";
import { whoIs } from "../read/names";
import { rollerOf } from "../read/players";
import { inUse } from "../settings";
import { saved } from "../storage/store";

/** The `retrySave` whose save this tab is rolling. */
let retrying: { id: string; actor: string } | undefined;

/** The turn of the combat that an actor is in. */
export function turnRefFor(actor: Actor.Implementation | null): TurnRef | undefined {
  const combat = actor && combatantOf(actor)?.combat;
  return combat ? turnRefOf(storedEncounter(positionOf(combat))) : undefined;
}

/** Runs `roll`, and notes on the save that it posts the id of the Retry a Save that bought it. */
export async function asRetry(id: string, actor: string, roll: () => Promise<unknown>): Promise<void> {
  retrying = { id, actor };
  await roll().finally(() => (retrying = undefined));
}

/** An option of an update that adds d20s to a card, which reaches every client: the index of the first of them. */
export const FIRST_ADDED = "fateShardsFirstAdded";

/** Some modules add rolls to a card that is already posted. The card then belongs to the turn of its latest roll. */
function annotateAddedRoll(message: Message, changes: object, options: object): void {
  // The types allow for a message that is not stored yet, which has no id.
  const source = message.toObject() as MessageData;
  const before = parseMessage(adapter(), source);
  const after = parseMessage(adapter(), foundry.utils.mergeObject(source, changes));
  const added = after.d20s[before.d20s.length];
  const gainsFirstRoll = !before.d20s.length && !before.damage.length && after.damage.length > 0;
  if (!added && !gainsFirstRoll) return;
  if (added) Object.assign(options, { [FIRST_ADDED]: before.d20s.length });
  foundry.utils.setProperty(changes, flagPath("session"), sessionOfPlay(saved().table));
  const turn = turnRefFor((added?.roller ? actorAt(added.roller) : rollerOf(message)) ?? null);
  if (turn) foundry.utils.setProperty(changes, flagPath("turn"), turn);
}

function annotateNewRoll(message: ChatMessage.Implementation): void {
  if (!inUse()) return;
  const { d20s, damage } = parseMessage(adapter(), sourceOf(message));
  if (!d20s.length && !damage.length) return;
  const actor = rollerOf(message) ?? null;
  const retry = actor?.id && retrying?.actor.endsWith(actor.id) ? retrying : undefined;
  message.updateSource({
    [flagPath("turn")]: turnRefFor(actor) ?? null,
    [flagPath("session")]: sessionOfPlay(saved().table),
    ...(saved().table.armed.length > 0 && { [flagPath("armed")]: saved().table.armed.map(({ id }) => id) }),
    [flagPath("targets")]: [...game.user.targets].map((token) => token.document.uuid),
    ...(retry && { [flagPath("retry")]: retry.id }),
    // The system's card would name the creature.
    ...(retry && actor && whoIs(actor).secret && { whisper: gmIds() }),
  });
}

/** Notes on each roll, as it is posted, its session, its turn and its author's targets. That costs no write. */
export function annotateRolls(): void {
  Hooks.on("preUpdateChatMessage", (message, changes, options) => {
    if (inUse() && !writerOf(options)) attempt(() => annotateAddedRoll(message, changes, options));
  });
  Hooks.on("preCreateChatMessage", annotateNewRoll);
}
