import { refTo, tiedHits } from "../../damage/hits";
import type { Context } from "../../model/context";
import { CRITICAL_FAILURE } from "../../model/degrees";
import type { EntryOf } from "../../model/entry";
import type { RollRef } from "../../model/places";
import type { FollowUp } from "../../model/table";
import type { D20Roll } from "../../model/world";

export const mayBeAttack = (roll?: D20Roll): roll is D20Roll => roll?.kind === "attack" || roll?.kind === "unknown";

/** What it means for damage that a Stride got out of range (S37). Where that is in doubt, the GM is asked on its card. */
export function rangeFollowUps({ world }: Context, use: EntryOf<"use">): FollowUp[] {
  const { message, index = 0, interrupts } = use;
  const victim = (use.ally ?? use.who).id;
  const on = (roll: RollRef, cause: RollRef, isSure = true): FollowUp => ({
    ...refTo(roll),
    cause: refTo(cause),
    role: "range",
    from: null,
    to: isSure ? CRITICAL_FAILURE : null,
    victim,
  });
  if (!message) {
    const theirs = [...world.damageRolls()].filter(({ open, roller }) => open && !!roller && roller === interrupts?.id);
    return theirs.slice(0, 1).map((roll) => on(roll, roll, false));
  }
  const attack = world.roll(message, index);
  if (!mayBeAttack(attack)) return [on({ message, index }, { message, index })];
  const rolled = world
    .damageFrom(attack)
    .map(({ roll, role, inDoubt }) => on(roll, attack, role === "attack" && !inDoubt));
  return [...rolled, { ...on(attack, attack), early: true }];
}

/** The rescue that must be undone before a Stride can be ruled out of range, if there is one. */
export function rescueInRange(context: Context, use: EntryOf<"use">): string | undefined {
  const victim = context.world.creature((use.ally ?? use.who).id);
  const struck = rangeFollowUps(context, use).filter(({ to, early }) => to !== null && !early);
  return struck.flatMap((roll) => (victim ? tiedHits(victim, roll) : [])).find(({ rescue }) => rescue)?.rescue;
}
