import type { CommandOf } from "../commands";
import type { Context, Decided, Draft, Verdict } from "../context";
import type { Offer } from "../use/offer";
import type { EffectId } from "../fields";
import { entryKey, hitKey, standing } from "../ledger/history";
import type { Entry, UseDetails } from "../ledger/entry";
import type { Hit, PendingReduction } from "../records";
import { type Hp, hpBy, invert, type LifeState, lifeWrites, NO_HP, type Write } from "../ledger/writes";
import type { Creature, DamageRoll } from "../world";

/** What is left of an amount after an effect (S22, S25). */
export const reduced = (amount: number, effect?: EffectId): number =>
  effect === "negateDamage" ? 0 : effect === "halveDamage" ? Math.floor(amount / 2) : amount;

/** What is left of some hit points after damage. */
function drain(pools: Hp, amount: number, direct?: boolean): Hp {
  const left = { ...pools };
  for (const pool of ["temp", "buffer", "value"] as const) {
    const taken = direct && pool === "buffer" ? 0 : Math.max(0, Math.min(amount, left[pool]));
    left[pool] -= taken;
    amount -= taken;
  }
  return left;
}

/** What an effect spares of one hit, taken alone. */
export const spared = (hit: Hit, effect: EffectId): Hp => drain(hit.lost, reduced(hit.amount, effect));

const reductionOf = ({ history }: Context, hit: Hit): Entry | undefined =>
  standing(history, hitKey(hit.id)).find(({ refund }) => refund);

/** Whether a use has dealt with a hit already: by reducing it, or by bringing its victim back from it. */
export const isReduced = ({ history }: Context, hit: Hit): boolean => standing(history, hitKey(hit.id)).length > 0;

type Source = Pick<Hit, "message" | "index">;

/** Whether a hit, a ward or an entry is about this roll. */
export const isAbout = (roll: Source, { message, index }: Source): boolean =>
  message === roll.message && index === roll.index;

/** The hit that a damage roll has dealt. One of unknown origin that came after the roll is taken to be it. */
export function hitFrom(context: Context, hits: Creature["hits"], roll: DamageRoll): Offer["hit"] {
  return (
    hits.findLast((hit) =>
      [hit, ...standing(context.history, hitKey(hit.id))].some((record) => isAbout(roll, record)),
    ) ?? hits.findLast((hit) => !hit.message && hit.time > roll.time && !isReduced(context, hit))
  );
}

/**
 * The hit points due back if one hit had been smaller (S33). Later hits may have eaten what it would have left, so all
 * are played through, keeping count of what the victim would have had beyond what they really did.
 */
function refundFor(context: Context, victim: Creature, target: Hit, effect: EffectId): Hp {
  const { hits, vitals } = victim;
  const reductions = hits.map((hit) => (hit.reverted ? undefined : reductionOf(context, hit)));
  return hits.reduce((extra, hit, i) => {
    // Healing in between would have stopped at the maximum.
    const before = { ...extra, value: Math.max(0, Math.min(extra.value, vitals.max - hit.hp)) };
    const pools = hpBy((pool) => before[pool] + hit.lost[pool]);
    const left = hit.reverted
      ? extra
      : drain(pools, reduced(hit.amount, hit.id === target.id ? effect : reductions[i]?.effect), hit.direct);
    const given = reductions.flatMap((entry) => (entry?.refund?.latest === hit.id ? entry.refund.hp : []));
    return hpBy((pool) => given.reduce((rest, hp) => Math.max(0, rest - hp[pool]), left[pool]));
  }, NO_HP);
}

/** The fewest hit points on which a creature stands. */
export const leastOf = ({ floor }: Creature["vitals"]): number => (floor ? 1 : 0);

/** Whether a reduction would put its fallen victim back on their feet. */
export function liftsFall({ hit, beneficiary, use }: Offer, context: Context): boolean {
  const { vitals } = beneficiary;
  const value = vitals.hp?.value ?? 0;
  return !!hit && value <= 0 && value + refundFor(context, beneficiary, hit, use.effect).value >= leastOf(vitals);
}

