// What Foundry would keep in its documents, as plain data: the facts that the rules read and the steps that they write.
import { hitsIn, tiedHits } from "../../src/rules/damage/hits";
import { play } from "../../src/rules/damage/play";
import { applyHits } from "../../src/rules/damage/writing";
import { outcomeOf } from "../../src/rules/model/degrees";
import { applyHero } from "../../src/rules/hero/hero";
import type { Hp } from "../../src/rules/model/hit-points";
import type { TurnRef } from "../../src/rules/model/places";
import type { Change, Write, WriteOf } from "../../src/rules/model/writes";
import { isOpen } from "../../src/rules/combat/openness";
import type {
  Choice,
  Creature,
  D20Roll,
  DamageRoll,
  Encounter,
  RollKind,
  Twice,
  World,
} from "../../src/rules/model/world";
import { AWAKE, type Bodied, bodyOf, healthOfActor, sheetOf, stepOf } from "./bodies";

export { AWAKE };

export interface Actor extends Pick<Creature, "side" | "owners" | "player" | "hero">, Bodied {
  id: string;
  /** The base actor of a player's unlinked token. */
  home?: string;
  secret?: boolean;
  /** What its defenses multiply damage by. Null where the system cannot say. */
  defenses?: number | null;
  conditions: Record<string, { dc?: number }>;
  saves: Choice[];
}

interface Posted {
  roller?: string;
  against: string[];
  audience?: string[];
  stamp?: TurnRef;
}

export interface D20 extends Posted {
  kind: RollKind;
  /** The die that counts, and the first one thrown where there were two. */
  natural: number | null;
  first?: number;
  twice: Twice;
  modifier: number;
  dc?: number;
  shown: boolean;
  outcomeShown?: boolean;
  dieHidden?: boolean;
  range: readonly [number, number];
  rerolled: boolean;
  armed: string[];
  retry?: string;
  bought: { id: string; change: Change }[];
}

export interface Damage
  extends
    Posted,
    Pick<DamageRoll, "total" | "canBeTied" | "critical" | "otherTotal" | "splash" | "parts" | "defensesMultiply"> {
  /** The message of its attack, and of each victim's save. */
  attack?: string;
  saves?: Record<string, string>;
  hit?: string;
}

export interface Documents {
  actors: Record<string, Actor>;
  messages: Record<string, { d20s: D20[]; damage: Damage[] }>;
  /** The ids of the entries whose cards are in chat. */
  cards: string[];
  encounter?: Encounter;
  /** A combat that is open but not being played. */
  setAside?: Encounter;
}

export const newActor = (id: string, side: Actor["side"], more: Partial<Actor> = {}): Actor => ({
  ...{ id, side, owners: [], hero: null, hp: { value: 20, temp: 0, buffer: 0 }, max: 20, floor: true },
  ...{ level: 1, conScore: 14, conMod: 2, state: { ...AWAKE }, conditions: {} },
  saves: [{ id: "will", label: "Will" }],
  ...more,
});

export const newEncounter = (id: string, creatures: string[]): Encounter => ({
  ...{ id, round: 0, turn: 0 },
  fighters: creatures.map((creature) => ({
    ...{ id: `${id}.${creature}`, creature, down: false },
    clock: { round: 0, turns: 0, ended: 0, shard: null, hero: null },
  })),
});

/** The pools after damage, one point at a time, so that it shares no arithmetic with the rules. */
export function afterDamage(hp: Hp, amount: number, floor: boolean, pools = ["temp", "buffer", "value"]): Hp {
  const left = { ...hp };
  for (let point = 0; point < amount; point++) {
    const pool = pools.find((one) => left[one] > 0 || (one === "value" && !floor));
    if (pool) left[pool]--;
  }
  return left;
}

