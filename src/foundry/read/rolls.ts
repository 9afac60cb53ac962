import { isOpen } from "../../rules/combat/openness";
import type { WriteOf } from "../../rules/model/writes";
import type { D20Roll, Posted, World } from "../../rules/model/world";
import type { D20Reading, DamageReading, Edit } from "../../systems/adapter";
import { likelyFaces, throwDie } from "../../systems/d20/die-modifiers";
import { d20Of, totalWith, twiceOf } from "../../systems/d20/roll-data";
import { rangeOf } from "../../systems/changes";
import { stringsAt } from "../../util/unknown";
import { audienceOf, boughtAfter, editsWith, type Message, type OpenedMessage } from "./messages";
import { actorAt, flagPath, gmIds } from "../documents";
import { isRolled, latestRolls, recentMessages } from "./recent";
import { isOfEarlierSession, turnRefOn } from "./roll-notes";
import { uuidOf } from "../../util/uuid";
import { rollerOf } from "./players";

/** A world that can also open its messages, once each. */
export interface Reader extends World {
  open(message: Message): OpenedMessage;
}

/** Who made a roll and against whom, who can see it, and whether it is still open. */
export function posted(world: World, message: Message, index: number, reading: D20Reading | DamageReading): Posted {
  const d20 = "data" in reading ? reading : undefined;
  const roller = uuidOf(d20?.roller ? actorAt(d20.roller) : rollerOf(message));
  const kind = d20?.kind ?? "unknown";
  const targets = kind === "attack" || kind === "unknown" ? stringsAt(message, flagPath("targets")) : [];
  const against = (reading.against ?? targets)
    .flatMap((uuid) => actorAt(uuid)?.uuid ?? [])
    .filter((id) => id !== roller);
  const turn = turnRefOn(message);
  const encounter = world.encounter(turn?.combat ?? "") ?? world.creature(roller ?? "")?.fight?.encounter;
  const initiative = kind === "initiative" && turn?.combat === encounter?.id;
  const open = !isOfEarlierSession(message) && isOpen(encounter, turn, latestRolls().has(message), initiative);
  const viewers = audienceOf(message);
  // A roll that is for GMs alone has fewer viewers than its card.
  const audience = reading.gmOnly ? gmIds().filter((id) => viewers?.includes(id) ?? true) : viewers;
  return { message: message.id ?? "", index, roller, against, audience, open };
}

export function d20At(world: Reader, message: Message, index: number): D20Roll | undefined {
  const edit = world.open(message).edits[index];
  if (!edit) return undefined;
  const { reading, data, natural, shift } = edit;
  const modifiers = (): string[] => d20Of(data)?.die.modifiers ?? [];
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
    outcomeShown: !!reading.outcomeShown,
    dieTellsOutcome: (face = natural) => !shift && !reading.veiled && !!reading.givesOutcomeAway?.(face),
    dieHidden: reading.veiled,
    dieShownTo: reading.dieShownTo,
    newDie: { faces: () => likelyFaces(modifiers()), throw: (d20) => throwDie(modifiers(), d20) },
    degree: (face, bonus = 0) =>
      reading.degree?.(face ?? natural, (face ? totalWith(data, face) : data.total) + bonus) ?? null,
  };
}

/** A d20 as it will be once these writes are made. */
export function editAfter(world: Reader, d20: D20Roll, writes: WriteOf<"roll">[]): Edit | undefined {
  const message = game.messages.get(d20.message);
  if (!message) return undefined;
  const { parsed, bought } = world.open(message);
  const own = writes.filter(({ doc }) => doc === d20.message);
  return editsWith(parsed, own.reduce(boughtAfter, bought))[d20.index];
}

/** The d20s of the recent cards, newest first, each with its reading. */
export function* recentD20s(world: Reader, messages = recentMessages()): Generator<[D20Roll, D20Reading]> {
  for (const message of messages.filter(isRolled)) {
    for (const { index, reading } of world.open(message).edits.toReversed()) {
      const roll = world.roll(message.id ?? "", index);
      if (roll) yield [roll, reading];
    }
  }
}
