import type { Api, EffectId, Reason, Result } from "./api-types";
import { type Answer, request, settled, type Why } from "./foundry/queue/channel";
import { recentD20s } from "./foundry/read/rolls";
import { signal } from "./util/signal";
import { isDamaged } from "./foundry/storage/store";
import { exportTable } from "./foundry/storage/transfer";
import { type Snapshot, snapshot } from "./foundry/read/snapshot";
import { damageChoices } from "./rules/damage/choices";
import { Command } from "./rules/commands";
import { heroOf } from "./rules/hero/hero";
import { allOf } from "./rules/ledger/history";
import { odds } from "./rules/use/odds";
import { handOf, pouchOf } from "./rules/pouch/pouch";
import { offersFor } from "./rules/use/offer";
import { GM } from "./rules/fields";
import { tally } from "./rules/pouch/shards";
import { rulesOf } from "./rules/rule-set";
import { controls, same, sees } from "./rules/sides";
import { lineOf, seesPouch } from "./rules/ledger/line";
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

// Macros pass anything. What is no document goes on as it is, for the command's schema to name.
const uuidOf = (actor: unknown): unknown => at(actor, "uuid") ?? actor;
const idOf = (message: unknown): unknown => at(message, "id") ?? message;
const fieldsOf = (options: unknown): object => (isObject(options) ? options : { options });
const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** A macro often holds the base actor of the one token that made a roll, or that it is against. It means that token. */
function meant(actor: unknown, message: unknown, index: unknown): unknown {
  const uuid = uuidOf(actor);
  const { world } = snapshot();
  const [id, i] = [textOf(idOf(message)), typeof index === "number" ? index : 0];
  const roll = world.roll(id, i) ?? world.damage(id, i);
  const involved = [roll?.roller ?? [], roll?.against ?? []].flat();
  const tokens = involved.filter((other) => other.endsWith(`.${textOf(uuid)}`));
  return tokens.length === 1 && !involved.includes(uuid as string) ? tokens[0] : uuid;
}

function useFields(actor: unknown, options: unknown = {}): object {
  const [message, roll] = [at(options, "message"), at(options, "roll")];
  const ally = at(options, "ally");
  return {
    ...fieldsOf(options),
    actor: meant(actor, message, roll),
    message: idOf(message),
    ally: meant(ally, message, roll),
  };
}

const creatureFor = (actor: unknown, context: Snapshot): ReturnType<typeof context.world.creature> =>
  context.world.creature(textOf(uuidOf(actor)));

const withActor = (type: Command["type"]) => (actor: unknown) => ask(type, { actor: uuidOf(actor) });
const withId = (type: Command["type"]) => (id: unknown) => ask(type, { id });

/** The characters of the players who are connected. */
export const presentCharacters = (): Actor.Implementation[] => [
  ...new Set(game.users.filter((user) => user.active && !user.isGM).flatMap((user) => user.character ?? [])),
];

