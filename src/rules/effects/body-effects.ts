import type { CommandOf } from "../commands";
import type { Context, Draft, Verdict } from "../context";
import type { Offer } from "./effect";
import { entryKey, hitKey, isUndone, rollKey, standing } from "../ledger/history";
import { outcomeOf } from "./roll-effects";
import { invert, type LifeState, lifeWrites, NO_HP } from "../ledger/writes";
import type { Creature, Vitals } from "../world";

/** Closes a creature's way back from its present fall (S32). */
export function settle({ table, entry }: Draft, { who, hits }: Creature, dead: boolean): void {
  const others = table.settled.filter(({ id }) => id !== who.id);
  table.settled = [...others, { id: who.id, hit: hits.at(-1)?.id, dead, by: entry.id }];
}

/** Dying, or dead with the death not yet confirmed (S32). */
export function isFalling({ table }: Context, { who, hits, vitals: { life } }: Creature): boolean {
  if (life !== "dying" && life !== "dead") return false;
  const fall = table.settled.find(({ id }) => id === who.id);
  if (!fall) return true;
  const later = hits.slice(hits.findIndex(({ id }) => id === fall.hit) + 1);
  // A corpse that is hit again stays dead. One that had hit points again by then had been raised.
  return fall.dead ? later.some(({ hp }) => hp > 0) : life === "dead" || later.length > 0;
}

export function checkFalling({ beneficiary }: Offer, context: Context): Verdict {
  if (!beneficiary.vitals.hp) return "no-hp";
  return isFalling(context, beneficiary) ? undefined : "not-dying";
}

function setBody({ entry }: Draft, { who, vitals }: Creature, value: number, state: LifeState): void {
  const by = { ...NO_HP, value: value - (vitals.hp?.value ?? 0) };
  entry.writes.push({ type: "hp", doc: who.id, by }, ...lifeWrites(who.id, vitals.states.now, state));
}

/** A rescue sets hit points outright, so the hits before it have nothing left to give back. */
function rescue(draft: Draft, creature: Creature, value: number, state: LifeState): void {
  draft.entry.amount = value;
  draft.entry.touches.push(...creature.hits.map(({ id }) => hitKey(id)));
  setBody(draft, creature, value, state);
}

/** The hit points that `wardDeath` leaves (S28, S32). */
export const wardedHp = ({ hp, level, conMod, max }: Vitals): number =>
  Math.max(hp?.value ?? 0, Math.min(max, Math.max(1, level + conMod)));

export function planWard({ beneficiary }: Offer, draft: Draft): void {
  const { vitals } = beneficiary;
  rescue(draft, beneficiary, wardedHp(vitals), vitals.states.awake);
}

/** The hit points that `cheatDeath` leaves (H9, H14). */
export const cheatedHp = ({ floor }: Vitals): number => (floor ? 0 : -1);

export const checkCheat = (offer: Offer, context: Context): Verdict =>
  checkFalling(offer, context) ?? ((offer.payer.vitals.hp?.value ?? 0) > 0 ? "not-hp-damage" : undefined);

export function planCheat({ payer }: Offer, draft: Draft): void {
  rescue(draft, payer, cheatedHp(payer.vitals), payer.vitals.states.stable);
  settle(draft, payer, false);
}

/** The hit points that `recoverHp` gives (H7, H13, H14). */
export const recoveredHp = ({ hp, max, conScore, conMod }: Vitals): number =>
  Math.min(max - (hp?.value ?? 0), Math.max(0, conScore ?? 10 + 2 * conMod));

export function checkRecover({ payer: { vitals } }: Offer): Verdict {
  if (!vitals.hp || vitals.life === "dead") return "no-hp";
  return recoveredHp(vitals) > 0 ? undefined : "full-hp";
}

export function planRecover({ payer }: Offer, draft: Draft): void {
  const { hp, life, states } = payer.vitals;
  const value = (hp?.value ?? 0) + (draft.entry.amount = recoveredHp(payer.vitals));
  setBody(draft, payer, value, life !== "up" && value > 0 ? states.awake : {});
}

/** The condition and save that a use names. Where there is just one, it need not be named (H15). */
function choose<T extends { id: string }>(choices: T[], id?: string): T | undefined {
  return id === undefined && choices.length === 1 ? choices[0] : choices.find((choice) => choice.id === id);
}

export function checkRetry({ payer, use }: Offer, { user }: Context): Verdict {
  if (use.dc !== undefined && !user.gm) return "not-allowed";
  if (!payer.conditions.length) return "no-condition";
  return choose(payer.conditions, use.condition) && choose(payer.saves, use.save) ? undefined : "invalid:choice";
}

export function planRetry({ payer, use }: Offer, { entry }: Draft): void {
  const condition = choose(payer.conditions, use.condition);
  const save = choose(payer.saves, use.save);
  if (!condition || !save) return;
  const dc = use.dc ?? condition.dc;
  entry.retry = { condition: condition.id, label: condition.label, dc };
  entry.writes.push({ type: "save", doc: payer.who.id, save: save.id, dc });
}

/** Settles a retried save, by its DC or by the GM's word. The verdict follows a changed roll (H15, B1). */
export function judge({ entry, history, world }: Draft, command: CommandOf<"judge">): Verdict {
  const use = history.get(command.id);
  if (!use?.retry || use.type !== "use" || isUndone(history, use.id)) return "invalid:entry";
  const { condition, dc } = use.retry;
  const roll = world.retry(use.id);
  const outcome = roll && (outcomeOf(roll) ?? (dc === undefined ? null : Number(roll.total >= dc) + 1 + roll.shift));
  const success = command.success ?? (typeof outcome === "number" ? outcome >= 2 : undefined);
  const mode = success ? "success" : "failure";
  const last = standing(history, entryKey(use.id), "judge").at(-1);
  const byHand = command.success !== undefined || undefined;
  // Only the GM takes back a success that the GM gave.
  if (success === undefined || last?.mode === mode || (!success && last?.byHand && !byHand)) return "no-effect";
  Object.assign(entry, { mode, byHand, who: use.who, retry: use.retry, audience: roll?.audience });
  entry.touches.push(entryKey(use.id), ...(roll ? [rollKey(roll)] : []));
  const found = world.creature(use.who?.id ?? "")?.conditions.find(({ id }) => id === condition);
  entry.writes.push(...(success ? (found?.remove ?? []) : invert(last?.writes ?? [])));
  return undefined;
}
