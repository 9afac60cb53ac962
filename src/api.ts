import { rescueInRange } from "./rules/effects/shared/range";
import type { Api, LedgerLine, Offer as PublicOffer, Reason, Result } from "./api-types";
import { type Answer, request, entryFinished, type Why } from "./foundry/transport/channel";
import { loadPart } from "./foundry/parts";
import { presentCharacters } from "./foundry/read/players";
import { recentD20s } from "./foundry/read/rolls";
import { signal } from "./util/signal";
import { store } from "./foundry/storage/store";
import { exportTable } from "./foundry/transfer/export";
import { type Snapshot, snapshot } from "./foundry/read/snapshot";
import { changesOnlyTie, damageChoices } from "./rules/damage/choices";
import type { Command } from "./rules/decide";
import { type Offer, Use } from "./rules/model/offer";
import { heroOf } from "./rules/hero/hero";
import { allOf } from "./rules/model/history";
import { odds } from "./rules/use/odds";
import { handOf, pouchOf } from "./rules/pouch/pouch";
import { offersFor } from "./rules/use/offer";
import { GM } from "./rules/model/fields";
import { tally } from "./rules/model/shards";
import { rulesOf } from "./rules/model/rule-set";
import { controls, same, sees } from "./rules/sides";
import type { Creature } from "./rules/model/world";
import { isTold, lineOf, linesOf } from "./rules/ledger/line";
import { knownArmed, knowsAffairsOf, knowsOf, seesPouch } from "./rules/secrets";
import { registerAdapter } from "./systems";
import { isObject } from "./util/patch";
import { MODULE_ID } from "./util/module-id";
import { at } from "./util/unknown";
import * as v from "valibot";

/** A request from this client was refused. The UI says why. */
export const refused = signal<[Why]>();

/** Typed so that a new refusal does not compile until the public list has it. */
type Code<T> = T extends `invalid:${string}` ? "invalid" : T;
const reasonOf = (why: Why): Reason => why.split(":")[0] as Code<Why>;

function resultOf({ id, outcome }: Answer): Result {
  if (outcome === "ok") return { ok: true, id };
  refused.fire(outcome);
  return { ok: false, reason: reasonOf(outcome) };
}

const ask = async (type: Command["type"], fields: object = {}): Promise<Result> =>
  resultOf(await request({ ...fields, type }));

// Macros can pass anything. A value that is not a document is passed on unchanged, so that the command's schema
// refuses it and names the field.
const uuidOf = (actor: unknown): unknown => at(actor, "uuid") ?? actor;
const uuidsOf = (actors: unknown): unknown => (Array.isArray(actors) ? actors.map(uuidOf) : actors);
const idOf = (message: unknown): unknown => at(message, "id") ?? message;
const fieldsOf = (options: unknown): object => (isObject(options) ? options : { options });
const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** The uuid of the creature that a macro means. The base actor of just one token in a roll stands for that token. */
function creatureMeant(actor: unknown, message: unknown, index: unknown): unknown {
  const uuid = uuidOf(actor);
  const { world } = snapshot();
  const messageId = textOf(idOf(message));
  const rollIndex = typeof index === "number" ? index : 0;
  const roll = world.roll(messageId, rollIndex) ?? world.damage(messageId, rollIndex);
  const involved = [roll?.roller ?? [], roll?.against ?? []].flat();
  if (involved.some((other) => other === uuid)) return uuid;
  // The uuid of an unlinked token's actor ends with that of its base actor.
  const tokens = involved.filter((other) => other.endsWith(`.${textOf(uuid)}`));
  return tokens.length === 1 ? tokens[0] : uuid;
}

/** The fields of a `use` command, from a macro's arguments. */
function useFields(actor: unknown, options: unknown = {}): object {
  const message = at(options, "message");
  const roll = at(options, "roll");
  return {
    ...fieldsOf(options),
    actor: creatureMeant(actor, message, roll),
    message: idOf(message),
    ally: creatureMeant(at(options, "ally"), message, roll),
  };
}

/** The creature that a macro asks about. One that is secret from this user answers as if it were not there. */
function creatureFor(actor: unknown, context: Snapshot): Creature | undefined {
  const creature = context.world.creature(textOf(uuidOf(actor)));
  return creature && knowsOf(context, creature.who) ? creature : undefined;
}

