import type { CommandOf } from "../commands";
import type { Draft, Verdict } from "../context";
import type { Offer } from "../effects/effect";
import type { EffectId } from "../fields";
import { entryKey, isUndone, lockKey, standing } from "../ledger/history";
import type { LastingEffect } from "../records";
import { alliesOf, controls } from "../sides";
import { acting, extraTurns, isTurn, turnRefOf, turnsOf } from "./turns";
import type { Creature } from "../world";

function lastingEffectFor({ table, entry }: Draft, effect: EffectId, { who, fight }: Creature): LastingEffect {
  const lasting = { id: entry.id, effect, who, turns: 0 };
  if (!fight) return lasting;
  return {
    ...lasting,
    stamp: turnRefOf(fight.encounter),
    fighter: fight.fighter.id,
    turns: turnsOf(table, fight).turns,
  };
}

/** Says whose action or turn is interrupted, and shows the effect on the tracker (S21, S24, S27, S30, S37). */
export function planInterruption({ beneficiary, use, roll }: Offer, draft: Draft): void {
  const { table, entry, world } = draft;
  const { fight } = beneficiary;
  const offTurn = fight && !isTurn(table, fight);
  const actor = offTurn && fight.encounter.fighters.find(({ id }) => id === acting(table, fight.encounter))?.creature;
  entry.interrupts = world.creature(roll?.roller ?? (actor || ""))?.who;
  if (use.effect === "extraAction") entry.mode = offTurn ? "reaction" : "action";
  if (use.effect === "stride") entry.mode = use.mode ?? (offTurn || roll ? "interrupt" : undefined);
  if (!fight) return;
  table.lastingEffects.push({
    ...lastingEffectFor(draft, use.effect, beneficiary),
    mode: entry.mode,
    interrupts: entry.interrupts,
  });
  // An extra turn lifts its taker's locks, so what they use next hangs on it.
  if (use.effect === "extraTurn") entry.touches.push(...["shard", "hero"].map((l) => lockKey(l, fight.fighter.id)));
}

/** S31, S36 */
export function planGrants({ beneficiary }: Offer, draft: Draft): void {
  for (const creature of [beneficiary, ...alliesOf(draft, beneficiary)]) {
    draft.table.lastingEffects.push(lastingEffectFor(draft, "grantMajor", creature));
  }
}

/** Ends the innermost extra turn, and so hands back to whoever it interrupted (S35). */
export function endTurn(draft: Draft, { id }: CommandOf<"endTurn">): Verdict {
  const { table, entry, world } = draft;
  const lasting = table.lastingEffects.find((m) => m.id === id && m.effect === "extraTurn");
  const encounter = world.encounter(lasting?.stamp?.combat ?? "");
  if (!lasting || !encounter) return "invalid:entry";
  if (!controls(draft, world.creature(lasting.who.id))) return "not-allowed";
  if (extraTurns(table, encounter).at(-1) !== lasting) return "not-your-turn";
  lasting.ended = true;
  entry.who = lasting.who;
  entry.touches.push(entryKey(id));
  return undefined;
}

/** Records that a Stride took its user out of the range of what it interrupted (S37). */
export function outOfRange({ entry, history }: Draft, { id }: CommandOf<"outOfRange">): Verdict {
  const use = history.get(id);
  if (use?.type !== "use" || use.mode !== "interrupt" || isUndone(history, id)) return "invalid:entry";
  if (standing(history, entryKey(id), "outOfRange").length) return "no-effect";
  Object.assign(entry, { who: use.ally ?? use.who, audience: use.audience });
  entry.touches.push(entryKey(id));
  return undefined;
}