/** Being down or dead, as it would be after the smaller amount. */
function lifeAfter(victim: Creature, hit: Hit, effect: EffectId, refund: number): LifeState {
  const { hp, life, states } = victim.vitals;
  const value = hp?.value ?? 0;
  const least = leastOf(victim.vitals);
  const hits = victim.hits.filter(({ reverted }) => !reverted);
  // Whatever keeps down a creature that has hit points, it is not this damage.
  if (value > 0) return {};
  if (value + refund >= least) return (hits.findLast((h) => h.hp >= least) ?? hit).state;
  if (hit.id !== hits.at(-1)?.id) return {};
  const left = reduced(hit.amount, effect);
  const { lethal = Infinity } = hit;
  if (!left) return hit.state;
  return life === "dead" && victim.hero && hit.amount >= lethal && left < lethal ? states.dying : {};
}

/** The fall that a ward had spared its victim, whose hit points go `from` one value `to` another as it is undone. */
export function fallWrites({ who, hero, vitals }: Creature, hit: Hit, from: number, to: number): Write[] {
  const { life, states } = vitals;
  const least = leastOf(vitals);
  if (to >= least || life === "dead") return [];
  const killed = hit.amount >= (hit.lethal ?? Infinity) && "dead" in states.now;
  return lifeWrites(who.id, states.now, killed ? { dead: 1 } : hero && from >= least ? states.dying : {});
}

/** Gives back what an effect spares of a hit that has landed. */
function refund(draft: Draft, victim: Creature, hit: Hit, effect: EffectId): UseDetails {
  const { entry } = draft;
  const { hp, max, states } = victim.vitals;
  const due = refundFor(draft, victim, hit, effect);
  const by = { ...due, value: Math.max(0, Math.min(due.value, max - (hp?.value ?? 0))) };
  entry.touches.push(hitKey(hit.id));
  const doc = victim.who.id;
  entry.writes.push({ type: "hp", doc, by }, ...lifeWrites(doc, states.now, lifeAfter(victim, hit, effect, by.value)));
  return { amount: hit.amount, refund: { hit: hit.id, hp: due, latest: (victim.hits.at(-1) ?? hit).id } };
}

/** Someone who has been healed in full since the hit can get only their other pools back. */
export function checkReduction({ hit, beneficiary, use }: Offer, context: Context): Verdict {
  const { hp, max } = beneficiary.vitals;
  if (!hit || !hp || hp.value < max) return undefined;
  const { temp, buffer } = refundFor(context, beneficiary, hit, use.effect);
  return temp || buffer ? undefined : "no-effect";
}

/** Reduces a hit that has landed, or leaves a ward for one that has not. */
export function planReduction({ hit, damage, beneficiary, use }: Offer, draft: Draft): UseDetails {
  const { effect } = use;
  if (hit) return refund(draft, beneficiary, hit, effect);
  if (damage) {
    const { message, index } = damage;
    draft.table.pendingReductions.push({ id: draft.entry.id, effect, victim: beneficiary.who.id, message, index });
  }
  return {};
}

/** Whether a ward is for this hit. A hit of unknown origin is taken to be from a damage roll that is still open. */
export const guards = ({ world }: Context, ward: PendingReduction, hit: Hit): boolean =>
  ward.victim === hit.victim && (hit.message ? isAbout(ward, hit) : !!world.damage(ward.message, ward.index)?.open);

/** Closes a ward whose damage has landed, and reduces that damage if the client that applied it did not. */
export function landed(draft: Draft, { id }: CommandOf<"landed">): Decided {
  const { table, entry, world, history } = draft;
  const ward = table.pendingReductions.find((w) => w.id === id);
  const use = history.get(id);
  const victim = ward && world.creature(ward.victim);
  if (!ward || !victim || !use) return "invalid:entry";
  const missed = (h: Hit): boolean =>
    !h.ward && !h.reverted && (!!h.message || h.time > use.time) && !isReduced(draft, h);
  const hit = victim.hits.find((h) => h.ward === id) ?? victim.hits.find((h) => guards(draft, ward, h) && missed(h));
  if (!hit) return "no-hit";
  const body = {
    type: "landed",
    effect: ward.effect,
    who: victim.who,
    holder: use.holder,
    audience: use.audience,
  } as const;
  entry.touches.push(entryKey(id));
  table.pendingReductions = table.pendingReductions.filter((w) => w !== ward);
  if (!hit.ward) return { ...body, ...refund(draft, victim, hit, ward.effect) };
  const hp = spared(hit, ward.effect);
  entry.touches.push(hitKey(hit.id));
  const undo = invert([{ type: "hp", doc: ward.victim, by: hp, hit: hit.id }]);
  return { ...body, amount: hit.amount, refund: { hit: hit.id, hp, latest: hit.id }, undo };
}
