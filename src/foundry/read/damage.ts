import { accountsFor } from "../../rules/damage/sources";
import type { Creature, DamageRoll } from "../../rules/model/world";
import type { DamageReading } from "../../systems/adapter";
import { generic } from "../../systems/generic";
import { stringAt } from "../../util/unknown";
import { adapter, flagPath, rawFlag } from "../documents";
import { ageOf } from "./hits";
import type { Message } from "./messages";
import { isRolled, recentMessages } from "./recent";
import { posted, type Reader } from "./rolls";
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
    canBeTied: !reading.appliedUnnamed && !!adapter().incoming && "reader" in parsed && parsed.reader !== generic,
  };
}

/** The damage rolls of these cards, in their order, each with its reading. */
export function* damageIn(world: Reader, messages: Message[]): Generator<[DamageRoll, DamageReading]> {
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
