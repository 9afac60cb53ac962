import { isOpen } from "../../rules/combat/openness";
import type { D20Roll, DamageRoll, Posted, World } from "../../rules/world";
import type { D20Reading, DamageReading } from "../../systems/adapter";
import { totalWith, twiceOf } from "../../systems/d20/roll-data";
import { rangeOf } from "../../systems/d20/changes";
import { stringAt, stringsAt } from "../../util/unknown";
import { audienceOf, type Message, type OpenedMessage } from "./messages";
import { actorAt, flagPath } from "../documents";
import { isRolled, latestRolls, recentMessages } from "./recent";
import { isOfEarlierSession, turnRefOn } from "../record/rolls";

/** A world that can also open its messages, once each. */
export interface Reader extends World {
  open(message: Message): OpenedMessage;
}

/** Who rolled. A speaker is whatever the author chose, so it counts only if the author may speak for it. */
export function rollerOf({ speakerActor, author }: Message): Actor.Implementation | undefined {
  if (!author || author.isGM) return speakerActor ?? undefined;
  return (speakerActor?.testUserPermission(author, "OWNER") ? speakerActor : author.character) ?? undefined;
}

/** Who can see a roll, where not everyone can. One that is for GMs alone has fewer viewers than its card. */
function viewersOf(message: Message, gmOnly = false): string[] | undefined {
  const audience = audienceOf(message);
  if (!gmOnly) return audience;
  return game.users.filter(({ id, isGM }) => isGM && (audience?.includes(id) ?? true)).map(({ id }) => id);
}

function posted(world: World, message: Message, index: number, reading: D20Reading | DamageReading): Posted {
  const d20 = "data" in reading ? reading : undefined;
  const roller = (d20?.roller ? actorAt(d20.roller) : rollerOf(message))?.uuid;
  const kind = d20?.kind ?? "unknown";
  const aimed = kind === "attack" || kind === "unknown" ? stringsAt(message, flagPath("targets")) : [];
  const against = (reading.against ?? aimed).flatMap((uuid) => actorAt(uuid)?.uuid ?? []).filter((id) => id !== roller);
  const stamp = turnRefOn(message);
  const encounter = world.encounter(stamp?.combat ?? "") ?? world.creature(roller ?? "")?.fight?.encounter;
  const initiative = kind === "initiative" && stamp?.combat === encounter?.id;
  const open = !isOfEarlierSession(message) && isOpen(encounter, stamp, latestRolls().has(message), initiative);
  return { message: message.id ?? "", index, roller, against, audience: viewersOf(message, d20?.gmOnly), open };
}

export function d20At(world: Reader, message: Message, index: number): D20Roll | undefined {
  const edit = world.open(message).edits[index];
  if (!edit) return undefined;
  const { reading, data, natural, shift } = edit;
  return {
    ...posted(world, message, index, reading),
    ...(reading.moot?.(world.open(message).edits) && { open: false }),
    kind: reading.kind,
    natural: reading.fixed || !natural ? null : natural,
    total: data.total,
    twice: twiceOf(data),
    cancelled: reading.cancelled,
    rerolled: !!reading.rerolled,
    armed: reading.armed ?? [],
    range: rangeOf(reading),
    shift,
    shown: !!reading.shown,
    outcomeShown: reading.outcomeShown,
    dieHidden: reading.veiled,
    degree: (face, bonus = 0) =>
      reading.degree?.(face ?? natural, (face ? totalWith(data, face) : data.total) + bonus) ?? null,
  };
}

export function damageAt(world: Reader, message: Message, index: number): DamageRoll | undefined {
  const hit = stringAt(message, flagPath("hit"));
  const reading = world.open(message).card.damage[index] ?? (hit && !index ? { total: 0 } : undefined);
  if (!reading) return undefined;
  const damage = { ...posted(world, message, index, reading), time: message.timestamp };
  if (!hit) return damage;
  // A card that reports a hit has its victim for a speaker. It holds no roll, so it is open as long as the hit is.
  const open = !!world.creature(damage.roller ?? "")?.hits.find(({ id }) => id === hit)?.open;
  return { ...damage, hit, open, roller: undefined, against: damage.roller ? [damage.roller] : [] };
}

/** The d20s of the recent cards, newest first, each with the key that links it to its action. */
export function* recentD20s(world: Reader, messages = recentMessages()): Generator<[D20Roll, string | undefined]> {
  for (const message of messages.filter(isRolled)) {
    for (const { index, reading } of world.open(message).edits.toReversed()) {
      const roll = world.roll(message.id ?? "", index);
      if (roll) yield [roll, reading.action];
    }
  }
}

/** How far from its damage an attack or save may be, in messages. */
const NEARBY = 30;

/**
 * The attack that damage came from, and the victim's save against it (S18). Systems link them by action. Plain rolls
 * have no link, so there the attack is the roller's last d20, and the save the victim's last, since other damage.
 */
export function causesOf(world: Reader, message: Message, index: number, victim: string): D20Roll[] {
  const reading = world.open(message).card.damage[index];
  const place = recentMessages().indexOf(message);
  if (!reading) return [];
  const { action } = reading;
  const roller = rollerOf(message)?.uuid;
  // The same damage rolled again belongs to another use of that action.
  const repeats = (other: Message): boolean =>
    isRolled(other) &&
    rollerOf(other)?.uuid === roller &&
    world.open(other).card.damage.some((d) => d.action === action);
  const before = place < 0 ? [] : recentMessages().slice(place + 1, place + NEARBY);
  const after = recentMessages().slice(Math.max(0, place - NEARBY), Math.max(0, place));
  const until = (list: Message[]): Message[] => list.slice(0, list.some(repeats) ? list.findIndex(repeats) : undefined);
  const linked = (list: Message[]): D20Roll[] =>
    [...recentD20s(world, list)].flatMap(([roll, key]) => (key === action ? roll : []));
  const last = linked(action ? before : until(before)).find((roll) => roll.roller === roller);
  const attack = reading.attack === undefined ? last : world.roll(message.id ?? "", reading.attack);
  const home = world.creature(victim)?.home.id;
  const save = linked([message, ...until(after.toReversed()), ...until(before)]).find(
    (roll) => roll.kind === "save" && world.creature(roll.roller ?? "")?.home.id === home,
  );
  return [attack && ["attack", "unknown"].includes(attack.kind) ? attack : [], save ?? []].flat();
}
