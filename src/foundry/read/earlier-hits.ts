/** Makes a list of the hits that versions before 1.3 kept, by recording them one by one, as each found its victim. */
import * as v from "valibot";
import { blowFrom } from "../../rules/damage/amounts";
import { isSameRoll, refTo } from "../../rules/damage/hits";
import { leftOf } from "../../rules/damage/play";
import { healthOf, withItem } from "../../rules/damage/sheet";
import { effectsUnder } from "../../rules/effects";
import type { EntryOf } from "../../rules/model/entry";
import { flag, maybeNum, maybeStr, num, str } from "../../rules/model/fields";
import { isUndone, standing } from "../../rules/model/history";
import { Hit, Hp, type HpList, Marks, NO_HP, type Reduction, type Step } from "../../rules/model/hit-points";
import { RollRef } from "../../rules/model/places";
import type { Sheet, World } from "../../rules/model/world";
import { at } from "../../util/unknown";
import { flagPath } from "../documents";
import { history, saved } from "../storage/store";

export const EarlierHit = v.object({
  ...v.pick(Hit, ["id", "session", "stamp", "follows", "kind", "drains", "reductions", "struck", "reverted"]).entries,
  victim: str,
  amount: num,
  message: maybeStr,
  index: maybeNum,
  applied: maybeNum,
  typed: flag,
  likely: v.optional(v.object({ ...RollRef.entries, fit: maybeStr })),
  /** What it met. Version 1.1 kept no `before`, only `hp` and what was `lost`. */
  before: v.optional(Hp),
  hp: num,
  lost: Hp,
  state: Marks,
  /** From version 1.1: it passed the buffer by, and the use that reduced it as it landed. */
  direct: flag,
  ward: maybeStr,
});
export type EarlierHit = v.InferOutput<typeof EarlierHit>;

const answersTo = ({ id }: EarlierHit): EntryOf<"use">[] => standing(history(), `hit:${id}`, "use");

const effectOf = ({ effect }: Pick<EntryOf<"use">, "effect">): ReturnType<typeof effectsUnder>["step"] =>
  effectsUnder()[effect];

/** The hit points that each hit met. Where one does not say how full the other pools were, that is worked back. */
function hpMet(hits: EarlierHit[], now: Hp): Hp[] {
  let next = now;
  const met = hits.toReversed().map(({ before, hp, lost, direct }) => {
    const temp = lost.temp + (lost.value ? 0 : next.temp);
    return (next = before ?? { value: hp, temp, buffer: lost.buffer + (lost.value && !direct ? 0 : next.buffer) });
  });
  return met.reverse();
}

/** Version 1.1 noted a reduction only in the ledger. */
function reductionsOf(old: EarlierHit): Reduction[] | undefined {
  const early = history().get(old.ward ?? "");
  const paidEarly = early?.type === "use" && !isUndone(history(), early.id) ? [early] : [];
  const use = [...answersTo(old), ...paidEarly].find((one) => effectOf(one).on === "damage");
  return old.reductions ?? (use && [{ id: use.id, share: effectOf(use).damageShare ?? 1 }]);
}

/** A typed loss that only looked like a roll is now tied to it: as the card had asked for it, or as it was typed. */
function tieOfTyped(world: World, { amount, likely, victim }: EarlierHit): Partial<Hit> {
  const roll = likely?.fit ? world.damage(likely.message, likely.index) : undefined;
  if (!roll) return { near: likely && refTo(likely) };
  const paid = saved().table.pendingReductions.filter((one) => one.victim === victim && isSameRoll(roll, one));
  const reductions = paid.map((one) => ({ id: one.id, share: effectOf(one).damageShare ?? 1 }));
  if (paid.length && leftOf(roll.total, { reductions }) === amount)
    return { landed: blowFrom(roll, roll.total), reductions };
  return { landed: { ...blowFrom(roll, amount), unheeded: paid.map(({ id }) => id) } };
}

function hitFrom(world: World, old: EarlierHit): Hit {
  const { id, session, stamp, follows, kind, struck, amount, message, index = 0, applied = amount } = old;
  const drains = old.drains ?? (old.direct ? ["temp", "value"] : undefined);
  const reductions = reductionsOf(old);
  const hit: Hit = { type: "hit", id, session, stamp, follows, kind, drains, struck, reductions, landed: { amount } };
  const typed = old.typed ? amount : undefined;
  if (!message) return { ...hit, typed, ...(!reductions && tieOfTyped(world, old)) };
  const roll = world.damage(message, index);
  const blow = roll ? blowFrom(roll, applied, amount) : { amount, applied, roll: { message, index } };
  const [click] = standing(history(), `hit:${id}`, "settleDamage");
  if (!click) return { ...hit, typed, landed: blow };
  const unheeded = reductions?.map((reduction) => reduction.id);
  return { ...hit, typed, landed: { ...blow, unheeded }, amended: [{ by: click.id, blow }] };
}

/** The list that an actor's earlier hits come to, with the rescues that the ledger has between them. */
export function listOfEarlier(
  world: World,
  actor: object,
  sheet: Sheet,
  step: Step,
  earlier: EarlierHit[],
): HpList | undefined {
  const hits = earlier.filter(({ reverted }) => !reverted);
  const met = hpMet(hits, sheet.hp ?? NO_HP);
  let list: HpList | undefined;
  for (const [i, old] of hits.entries()) {
    const [hp = NO_HP, next] = [met[i], hits[i + 1]];
    const marks = Object.fromEntries(Object.keys(sheet.marks).map((key) => [key, old.state[key] ?? 0]));
    // The adapters kept a death effect and a third successful death save in flags of their own.
    const kills = !next && at(actor, flagPath("slain")) === 2 ? "deathEffect" : undefined;
    list = withItem(healthOf({ ...sheet, hp, marks }, step, list).list, { ...hitFrom(world, old), kills });
    if (at(actor, flagPath("fall.stabilised")) === old.id)
      list = withItem(list, { type: "edit", id: `${old.id}.stable`, marks: { stable: 1 }, was: {} });
    // A rescue names every hit before it.
    for (const use of answersTo(old).filter(
      (one) => effectOf(one).rescues && !(next && answersTo(next).includes(one)),
    )) {
      const left = { ...(met[i + 1] ?? sheet.hp ?? NO_HP), value: use.amount ?? 0 };
      list = withItem(list, {
        type: "rescue",
        id: use.id,
        session: old.session,
        hp: left,
        awake: use.effect === "wardDeath",
      });
    }
  }
  return list;
}