/** A d20 as its card shows it now. Outcomes have four degrees, and a natural 1 or 20 moves them one step. */
function readD20(d20: D20): Omit<D20Roll, "message" | "index" | "open"> {
  const { roller, against, audience, kind, rerolled, armed, range, shown, outcomeShown, dieHidden, dc } = d20;
  let { natural, twice, modifier } = d20;
  let shift = 0;
  for (const { change } of d20.bought) {
    if (change.type === "bonus") modifier += change.amount;
    else if (change.type === "shift") shift += change.by;
    else if (change.type === "first") [natural, twice] = [d20.first ?? d20.natural, 0];
    else {
      const { face, keep } = change;
      natural = keep === "new" ? face : (keep === "high" ? Math.max : Math.min)(face, natural ?? face);
      if (!change.reroll) twice = keep === "high" ? 1 : -1;
    }
  }
  const degree = (face = natural ?? 10, bonus = 0) => {
    if (dc === undefined) return null;
    const margin = face + modifier + bonus - dc;
    const base = margin >= 10 ? 3 : margin >= 0 ? 2 : margin > -10 ? 1 : 0;
    return Math.min(range[1], Math.max(range[0], base + Number(face === 20) - Number(face === 1)));
  };
  const total = (natural ?? 10) + modifier;
  return {
    roller,
    against,
    audience,
    kind,
    rerolled,
    armed,
    range,
    shown,
    outcomeShown,
    dieHidden,
    natural,
    twice,
    shift,
    total,
    degree,
  };
}