/** All of the API that has no window. The UI calls these same functions. */
export const api: Omit<Api, "openPouch" | "askToStartSession" | "openHand"> = {
  pouch() {
    const context = snapshot();
    return seesPouch(context) ? { ...pouchOf(context.table) } : tally();
  },
  rules: () => structuredClone(rulesOf(snapshot().table)),
  hand(holder) {
    const context = snapshot();
    const id = holder === GM ? seesPouch(context) && GM : creatureFor(holder, context)?.home.id;
    return { ...handOf(context.table, id || "") };
  },
  heroPoints(actor) {
    const context = snapshot();
    return heroOf(context, creatureFor(actor, context));
  },
  offers(actor, options) {
    const context = snapshot();
    const use = { ...useFields(actor, options), type: "use", effect: "reroll" };
    const payer = creatureFor(at(use, "actor"), context);
    if (!payer || !v.is(Command, use)) return [];
    return offersFor(context, payer, use).map((offer) => {
      const chance = odds(offer, context);
      const { use, pay, refusal, hit } = offer;
      return {
        // The public list of effects is documentation, so an effect can be added without it.
        effect: use.effect satisfies string as EffectId,
        pay,
        ...(refusal && { reason: reasonOf(refusal) }),
        ...(hit && { hit: hit.id }),
        ...(chance !== undefined && { odds: chance.better, risk: chance.worse }),
      };
    });
  },
  ledger() {
    const context = snapshot();
    return JSON.parse(JSON.stringify(allOf(context.history).map((entry) => lineOf(context, entry)))) as [];
  },
  latestRoll(actor) {
    const context = snapshot();
    const creature = creatureFor(actor, context);
    for (const [roll] of recentD20s(context.world)) {
      const message = game.messages.get(roll.message);
      const own = creature && same(creature, context.world.creature(roll.roller ?? ""));
      if (own && message && roll.open && sees(context.user.id, roll)) return { message, roll: roll.index };
    }
    return undefined;
  },
  retryChoices(actor) {
    const context = snapshot();
    const creature = creatureFor(actor, context);
    const { conditions = [], saves = [] } = (controls(context, creature) ? creature : undefined) ?? {};
    return { conditions: conditions.map(({ id, label }) => ({ id, label })), saves };
  },
  damageChoices(message, index = 0) {
    const context = snapshot();
    const roll = Number.isInteger(index) ? context.world.damage(textOf(idOf(message)), index) : undefined;
    return (roll ? damageChoices(context, roll) : []).map(({ id, kind, victim, hit, from, to }) => ({
      ...{ id, kind, actor: victim?.who.id, hit: hit?.id },
      ...{ from, to },
    }));
  },

  settleDamage: (message, choice, roll) => ask("settleDamage", { message: idOf(message), choice, roll }),
  async use(actor, effect, options = {}) {
    const allowed = Hooks.call(`${MODULE_ID}.preUse`, actor, effect, options);
    return allowed ? ask("use", { ...useFields(actor, options), effect }) : resultOf({ id: "", outcome: "vetoed" });
  },
  disarm(armed) {
    const context = snapshot();
    const creature = creatureFor(armed, context);
    const last = creature && context.table.armed.findLast(({ who }) => same(creature, context.world.creature(who.id)));
    return ask("disarm", { id: last?.id ?? uuidOf(armed) });
  },
  narrate: (id, text) => ask("narrate", { id, text }),
  endTurn: withId("endTurn"),
  rest: withActor("rest"),

  startSession(options = {}) {
    const { seats = presentCharacters() } = fieldsOf(options) as { seats?: unknown };
    const uuids = Array.isArray(seats) ? seats.map(uuidOf) : seats;
    return ask("startSession", { ...fieldsOf(options), seats: uuids, after: snapshot().table.session.id });
  },
  endSession: () => ask("endSession"),
  dealIn: withActor("dealIn"),
  addMiraculous: (deed) => ask("addMiraculous", { deed }),
  dealShards: () => ask("dealShards"),
  renameDeed: (deed, to) => ask("renameDeed", { deed, to }),
  removeDeed: (deed) => ask("removeDeed", { deed }),
  setRules: (rules, settings) => ask("setRules", { rules, settings }),
  restoreCharacter: (from, to) => ask("restore", { from: uuidOf(from), to: uuidOf(to) }),
  returnPoint: withActor("returnPoint"),
  swapMiraculous: (tier) => ask("swapMiraculous", { tier }),
  setStock: (stock) => ask("setStock", { stock }),
  undo: withId("undo"),
  adjust: (holder, to) => ask("adjust", { changes: [{ ...fieldsOf(to), holder: uuidOf(holder) }] }),
  adjustAll: (changes) =>
    ask("adjust", {
      changes: Array.isArray(changes) ? changes.map((c) => ({ ...c, holder: uuidOf(at(c, "holder")) })) : changes,
      grow: true,
    }),
  moveHand: (from, to) => ask("moveHand", { from: uuidOf(from), to: uuidOf(to) }),
  unlock: withActor("unlock"),
  confirmDeath: withActor("confirmDeath"),
  setInjury: (actor, injury) => ask("injury", { ...fieldsOf(injury), actor: uuidOf(actor) }),
  judgeSave: (id, success) => ask("judge", { id, success }),
  outOfRange: withId("outOfRange"),
  applyArmed: (id, message, roll) => ask("fire", { id, message: idOf(message), roll }),
  exportData: () => (game.user.isGM && !isDamaged() ? exportTable() : undefined),
  async importData(text, options) {
    const { importTable } = await import("./foundry/storage/import");
    const matches = Object.entries(fieldsOf(at(options, "matches") ?? {})).map(([id, actor]) => [id, uuidOf(actor)]);
    return resultOf(await importTable(text, Object.fromEntries(matches) as Record<string, unknown>));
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
 * `fate-shards.used`, `.undone`, `.sessionStarted` and `.sessionEnded` fire on every client once the entry is applied,
 * each with its ledger line as that user may see it. Starting a session while one is open fires `.sessionEnded` first.
 */
export function announceEntries(): void {
  settled.on((entry) => {
    const names = [entry.before?.open && HOOKS.endSession, HOOKS[entry.type]].filter(
      (name) => typeof name === "string",
    );
    for (const name of names) Hooks.callAll(`${MODULE_ID}.${name}`, lineOf(snapshot(), entry));
  });
}