const withActor = (type: Command["type"]) => (actor: unknown) => ask(type, { actor: uuidOf(actor) });
const withId = (type: Command["type"]) => (id: unknown) => ask(type, { id });

function publicOffer(context: Snapshot, offer: Offer): PublicOffer {
  const chance = odds(offer, context);
  const { use, pay, refusal, hit, leaves, beneficiary } = offer;
  return {
    effect: use.effect,
    pay,
    ...(refusal && { reason: reasonOf(refusal) }),
    ...(hit && { hit: hit.id }),
    ...(leaves && knowsAffairsOf(context, beneficiary.who) && { leaves }),
    ...(chance !== undefined && { odds: chance.better, risk: chance.worse }),
  };
}

/** A ruling that reaches back past a rescue takes the rescue along (S32), as an undo of its own. */
async function pastRescue(rescue: string | undefined, rule: () => Promise<Result>): Promise<Result> {
  const undone = rescue ? await ask("undo", { id: rescue }) : undefined;
  return undone && !undone.ok ? undone : rule();
}

/** All of the API that has no window. The UI calls these same functions. */
export const api: Omit<Api, "openPouch" | "askToStartSession" | "openHand"> = {
  pouch() {
    const context = snapshot();
    return seesPouch(context) ? { ...pouchOf(context.table) } : tally();
  },
  rules: () => structuredClone(rulesOf(snapshot().table)),
  hand(holder) {
    const context = snapshot();
    if (holder === GM && !seesPouch(context)) return tally();
    const id = holder === GM ? GM : creatureFor(holder, context)?.home.id;
    return { ...handOf(context.table, id ?? "") };
  },
  heroPoints(actor) {
    const context = snapshot();
    return heroOf(context, creatureFor(actor, context));
  },
  offers(actor, options) {
    const context = snapshot();
    // The options are checked as those of a use. Any effect will do for that, since each is then offered in its place.
    const use = { ...useFields(actor, options), type: "use", effect: "reroll" };
    const payer = creatureFor(at(use, "actor"), context);
    if (!payer || !v.is(Use, use)) return [];
    return offersFor(context, payer, use).map((offer) => publicOffer(context, offer));
  },
  ledger() {
    const context = snapshot();
    const lines = linesOf(context, allOf(context.history));
    // The round trip drops undefined fields, and gives the caller a copy that it may change.
    return JSON.parse(JSON.stringify(lines)) as LedgerLine[];
  },
  latestRoll(actor) {
    const context = snapshot();
    const creature = creatureFor(actor, context);
    if (!creature) return undefined;
    for (const [roll] of recentD20s(context.world)) {
      const message = game.messages.get(roll.message);
      const isOwn = same(creature, context.world.creature(roll.roller ?? ""));
      const isInReach = roll.open && sees(context.user.id, roll);
      if (message && isOwn && isInReach) return { message, roll: roll.index };
    }
    return undefined;
  },
  retryChoices(actor) {
    const context = snapshot();
    const creature = creatureFor(actor, context);
    if (!creature || !controls(context, creature)) return { conditions: [], saves: [] };
    return { conditions: creature.conditions.map(({ id, label }) => ({ id, label })), saves: creature.saves };
  },
  damageChoices(message, index = 0, options) {
    const context = snapshot();
    const roll = Number.isInteger(index) ? context.world.damage(textOf(idOf(message)), index) : undefined;
    if (!roll) return [];
    // A macro that settles every choice would otherwise undo ties that are right.
    const choices = damageChoices(context, roll).filter((choice) => at(options, "ties") || !changesOnlyTie(choice));
    return choices.map(({ id, kind, victim, hit, from, to, rescue }) => ({
      id,
      kind,
      actor: victim?.who.id,
      hit: hit?.id,
      from,
      to,
      ...(rescue && { rescue }),
    }));
  },

  settleDamage(message, choice, roll) {
    const rescue = api.damageChoices(message, roll, { ties: true }).find(({ id }) => id === choice)?.rescue;
    return pastRescue(rescue, () => ask("settleDamage", { message: idOf(message), choice, roll }));
  },
  async use(actor, effect, options = {}) {
    const allowed = Hooks.call(`${MODULE_ID}.preUse`, actor, effect, options);
    return allowed ? ask("use", { ...useFields(actor, options), effect }) : resultOf({ id: "", outcome: "vetoed" });
  },
  disarm(armed) {
    const context = snapshot();
    const creature = creatureFor(armed, context);
    const last = creature && knownArmed(context).findLast(({ who }) => same(creature, context.world.creature(who.id)));
    return ask("disarm", { id: last?.id ?? uuidOf(armed) });
  },
  narrate: (id, text) => ask("narrate", { id, text }),
  endTurn: withId("endTurn"),
  rest: withActor("rest"),

  startSession(options = {}) {
    const { seats = presentCharacters() } = fieldsOf(options) as { seats?: unknown };
    return ask("startSession", { ...fieldsOf(options), seats: uuidsOf(seats), after: snapshot().table.session.id });
  },
  endSession: () => ask("endSession"),
  dealIn: withActor("dealIn"),
  reward: (actors, reward) => ask("reward", { ...fieldsOf(reward), actors: uuidsOf(actors) }),
  addMiraculous: (deed) => ask("addMiraculous", { deed }),
  dealShards: () => ask("dealShards"),
  renameDeed: (deed, to, holder) => ask("renameDeed", { deed, to, holder: uuidOf(holder) }),
  removeDeed: (deed) => ask("removeDeed", { deed }),
  setRules: (rules, settings) => ask("setRules", { rules, settings }),
  restoreCharacter: (from, to) => ask("restore", { from: uuidOf(from), to: uuidOf(to) }),
  returnPoint: withActor("returnPoint"),
  swapMiraculous: (tier) => ask("swapMiraculous", { tier }),
  setStock: (stock) => ask("setStock", { stock }),
  undo: withId("undo"),
  adjust: (holder, to) => ask("adjust", { changes: [{ ...fieldsOf(to), holder: uuidOf(holder) }] }),
  adjustAll(changes) {
    const withUuid = (change: object): object => ({ ...change, holder: uuidOf(at(change, "holder")) });
    return ask("adjust", { changes: Array.isArray(changes) ? changes.map(withUuid) : changes, grow: true });
  },
  moveHand: (from, to) => ask("moveHand", { from: uuidOf(from), to: uuidOf(to) }),
  unlock: withActor("unlock"),
  confirmDeath: withActor("confirmDeath"),
  setInjury: (actor, injury) => ask("injury", { ...fieldsOf(injury), actor: uuidOf(actor) }),
  judgeSave: (id, success) => ask("judge", { id, success }),
  outOfRange(id) {
    const context = snapshot();
    const use = context.user.gm ? context.history.get(id) : undefined;
    return pastRescue(use?.type === "use" ? rescueInRange(context, use) : undefined, () => ask("outOfRange", { id }));
  },
  applyArmed: (id, message, roll) => ask("fire", { id, message: idOf(message), roll }),
  exportData: () => (game.user.isGM && !store.isDamaged ? exportTable() : undefined),
  async importData(text, options) {
    const part = await loadPart(import("./foundry/transfer/import"));
    if (!part) return { ok: false, reason: "behind" };
    const matches = Object.entries(fieldsOf(at(options, "matches") ?? {})).map(([id, actor]) => [id, uuidOf(actor)]);
    const corrections = Object.fromEntries(matches) as Record<string, unknown>;
    return resultOf(await part.importTable(text, corrections, at(options, "webPictures") === true));
  },

  registerAdapter,
};

type EntryHook = "used" | "undone" | "sessionStarted" | "sessionEnded";

const HOOKS: Partial<Record<string, EntryHook>> = {
  use: "used",
  undo: "undone",
  startSession: "sessionStarted",
  endSession: "sessionEnded",
};

/**
 * `fate-shards.used`, `.undone`, `.sessionStarted` and `.sessionEnded` fire on every client that is told of the entry, once it is applied,
 * each with its ledger line as that user may see it. Starting a session while one is open fires `.sessionEnded` first.
 */
export function announceEntries(): void {
  entryFinished.on((entry) => {
    const endsOpenSession = entry.type === "startSession" && entry.before.open;
    const names = [endsOpenSession ? HOOKS.endSession : undefined, HOOKS[entry.type]];
    const context = snapshot();
    if (!isTold(context, entry)) return;
    for (const name of names) if (name) Hooks.callAll(`${MODULE_ID}.${name}`, lineOf(context, entry));
  });
}
