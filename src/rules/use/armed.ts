import type { CommandOf } from "../commands";
import { asGm, type Context, type Draft, type Verdict } from "../context";
import type { Offer } from "../effects/effect";
import { EFFECTS } from "../effects";
import { rollKey } from "../ledger/history";
import { offerFor } from "./offer";
import type { Armed } from "../records";
import { direction, rollWrite, without } from "../effects/roll-effects";
import { areOpponents, controls, isAmong, same } from "../sides";
import { perform } from "./use";
import type { D20Roll, Twice } from "../world";

/** A d20 that is about to be rolled, or just was. `twice` is the system's own advantage or fortune. */
type Upcoming = Pick<D20Roll, "roller" | "against" | "kind" | "twice" | "cancelled">;

function offerForArmed(context: Context, armed: Armed, roll?: D20Roll): Offer | undefined {
  const { effect, who, ally, against, pay, text } = armed;
  const payer = context.world.creature(who.id);
  const use = { type: "use", actor: who.id, effect, ally: ally?.id, against, pay, narration: text } as const;
  return (
    payer && offerFor(asGm(context), payer, { ...use, message: roll?.message, roll: roll?.index }, roll && armed.id)
  );
}

const isPayable = (offer?: Offer): boolean => !!offer && !offer.refusal;

/** Whether an armed effect is for this roll: surely, or only if the GM says so, as when no target is known (B3). */
export function meets(context: Context, armed: Armed, roll: Upcoming): "yes" | "maybe" | undefined {
  const { table, world } = context;
  const beneficiary = world.creature((armed.ally ?? armed.who).id);
  const roller = world.creature(roll.roller ?? "");
  const kind = roll.kind === "death" ? "save" : roll.kind;
  const named = armed.kind ? armed.kind === kind : kind !== "flat";
  const stacks = !EFFECTS[armed.effect].bonus && (roll.twice === direction(armed) || !!roll.cancelled);
  if (!beneficiary || stacks || (!named && kind !== "unknown")) return undefined;
  const sure = named ? "yes" : "maybe";
  if (!armed.against) return same(beneficiary, roller) ? sure : undefined;
  if ((roller && !areOpponents(table, beneficiary, roller)) || roll.kind === "initiative" || roll.kind === "death") {
    return undefined;
  }
  if (!roll.against.length) return "maybe";
  return isAmong(context, beneficiary, roll.against) ? sure : undefined;
}

/** The armed effects that go into a roll, and how it is then rolled. None stacks, and opposites cancel (B3). */
export function firing(
  context: Context,
  candidates: Armed[],
  roll: Upcoming,
): { armed: Armed[]; twice: Twice; bonus: number } {
  const armed = candidates
    .filter((a) => meets(context, a, roll) === "yes" && isPayable(offerForArmed(context, a)))
    .filter((a, i, all) => all.findIndex((b) => b.effect === a.effect && !b.against === !a.against) === i);
  const bonus = armed.reduce((sum, { effect }) => sum + (EFFECTS[effect].bonus ?? 0), 0);
  const twice = armed.reduce<number>((sum, a) => sum + (EFFECTS[a.effect].bonus ? 0 : direction(a)), roll.twice);
  return { armed, bonus, twice: Math.sign(twice) as Twice };
}

/** Takes an effect off a roll that claimed it but cannot pay: it was disarmed meanwhile, or another roll came first. */
function strip({ entry, history }: Draft, id: string, roll: D20Roll): Verdict {
  const arming = history.get(id);
  if (arming?.type !== "arm" || !arming.effect) return "invalid:entry";
  const { effect, who, against } = arming;
  const { message, index, audience } = roll;
  Object.assign(entry, { type: "strip", effect, who, armed: id, message, index, audience });
  entry.touches.push(rollKey(roll));
  entry.writes.push(rollWrite(entry.id, roll, without(roll, { effect, against }, EFFECTS[effect].bonus)));
  return undefined;
}

/** Pays for an armed effect now that its die is thrown, and applies it unless the roll already has it. */
export function fire(draft: Draft, { id, message, roll: index = 0 }: CommandOf<"fire">): Verdict {
  const { table, world, history } = draft;
  const roll = world.roll(message, index);
  if (!roll) return "invalid:message";
  if (history.touching(rollKey(roll)).some(({ armed }) => armed === id)) return "no-effect";
  const armed = table.armed.find((a) => a.id === id);
  const offer = armed && offerForArmed(draft, armed, roll);
  const claimed = roll.armed.includes(id);
  // Only a roll that the effect could have gone into pays for it, whatever its author wrote on it.
  const fits = armed && roll.natural && meets(draft, armed, claimed ? { ...roll, twice: 0 } : roll);
  if (claimed && !(fits && isPayable(offer))) return strip(draft, id, roll);
  if (!offer) return "invalid:entry";
  if (!fits) return "wrong-roll";
  if (!offer.refusal) perform(offer, draft);
  return offer.refusal;
}

export function disarm(draft: Draft, { id }: CommandOf<"disarm">): Verdict {
  const { table, entry, world } = draft;
  const armed = table.armed.find((a) => a.id === id);
  if (!armed) return "invalid:entry";
  if (!controls(draft, world.creature(armed.who.id))) return "not-allowed";
  table.armed = table.armed.filter((a) => a !== armed);
  Object.assign(entry, { effect: armed.effect, who: armed.who });
  return undefined;
}
