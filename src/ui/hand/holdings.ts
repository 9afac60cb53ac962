import type { Snapshot } from "../../foundry/read/snapshot";
import { type Tier, TIERS } from "../../rules/pouch/shards";
import type { Offer } from "../../rules/effects/effect";
import { EFFECTS } from "../../rules/effects";
import { heroOf, MAX_POINTS } from "../../rules/hero/hero";
import { lastingEffectsOf, stateOf } from "../../rules/combat/lasting-effects";
import { isOn } from "../../rules/use/offer";
import type { Armed, Who } from "../../rules/records";
import { controls, same } from "../../rules/sides";
import { isLocked } from "../../rules/combat/turns";
import type { Creature } from "../../rules/world";
import { effectButton, type EffectButton } from "../render/effect-button";
import { effectName, plural, shownName, t } from "../render/text";

/** Hero points as pips, or mythic uses, for a character who has them. */
export function heroView(context: Snapshot, creature: Creature): object | undefined {
  if (!context.settings.heroPoints || !Array.isArray(creature.hero)) return undefined;
  const { owned, available, mythic } = heroOf(context, creature);
  if (mythic) return { mythic, label: plural("hero.uses", mythic.perDay, mythic) };
  const pips = Array.from({ length: MAX_POINTS }, (_, i) => (i < available ? "hero" : i < owned ? "spent" : "none"));
  return { pips, label: owned ? plural("hero.points", owned, { available }) : t("hero.none") };
}

/** An armed effect, which everyone may see (B3). */
function armedView(context: Snapshot, { id, effect, who, ally, against, kind, pay }: Armed): object {
  const values = { effect: effectName(effect), who: shownName(context, ally ?? who), roll: t(`kind.${kind ?? "any"}`) };
  return {
    kind: "armed",
    icon: pay[0] ?? "hero",
    label: t("lasting.armed", values),
    hint: t(against ? "lasting.against" : "lasting.own", values),
    disarm: controls(context, context.world.creature(who.id)) && id,
  };
}

/** What is on a creature for now: its locks, its granted and lasting effects, and its own armed ones or everyone's. */
export function lastingOf(context: Snapshot, creature?: Creature, everyones = false): object[] {
  const { table, world, settings } = context;
  const fight = creature?.fight;
  const inForce = { shard: settings.shards, hero: settings.heroPoints && settings.immediateLock };
  const locks = (["shard", "hero"] as const)
    .filter((lock) => fight && inForce[lock] && isLocked(table, fight, lock))
    .map((lock) => ({
      kind: "lock",
      icon: lock === "shard" ? "minor" : "hero",
      label: t("lock.badge"),
      hint: t(`lock.${lock}`),
    }));
  const concerns = (who?: Who): boolean => everyones || !creature || same(creature, world.creature(who?.id ?? ""));
  const armed = table.armed.filter(({ who, ally, effect }) => isOn(context, effect) && [who, ally].some(concerns));
  const lastingEffects = (creature && settings.shards ? lastingEffectsOf(context, creature) : []).flatMap((lasting) => {
    const { effect, mode, interrupts } = lasting;
    const on = stateOf(context, lasting) === "on";
    if (effect === "grantMajor") {
      const hint = t(on ? "lasting.grantNow" : "lasting.grantLater");
      return { kind: "grant", icon: "major", label: t("lasting.grant"), hint };
    }
    const label = mode === "reaction" ? t("lasting.reaction") : effectName(effect);
    const hint = interrupts ? `${label}. ${t("line.interrupts", { who: shownName(context, interrupts) })}` : label;
    return on ? { kind: "mark", icon: EFFECTS[effect].tier, label, hint } : [];
  });
  return [...locks, ...armed.map((one) => armedView(context, one)), ...lastingEffects];
}

/** An offer paid in the cheapest way that has a shard of this tier or a higher one, if there is such a way. */
export function payingAtLeast(offer: Offer, tier?: string): Offer {
  const floor = TIERS.indexOf(tier as Tier);
  const pay = offer.ways.find((way) => floor >= 0 && way.some((paid) => TIERS.indexOf(paid) >= floor));
  return pay ? { ...offer, pay } : offer;
}

/** `retrySave` is one card for each condition, with the save picked in the field `save`. */
export function buttonsFor(context: Snapshot, offer: Offer, picked?: string): EffectButton[] {
  const { use, payer, refusal } = offer;
  if (use.effect !== "retrySave" || use.byHand || refusal === "no-condition") return [effectButton(context, offer)];
  const save = payer.saves.length > 1 ? (payer.saves.find(({ id }) => id === picked) ?? payer.saves[0])?.id : undefined;
  return payer.conditions.map(({ id, label }) => effectButton(context, offer, { condition: id, save }, label));
}

/** The saves to pick from, if any of these cards needs one. */
export const savesFor = ({ saves }: Creature, cards: EffectButton[]): object[] =>
  cards.some(({ request, why }) => request.save && !why) ? saves : [];
