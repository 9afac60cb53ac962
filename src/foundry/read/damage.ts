import { tiedHits } from "../../rules/damage/hits";
import type { Creature, DamageRoll } from "../../rules/model/world";
import type { DamageReading } from "../../systems/adapter";
import { generic } from "../../systems/generic";
import { attempt } from "../../util/attempt";
import { at, stringAt } from "../../util/unknown";
import { actorAt, adapter, flagPath } from "../documents";
import { ageOf } from "./hits";
import { type Message, sourceOf } from "./messages";
import { isRolled } from "./recent";
import { posted, type Reader } from "./rolls";
import { uuidOf } from "../../util/uuid";

/** A card that reports a hit has its victim for a speaker. It holds no roll, so it is open as long as the hit is. */
function reportOf(world: Reader, message: Message, hit: string): DamageRoll {
  const { roller: victim, ...card } = posted(world, message, 0, { total: 0 });
  const open = !!world.creature(victim ?? "")?.hits.find(({ id }) => id === hit)?.open;
  return { ...card, hit, open, against: victim ? [victim] : [], total: 0, age: ageOf([card.message]) };
}

/** One of a card's damage rolls, as the rules see it, with all that its system read. */
export function damageAt(world: Reader, message: Message, index: number): DamageRoll | undefined {
  const hit = stringAt(message, flagPath("hit"));
  if (hit) return index ? undefined : reportOf(world, message, hit);
  const { parsed } = world.open(message);
  const reading = parsed.damage[index];
  if (!reading) return undefined;
  return {
    ...reading,
    ...posted(world, message, index, reading),
    age: ageOf([message.id ?? ""]),
    canBeTied: !reading.appliedUnnamed && !!adapter().incoming && "reader" in parsed && parsed.reader !== generic,
  };
}

/** The damage rolls of these cards, in their order. */
export function* damageIn(world: Reader, messages: Message[]): Generator<DamageRoll & DamageReading> {
  for (const message of messages) {
    for (const index of isRolled(message) ? world.open(message).parsed.damage.keys() : []) {
      const roll = world.damage(message.id ?? "", index);
      if (roll) yield roll;
    }
  }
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
  // The list is text, so this passes over nearly everyone without reading it.
  const mayHaveTaken = (actor: unknown): boolean =>
    JSON.stringify(at(actor, flagPath("hits.list")) ?? "").includes(roll.message);
  const hurt = [...game.actors.contents, ...tokenActors]
    .flatMap((actor) => (actor && mayHaveTaken(actor) ? (world.creature(uuidOf(actor)) ?? []) : []))
    .filter((creature) => tiedHits(creature, roll).length);
  const aimedAt = [...roll.against, ...(attack?.against ?? [])].flatMap((id) => world.creature(id) ?? []);
  return [...new Set([...aimedAt, ...hurt])];
}

/** What gets past a victim's defenses of this much of a roll. Null if only the table can tell. */
export function getsPast({ message, total }: DamageRoll, victim: string, applied: number): number | null {
  const [actor, card] = [actorAt(victim), game.messages.get(message)];
  if (!actor || !card || !total) return null;
  if (attempt(() => adapter().hasDefenses?.(actor, sourceOf(card))) === false) return applied;
  // A half was rounded down already, and another ratio must not be rounded down for being inexact.
  const multiplier = applied === Math.floor(total / 2) ? 1 / 2 : applied / total + 1e-9;
  return attempt(() => adapter().getsPast?.(actor, sourceOf(card), multiplier)) ?? null;
}
