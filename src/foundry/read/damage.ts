import { accountsFor } from "../../rules/damage/sources";
import type { FollowUp } from "../../rules/records";
import type { Creature, D20Roll, DamageRoll } from "../../rules/world";
import type { DamageReading } from "../../systems/adapter";
import { generic } from "../../systems/generic";
import { stringAt } from "../../util/unknown";
import { adapter, flagPath, rawFlag } from "../documents";
import { ageOf } from "./hits";
import type { Message } from "./messages";
import { isRolled, recentMessages } from "./recent";
import { posted, type Reader, recentD20s, rollerOf } from "./rolls";
import { uuidOf } from "../../util/uuid";

/** A card that reports a hit has its victim for a speaker. It holds no roll, so it is open as long as the hit is. */
function reportOf(world: Reader, message: Message, hit: string): DamageRoll {
  const { roller: victim, ...card } = posted(world, message, 0, { total: 0 });
  const open = !!world.creature(victim ?? "")?.hits.find(({ id }) => id === hit)?.open;
  return { ...card, hit, open, against: victim ? [victim] : [], total: 0, age: ageOf([card.message]) };
}

/** One of a card's damage rolls, as the rules see it. */
export function damageAt(world: Reader, message: Message, index: number): DamageRoll | undefined {
  const hit = stringAt(message, flagPath("hit"));
  if (hit) return index ? undefined : reportOf(world, message, hit);
  const { parsed } = world.open(message);
  const reading = parsed.damage[index];
  if (!reading) return undefined;
  const { total, kind, critical, otherTotal, onSave, splash, defensesMultiply, parts, unsure } = reading;
  const roll = posted(world, message, index, reading);
  return {
    ...roll,
    total,
    kind,
    critical,
    otherTotal,
    onSave,
    splash,
    defensesMultiply,
    parts,
    unsure,
    age: ageOf([roll.message]),
    canBeTied: !!adapter().incoming && "reader" in parsed && parsed.reader !== generic,
  };
}

/** The damage rolls of these cards, in their order, each with its reading. */
function* damageIn(world: Reader, messages: Message[]): Generator<[DamageRoll, DamageReading]> {
  for (const message of messages) {
    for (const [index, reading] of isRolled(message) ? world.open(message).parsed.damage.entries() : []) {
      const roll = world.damage(message.id ?? "", index);
      if (roll) yield [roll, reading];
    }
  }
}

/** The damage rolls at the end of the chat log, newest first. */
export function* recentDamage(world: Reader): Generator<DamageRoll> {
  for (const [roll] of damageIn(world, recentMessages())) yield roll;
}

/** How far from its damage an attack or save may be, in messages. */
const NEARBY = 30;

/** The messages near one, each list starting with the nearest. */
function around(message: Message): { before: Message[]; after: Message[] } {
  const messages = recentMessages();
  const age = messages.indexOf(message);
  if (age < 0) return { before: [], after: [] };
  return {
    before: messages.slice(age + 1, age + NEARBY),
    after: messages.slice(Math.max(0, age - NEARBY), age).reverse(),
  };
}

/** The actions that a damage roll came from: its own, or on a merged card those of its parts. */
const actionsOf = ({ action, parts = [] }: DamageReading): (string | undefined)[] =>
  parts.some((part) => part.action) ? [...new Set(parts.flatMap((part) => part.action ?? []))] : [action];

/**
 * The attack that damage came from, and the victim's save against it. Systems link them by action. Plain rolls have no
 * link, so there the attack is the roller's last d20, and the save the victim's nearest, with no other damage between.
 */
export function causesOf(world: Reader, message: Message, index: number, victim: string): D20Roll[] {
  const reading = world.open(message).parsed.damage[index];
  if (!reading) return [];
  return actionsOf(reading).flatMap((action) => causesWithin(world, message, { ...reading, action }, victim));
}

/** The attack and the victim's save that belong to one action. */
function causesWithin(world: Reader, message: Message, reading: DamageReading, victim: string): D20Roll[] {
  const { action } = reading;
  const roller = rollerOf(message)?.uuid;
  // The same damage rolled again belongs to another use of that action.
  const repeats = (other: Message): boolean =>
    isRolled(other) &&
    rollerOf(other)?.uuid === roller &&
    world.open(other).parsed.damage.some((damage) => damage.action === action);
  const upToRepeat = (list: Message[]): Message[] =>
    list.slice(0, list.some(repeats) ? list.findIndex(repeats) : undefined);
  const linked = (list: Message[]): D20Roll[] =>
    [...recentD20s(world, list)].flatMap(([roll, key]) => (key === action ? roll : []));

  const { before, after } = around(message);
  const earlier = action ? before : upToRepeat(before);
  // Damage can be merged into an older card, so the attack of such a part comes after it.
  const later = actionsOf(reading).length > 1 ? after : [];
  const last = linked([...earlier, ...later]).find((roll) => roll.roller === roller);
  const attack = reading.attack === undefined ? last : world.roll(message.id ?? "", reading.attack);
  const home = world.creature(victim)?.home.id;
  const save = linked([message, ...upToRepeat(after), ...upToRepeat(before)]).find(
    (roll) => roll.kind === "save" && world.creature(roll.roller ?? "")?.home.id === home,
  );
  return [attack && ["attack", "unknown"].includes(attack.kind) ? attack : [], save ?? []].flat();
}

/** The damage rolls that hang on a d20, and what the d20 is to each. */
export function damageFrom(world: Reader, d20: D20Roll): { roll: DamageRoll; role: FollowUp["role"] }[] {
  const message = game.messages.get(d20.message);
  if (!message) return [];
  const action = world.open(message).parsed.d20s[d20.index]?.action;
  const { before, after } = around(message);
  const isSave = d20.kind === "save";
  const nearby = [...damageIn(world, [message, ...after, ...(isSave || action ? before : [])])];
  return nearby.flatMap(([roll, reading]) => {
    if (!actionsOf(reading).includes(action)) return [];
    if (roll.message === d20.message && reading.confirmation === d20.index) return { roll, role: "confirmation" };
    const causes = world.causes(roll.message, roll.index, d20.roller ?? "");
    const isCause = causes.some(({ message: id, index }) => id === d20.message && index === d20.index);
    const asAttack = actionsOf(reading).length > 1 ? "part" : "attack";
    return isCause ? { roll, role: isSave ? "save" : asAttack } : [];
  });
}

/** Those whom a damage roll or its attack was meant for, and those in play who have taken it. */
export function victimsOf(world: Reader, roll: DamageRoll): Creature[] {
  const attack = world.causes(roll.message, roll.index, "").find(({ kind }) => kind !== "save");
  const scenes = new Set([
    game.scenes.active,
    game.scenes.viewed,
    game.scenes.get(game.messages.get(roll.message)?.speaker.scene ?? ""),
  ]);
  const tokenActors = [...scenes].flatMap((scene) => scene?.tokens.map(({ actor }) => actor) ?? []);
  const hurt = [...game.actors.contents, ...tokenActors]
    .flatMap((actor) => (actor && rawFlag(actor, "hits") ? (world.creature(uuidOf(actor)) ?? []) : []))
    .filter(({ hits }) => hits.some((hit) => accountsFor(hit, roll)));
  const aimedAt = [...roll.against, ...(attack?.against ?? [])].flatMap((id) => world.creature(id) ?? []);
  return [...new Set([...aimedAt, ...hurt])];
}
