import type { Hp } from "../../rules/model/hit-points";
import type { Write } from "../../rules/model/writes";
import type { HitReport, Incoming, Services } from "../adapter";
import { MODULE_ID } from "../../util/module-id";
import { noteElement } from "../common/note";
import { wrap, type Wrapped } from "../common/wrap";
import { systemFlagAt, systemFlag, ownFlag } from "./flags";
import { cardOfDamage } from "./links";
import { POOL_PATHS } from "./vitals";
import { uuidOf } from "../../util/uuid";
import { at, countAt, listAt, numberAt, stringAt } from "../../util/unknown";

const ACTOR = "CONFIG.Actor.documentClass.prototype";
const UPDATES = "appliedDamage.updates";
const HIT = ownFlag("hit");
/** The amount that the system's report of a hit was written with, and the amount that was really taken. */
const STATED = ownFlag("stated");
const TAKEN = ownFlag("taken");

/** The damage that this client is applying, by its victim's uuid. It has an `amount` once it has reached them. */
const landing = new Map<string, Incoming>();
/** The hit that this client last told the system to undo, by its victim's uuid. */
const undoing = new Map<string, string | undefined>();

export function incoming(actor: Actor.Implementation, options: object): Incoming | undefined {
  const amount = countAt(options, "damageTaken");
  if (at(options, "damageUndo")) return { ignore: true, reverts: undoing.get(uuidOf(actor)) };
  if (at(options, "allowHPOverage")) return { ignore: true };
  // An edit on the sheet has `damageTaken` too, but there it leaves out temporary hit points.
  const damage = landing.get(uuidOf(actor));
  return damage && amount ? Object.assign(damage, { amount }) : undefined;
}

/** Whether what dealt some damage kills whomever it leaves with no hit points. */
function killsOf(actor: Actor.Implementation, args: unknown): Incoming["kills"] {
  const given = at(args, "rollOptions");
  const options = new Set<unknown>(given instanceof Set ? given : []);
  const isImmune = listAt(actor, "system.attributes.immunities").some((one) => at(one, "type") === "death-effects");
  if (options.has("item:trait:death") && !isImmune) return "deathEffect";
  return options.has("item:slug:disintegrate") ? "outright" : undefined;
}

/** What a hit has cost, as the system's undo reads it. One entry is always there, so that the undo makes an update. */
const updatesFor = (cost: Hp): { path: string; value: number }[] =>
  Object.entries(POOL_PATHS).flatMap(([pool, path]) => {
    const value = cost[pool as keyof Hp];
    return value || pool === "value" ? [{ path, value }] : [];
  });

/** Keeps the system's report of a hit, and so its undo, in agreement with what the hit now costs. */
export function hitChanged({ id, taken, cost }: HitReport): Write[] {
  const card = game.messages.contents.findLast((message) => at(message, HIT) === id && systemFlagAt(message, UPDATES));
  if (!card) return [];
  const path = systemFlag(UPDATES);
  const to = { [path]: updatesFor(cost), [TAKEN]: taken };
  return [{ type: "patch", doc: card.uuid, to, from: { [path]: at(card, path), [TAKEN]: at(card, TAKEN) ?? null } }];
}

/** Has the report's sentence give the true amount. It is found as a number, so this works in any language. */
function drawTrueAmount(html: HTMLElement, stated: number, taken: number): void {
  const number = new RegExp(`\\b${stated}\\b`);
  // The victim's name is in an element of its own, so a number in it is passed over.
  const parts = [...(html.querySelector(".damage-taken .statements")?.childNodes ?? [])];
  const text = parts.find(
    (part): part is Text => part.nodeType === Node.TEXT_NODE && number.test(part.textContent ?? ""),
  );
  if (text) text.data = text.data.replace(number, String(taken));
}

/** Makes the system's report of a hit true after fate has changed the hit, and says what fate has left alone. */
export function drawReport(message: ChatMessage.Implementation, html: HTMLElement): void {
  const [stated, taken] = [numberAt(message, STATED), numberAt(message, TAKEN)];
  if (stated === undefined || taken === undefined || stated === taken) return;
  drawTrueAmount(html, stated, taken);
  const applied = systemFlagAt(message, "appliedDamage");
  if (at(applied, "isReverted") || !(at(applied, "shield") || listAt(applied, "persistent").length)) return;
  html.querySelector(".damage-taken")?.after(noteElement("persistentStays"));
}

/** Whether this is the report of a hit that was reduced to nothing as it landed. */
export const reportsNothingTaken = (message: ChatMessage.Implementation): boolean => numberAt(message, TAKEN) === 0;

/** Ties each hit to the card that it came from, to the card that reports it, and to the system's undo. */
export function watchDamage(services: Services): void {
  wrap(`${ACTOR}.applyDamage`, async function (this: Actor.Implementation, wrapped: Wrapped, args: unknown) {
    const damage = {
      ...cardOfDamage(at(args, "damage")),
      kind: stringAt(args, "damage.instances.0.type"),
      kills: killsOf(this, args),
    };
    landing.set(uuidOf(this), damage);
    try {
      return await wrapped(args);
    } finally {
      if (landing.get(uuidOf(this)) === damage) landing.delete(uuidOf(this));
    }
  });

  Hooks.on("preCreateChatMessage", (message) => {
    const victim = stringAt(message, systemFlag("appliedDamage.uuid")) ?? "";
    const last =
      (landing.get(victim)?.amount ?? 0) > 0 && services.lastHit(fromUuidSync(victim) as Actor.Implementation);
    if (!last) return;
    message.updateSource({
      [HIT]: last.id,
      [STATED]: last.amount,
      [TAKEN]: last.taken,
      // The system's undo is handed this record alone.
      [systemFlag(`appliedDamage.${MODULE_ID}`)]: last.id,
      [systemFlag(UPDATES)]: updatesFor(last.cost),
    });
  });

  wrap(`${ACTOR}.undoDamage`, function (this: Actor.Implementation, wrapped: Wrapped, applied: unknown) {
    undoing.set(uuidOf(this), stringAt(applied, MODULE_ID));
    return wrapped(applied);
  });

  // Given `damageTaken`, the system shows the module's own changes of hit points above the token.
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    const value = numberAt(changes, POOL_PATHS.value);
    if (MODULE_ID in options && value)
      Object.assign(options, { damageTaken: countAt(actor, POOL_PATHS.value) - value });
  });
}