export function freeze<T>(value: T): T {
  if (typeof value === "object" && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

const boughtAfter = (bought: D20["bought"], write: WriteOf<"roll">) =>
  write.remove ? bought.filter(({ id }) => id !== write.id) : [...bought, write];

/** The documents as the rules see them. All that it hands out is frozen, so a rule that writes to it throws. */
export function worldOf({ actors, messages, encounter, setAside }: Documents, guard = freeze): World {
  const posted = Object.keys(messages);
  const open = (stamp: TurnRef | undefined, recent: boolean, kind?: RollKind) =>
    isOpen(encounter, stamp, recent, kind === "initiative");
  const isRecent = (message: string) => posted.slice(-10).includes(message);
  const ageOf = (ids: string[]) => posted.length - 1 - posted.findLastIndex((id) => ids.includes(id));
  const damageRolls = posted.toReversed().flatMap((id) => messages[id].damage.map((_, index) => ({ id, index })));
  const whoIs = (id: string) => Object.assign({ id, name: id.toUpperCase() }, actors[id]?.secret && { secret: true });
  const read = new Map<string, Creature>();

  function readCreature(actor: Actor): Creature {
    const { id, home = id, side, owners, player, saves } = actor;
    const health = healthOfActor(actor);
    const vitals = Object.assign(sheetOf(actor), { life: bodyOf(actor).life });
    const fighter = encounter?.fighters.find(({ creature }) => creature === id);
    return {
      who: whoIs(id),
      home: whoIs(home),
      side,
      owners,
      player,
      saves,
      vitals,
      health,
      hero: actors[home].hero,
      hits: hitsIn(health.list).map((hit, i, hits) => {
        const isRecentHit = i >= hits.length - 10 || isRecent(hit.roll?.message ?? "");
        return { ...hit, age: ageOf(hit.follows ?? []), current: true, open: open(hit.stamp, isRecentHit) };
      }),
      conditions: Object.entries(actor.conditions).map(([name, { dc }]) => ({
        id: name,
        label: name.toUpperCase(),
        dc,
        remove: [{ type: "child", doc: id, name: "Item", data: { _id: name, dc }, remove: true }],
      })),
      fight: encounter && fighter && { encounter, fighter },
    };
  }

  const world: World = {
    creature(id) {
      if (Object.hasOwn(actors, id) && !read.has(id)) read.set(id, guard(readCreature(actors[id])));
      return read.get(id);
    },
    party: () => Object.values(actors).flatMap(({ id, player }) => (player && world.creature(id)) || []),
    characters: () => Object.values(actors).flatMap(({ id, hero }) => (hero && world.creature(id)) || []),
    encounter: (id) => (encounter?.id === id ? guard(encounter) : undefined),
    combats: () => [encounter ?? [], setAside ?? []].flat().map(guard),
    hasMessage: (message) => posted.includes(message),
    roll(message, index) {
      const d20 = messages[message]?.d20s[index];
      return d20 && guard({ ...readD20(d20), message, index, open: open(d20.stamp, isRecent(message), d20.kind) });
    },
    damage(message, index) {
      const damage = messages[message]?.damage[index];
      return (
        damage &&
        guard({ ...damage, message, index, age: ageOf([message]), open: open(damage.stamp, isRecent(message)) })
      );
    },
    retry: (use) => world.roll(posted.find((id) => messages[id].d20s[0]?.retry === use) ?? "", 0),
    damageRolls: () => damageRolls.map(({ id, index }) => world.damage(id, index)!),
    damageFrom: (d20) =>
      [...world.damageRolls()].flatMap((roll) => {
        const { attack, saves = {} } = messages[roll.message].damage[roll.index];
        if (attack === d20.message) return { roll, role: "attack" as const };
        return Object.values(saves).includes(d20.message) ? { roll, role: "save" as const } : [];
      }),
    victims: (roll) =>
      Object.values(actors)
        .filter(({ id, list }) => roll.against.includes(id) || (list && tiedHits(world.creature(id)!, roll).length))
        .map(({ id }) => world.creature(id)!),
    getsPast(_roll, victim, applied) {
      const { defenses = 1 } = actors[victim];
      return defenses === null ? null : Math.floor(applied * defenses);
    },
    deathSaveAfter: (d20, writes) => (d20.kind === "death" ? world.outcomeAfter(d20, writes) : null),
    outcomeAfter({ message, index }, writes) {
      const d20 = messages[message].d20s[index];
      const bought = writes
        .filter((write) => write.doc === message && write.index === index)
        .reduce(boughtAfter, d20.bought);
      return outcomeOf({ ...readD20({ ...d20, bought }), message, index, open: true });
    },
    causes(message, index, victim) {
      const { attack, saves } = messages[message]?.damage[index] ?? {};
      return [attack, saves?.[victim]].flatMap((cause) => world.roll(cause ?? "", 0) ?? []);
    },
  };
  return world;
}

/** Makes one write of the entry `id`. As in Foundry, a document that is gone counts as written. */
export function applyWrite(documents: Documents, write: Write, id: string): void {
  const actor = documents.actors[write.doc];
  const { encounter } = documents;
  if (write.type === "card") documents.cards.push(id);
  else if (write.type === "roll") {
    const d20 = documents.messages[write.doc]?.d20s[write.index];
    if (d20) d20.bought = boughtAfter(d20.bought, write);
  } else if (write.type === "lock" && encounter) {
    const fighters = encounter.fighters.map((fighter) =>
      fighter.id === write.doc ? { ...fighter, clock: { ...fighter.clock, [write.lock]: write.to } } : fighter,
    );
    documents.encounter = { ...encounter, fighters };
  } else if (write.type === "child" && write.name === "ChatMessage" && !write.doc && write.remove) {
    documents.cards = documents.cards.filter((card) => card !== write.data._id);
  } else if (!actor) return;
  else if (write.type === "hero" && Array.isArray(actor.hero)) actor.hero = applyHero(actor.hero, write);
  else if (write.type === "life") actor.state = { ...actor.state, ...write.to };
  else if (write.type === "hits") {
    actor.list = applyHits(actor.list, write);
    actor.hp = { ...play(actor.list!, stepOf(actor)).hp };
  } else if (write.type === "child") {
    const { _id: name, dc } = write.data as { _id: string; dc?: number };
    if (write.remove) delete actor.conditions[name];
    else actor.conditions[name] = dc === undefined ? {} : { dc };
  }
}
