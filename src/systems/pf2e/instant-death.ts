/**
 * Death by massive damage or by a death effect. By default the system only says so in a sentence on its card, and leaves
 * the character looking like any other at 0 hit points. So the adapter notes it in a flag, until they have some again.
 */
import { takenOf } from "../../rules/damage/replay";
import { at, listAt, numberAt } from "../../util/unknown";
import type { Services } from "../adapter";
import { HP } from "../common/pools";
import { contextOf, creatureOf } from "./data";
import { systemFlagAt, ownFlag } from "./flags";

const SLAIN = ownFlag("slain");

const BY_DAMAGE = 1;
export const BY_DEATH_EFFECT = 2;

/** What killed a character outright, or 0. */
export const slainOf = (actor: Actor.Implementation): number => numberAt(actor, SLAIN) ?? 0;

export async function setSlain(actor: Actor.Implementation, cause: number): Promise<void> {
  if (slainOf(actor) !== cause) await actor.update({ [SLAIN]: cause });
}

/** Twice a creature's full hit points, stamina included. */
export function massiveDamageOf(actor: Actor.Implementation): number {
  const { hp } = creatureOf(actor).system.attributes;
  return 2 * (hp.max + hp.sp.max);
}

function causeOfDeath(actor: Actor.Implementation, options: string[], dealt: number): number {
  const immunities = listAt(actor, "system.attributes.immunities");
  if (options.includes("item:trait:death") && !immunities.some((one) => at(one, "type") === "death-effects")) {
    return BY_DEATH_EFFECT;
  }
  return options.includes("item:slug:disintegrate") || dealt >= massiveDamageOf(actor) ? BY_DAMAGE : 0;
}

/** The card that reports a hit carries the traits of what dealt it. */
function noteInstantDeath(services: Services, card: ChatMessage.Implementation): void {
  const actor = card.speakerActor;
  const isDamage = systemFlagAt(card, "appliedDamage.isHealing") === false;
  const leftAtZero = isDamage && numberAt(actor, `${HP}.value`) === 0;
  if (!actor || !leftAtZero || slainOf(actor)) return;
  const last = services.lastHit(actor);
  const dealt = last ? takenOf(last.hit) : 0;
  if (dealt > 0) void setSlain(actor, causeOfDeath(actor, contextOf(card).options, dealt));
}

export function watchInstantDeath(services: Services): void {
  Hooks.on("createChatMessage", (card, _options, userId) => {
    if (userId === game.user.id) noteInstantDeath(services, card);
  });
  Hooks.on("preUpdateActor", (actor, changes) => {
    const regainsHp = (numberAt(changes, `${HP}.value`) ?? 0) > 0;
    if (regainsHp && slainOf(actor)) foundry.utils.setProperty(changes, SLAIN, 0);
  });
}
