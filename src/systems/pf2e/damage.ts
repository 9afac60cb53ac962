import type { Hit } from "../../rules/records";
import type { Hp, Write } from "../../rules/ledger/writes";
import type { Host, Incoming } from "../adapter";
import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { at, callAt, countAt, listAt, numberAt, stringAt } from "../../util/unknown";
import { wrap, type Wrapped } from "../common/wrap";
import { flagAt, flagPath } from "./flags";
import { sourceOf } from "./links";
import { POOLS } from "./vitals";

const ACTOR = "CONFIG.Actor.documentClass.prototype";
const UPDATES = "appliedDamage.updates";
const HIT = `flags.${MODULE_ID}.hit`;

/** The damage that this client is applying, by its victim's uuid. It has an `amount` once it has reached them. */
const landing = new Map<string, Incoming>();
/** The hit that this client last told the system to undo, by its victim's uuid. */
const undoing = new Map<string, string | undefined>();

export function incoming(actor: Actor.Implementation, options: object): Incoming | undefined {
  if (at(options, "damageUndo")) return { ignore: true, reverts: undoing.get(actor.uuid) };
  if (at(options, "allowHPOverage")) return { ignore: true };
  // An edit on the sheet has `damageTaken` too, but there it leaves out temporary hit points.
  const damage = landing.get(actor.uuid);
  const amount = countAt(options, "damageTaken");
  return damage && amount > 0 ? Object.assign(damage, { amount }) : undefined;
}

/** What the system's undo would give back, less what has been given back already. */
const owed = (message: unknown, refund: Hp): { path: string; value: number }[] =>
  Object.entries(POOLS).flatMap(([pool, path]) => {
    const update = listAt(message, flagPath(UPDATES)).find((entry) => at(entry, "path") === path);
    const value = countAt(update, "value") - refund[pool as keyof Hp];
    // An entry that is down to 0 stays, so that the system's undo still makes the update that reports it.
    return update || value ? [{ path, value: Math.max(value, 0) }] : [];
  });

export function refunded(_actor: Actor.Implementation, hit: Hit, refund: Hp): Write[] {
  const card = game.messages.contents.findLast((message) => at(message, HIT) === hit.id && flagAt(message, UPDATES));
  const path = flagPath(UPDATES);
  return card
    ? [{ type: "patch", doc: card.uuid, to: { [path]: owed(card, refund) }, from: { [path]: at(card, path) } }]
    : [];
}

/** Ties each hit to the card that it came from, to the card that reports it, and to the system's undo. */
export function watchDamage(host: Host): void {
  wrap(`${ACTOR}.applyDamage`, async function (this: Actor.Implementation, wrapped: Wrapped, args: unknown) {
    const damage = { ...sourceOf(at(args, "damage")), kind: stringAt(args, "damage.instances.0.type") };
    landing.set(this.uuid, damage);
    try {
      return await wrapped(args);
    } finally {
      if (landing.get(this.uuid) === damage) landing.delete(this.uuid);
    }
  });

  onHook("preCreateChatMessage", (message: ChatMessage.Implementation) => {
    const victim = stringAt(message, flagPath("appliedDamage.uuid")) ?? "";
    const last = landing.get(victim)?.amount && host.lastHit(fromUuidSync(victim) as Actor.Implementation);
    if (!last) return;
    callAt(message, "updateSource", {
      [HIT]: last.hit.id,
      // The system's undo is handed this record alone.
      [flagPath(`appliedDamage.${MODULE_ID}`)]: last.hit.id,
      [flagPath(UPDATES)]: owed(message, last.spared),
    });
  });

  wrap(`${ACTOR}.undoDamage`, function (this: Actor.Implementation, wrapped: Wrapped, applied: unknown) {
    undoing.set(this.uuid, stringAt(applied, MODULE_ID));
    return wrapped(applied);
  });

  // The module stamps its own updates. Without `damageTaken`, one that heals from 0 has the system toggle "dead"
  // unawaited, in a race with `setState`.
  onHook("preUpdateActor", (actor: Actor.Implementation, changes: object, options: Record<string, unknown>) => {
    const value = numberAt(changes, POOLS.value);
    if (options[MODULE_ID] && value) options.damageTaken = Number(at(actor, POOLS.value)) - value;
  });
}
