import * as v from "valibot";
import { Stamp } from "../rules/records";
import { stampOf } from "../rules/turns";
import { readCard } from "../systems/edits";
import type { Message } from "./cards";
import { adapter, flagPath, rawFlag } from "./documents";
import { combatantOf, positionOf, storedEncounter } from "./encounters";
import { inUse } from "./settings";

/** The `retrySave` whose save this tab is rolling. */
let retrying: { id: string; actor: string } | undefined;

/** The turn of the combat that an actor is in. */
export function stampFor(actor: Actor.Implementation | null): Stamp | undefined {
  const combat = actor && combatantOf(actor)?.combat;
  return combat ? stampOf(storedEncounter(positionOf(combat))) : undefined;
}

export function stampOn(message: Message): Stamp | undefined {
  const stamp = rawFlag(message, "turn");
  return stamp && v.is(Stamp, stamp) ? stamp : undefined;
}

/** Marks the save that is rolled meanwhile as this use's own. */
export async function asRetry(id: string, actor: string, roll: () => Promise<unknown>): Promise<void> {
  retrying = { id, actor };
  await roll().finally(() => (retrying = undefined));
}

/** Notes on each roll, as it is posted, its turn and its author's targets. That costs no write. */
export function stampRolls(): void {
  Hooks.on("preCreateChatMessage", (message) => {
    if (!inUse()) return;
    const { d20s, damage } = readCard(adapter(), message._source as never);
    if (!d20s.length && !damage.length) return;
    const actor = message.speakerActor;
    message.updateSource({
      [flagPath("turn")]: stampFor(actor) ?? null,
      [flagPath("targets")]: [...game.user.targets].map((token) => token.document.uuid),
      ...(retrying && actor?.id && retrying.actor.endsWith(actor.id) && { [flagPath("retry")]: retrying.id }),
    });
  });
}
