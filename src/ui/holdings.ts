import type { Now } from "../foundry/world";
import type { Use } from "../rules/commands";
import type { Quote } from "../rules/effect";
import { heroOf, MAX_POINTS } from "../rules/hero";
import { marksOf, stateOf } from "../rules/marks";
import { isOn } from "../rules/quote";
import { controls, same } from "../rules/sides";
import { isLocked } from "../rules/turns";
import { nameFor } from "../rules/view";
import type { Creature } from "../rules/world";
import { cardOf, type CardView } from "./cards";
import { effectName, nameOf, plural, t } from "./text";

/** Hero points as pips, or mythic uses, for a character who has them. */
export function heroView(context: Now, creature: Creature): object | undefined {
  if (!context.settings.heroPoints || !Array.isArray(creature.hero)) return undefined;
  const { owned, available, mythic } = heroOf(context, creature);
  if (mythic) return { mythic, label: plural("hero.uses", mythic.perDay, mythic) };
  const pips = Array.from({ length: MAX_POINTS }, (_, i) => (i < available ? "hero" : i < owned ? "spent" : "none"));
  return { pips, label: plural("hero.points", owned, { available }) };
}

/** What is on a creature for now: its locks, and its armed, granted and lasting effects. */
export function lastingOf(context: Now, creature: Creature): object[] {
  const { table, world, settings } = context;
  const { fight } = creature;
  const locks = (["shard", "hero"] as const)
    .filter(
      (lock) =>
        fight &&
        (lock === "shard" ? settings.shards : settings.heroPoints && settings.immediateLock) &&
        isLocked(table, fight, lock),
    )
    .map((lock) => ({
      kind: "lock",
      icon: lock === "shard" ? "minor" : "hero",
      label: t("lock.badge"),
      hint: t(`lock.${lock}`),
    }));
  const armed = table.armed
    .filter(
      ({ who, ally, effect }) =>
        isOn(context, effect) && [who, ally].some((one) => same(creature, world.creature(one?.id ?? ""))),
    )
    .map(({ id, effect, who, ally, against, kind, pay }) => {
      const values = {
        effect: effectName(effect),
        who: nameOf(nameFor(context, ally ?? who)),
        roll: t(`kind.${kind ?? "any"}`),
      };
      const disarm = controls(context, world.creature(who.id)) && id;
      return {
        kind: "armed",
        icon: pay[0] ?? "hero",
        label: t("lasting.armed", values),
        hint: t(against ? "lasting.against" : "lasting.own", values),
        disarm,
      };
    });
  const marks = (settings.shards ? marksOf(context, creature) : []).flatMap((mark) => {
    const on = stateOf(context, mark) === "on";
    const grant = mark.effect === "grantMajor";
    const label = grant
      ? t("lasting.grant")
      : mark.mode === "reaction"
        ? t("lasting.reaction")
        : effectName(mark.effect);
    const whom = mark.interrupts && t("line.interrupts", { who: nameOf(nameFor(context, mark.interrupts)) });
    const hint = grant ? t(on ? "lasting.grantNow" : "lasting.grantLater") : (whom ?? label);
    return on || grant ? { kind: grant ? "grant" : "mark", icon: grant ? "major" : "moderate", label, hint } : [];
  });
  return [...locks, ...armed, ...marks];
}

/** `retrySave` is one card for each condition, with the save picked in the field `save`. */
export function cardsFor(context: Now, quote: Quote): CardView[] {
  const { use, payer, refusal } = quote;
  if (use.effect !== "retrySave" || use.byHand || refusal === "no-condition") return [cardOf(context, quote)];
  const save: Use["save"] = payer.saves.length > 1 ? "$save" : undefined;
  return payer.conditions.map(({ id, label }) => cardOf(context, quote, { condition: id, save }, label));
}

/** The saves to pick from, if any of these cards needs one. */
export const savesFor = ({ saves }: Creature, cards: CardView[]): object[] =>
  cards.some(({ request, why }) => request.save && !why) ? saves : [];
