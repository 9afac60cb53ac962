import { latestRolls } from "../../foundry/read/recent";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS, type EffectId } from "../../rules/model/effect-ids";
import { ARMED_KINDS } from "../../rules/model/fields";
import type { Tier } from "../../rules/model/shards";
import { isAmong, sees } from "../../rules/sides";
import { knownAllies } from "../../rules/secrets";
import { isOn, offerFor, type UseOptions } from "../../rules/use/offer";
import type { Offer } from "../../rules/model/offer";
import { displaced } from "../../rules/use/price";
import type { Creature, D20Roll } from "../../rules/model/world";
import { isRolling } from "../stage/dice";
import { effectButton, type EffectButton, plainButton } from "../cards/effect-button";
import { hasBearing, savePicker, variantsOf, withPayment } from "../cards/offers";
import { picked, type Picker, pickerOf } from "../controls/picker";
import { effectName, shownName, t, tierName } from "../words/text";

/** What a button of the strip opens: the effects of a tier, or those of hero points. */
export type ListName = Tier | "points";

/** Reads what the user has picked in the open list. */
type Asked = (field: string) => string | undefined;

/** A card in the list. A `variant` is another way to use the effect above it. */
type ListedCard = EffectButton & { variant?: boolean };

export interface EffectListView {
  title: string;
  /** What is true of every effect in the list, or of every use just now. */
  notes: string[];
  cards: ListedCard[];
  save?: Picker;
  /** There is somebody to use the effects, and so there are options. */
  hasOptions: boolean;
  options?: { pickers: Picker[] };
}

const effectsOf = (context: Snapshot, gem: ListName): EffectId[] =>
  EFFECT_IDS.filter((id) => isOn(context, id) && (context.effects[id].tier ?? "points") === gem);

/** The open d20s that a creature rolled or that were rolled against it, newest first. */
function rollsConcerning(context: Snapshot, creature: Creature): D20Roll[] {
  const { world, user } = context;
  return [...latestRolls()]
    .filter(({ id }) => !isRolling(id ?? ""))
    .flatMap((message) =>
      world
        .open(message)
        .parsed.d20s.flatMap((_, i) => world.roll(message.id ?? "", i) ?? [])
        .reverse(),
    )
    .filter(
      (roll) => roll.open && sees(user.id, roll) && isAmong(context, creature, [roll.roller ?? "", ...roll.against]),
    );
}

/** An effect on a roll is offered for the newest roll that it has any bearing on. */
function offerOf(context: Snapshot, payer: Creature, id: EffectId, options: UseOptions, rolls: D20Roll[]): Offer {
  const { on } = context.effects[id];
  const kind = on === "next" && !options.byHand ? options.kind : undefined;
  const ask = (roll?: D20Roll): Offer =>
    offerFor(context, payer, {
      ...options,
      kind,
      type: "use",
      actor: payer.who.id,
      effect: id,
      message: roll?.message,
      roll: roll?.index,
    });
  if (on !== "roll" || options.byHand) return ask();
  return rolls.map(ask).find(hasBearing) ?? ask();
}

/** Whether an effect is one that this creature could ever have. With no roll to price it on, the rules cannot say. */
function suits({ effect }: Offer, mythic: boolean): boolean {
  return effect.currency !== (mythic ? "spend" : "expend");
}

function cardOf(context: Snapshot, offer: Offer, previous?: Offer): ListedCard {
  const { effect, use, roll, refusal } = offer;
  const card = { ...effectButton(context, offer), variant: previous?.use.effect === use.effect };
  if (refusal === "invalid:message") return { ...card, why: t("hand.needsRoll") };
  if (refusal === "no-hit") return { ...card, why: t("hand.needsHit") };
  if (effect.on !== "roll" || !roll) return card;
  const who = shownName(context, context.world.creature(roll.roller ?? "")?.who);
  const onRoll = t("hand.onRoll", { who, total: roll.total });
  return { ...card, detail: [card.detail, onRoll].filter(Boolean).join(" ") };
}

function allyPicker(context: Snapshot, payer: Creature, allies: Creature[]): Picker | undefined {
  const options = [payer, ...allies].map(({ who }) => ({
    value: who.id,
    label: t("options.forWhom", { who: shownName(context, who) }),
  }));
  return pickerOf("ally", t("options.for"), options);
}

const kindPicker = (): Picker | undefined =>
  pickerOf(
    "kind",
    t("options.kind"),
    ["any", ...ARMED_KINDS].map((kind) => ({ value: kind, label: t("options.nextRoll", { roll: t(`kind.${kind}`) }) })),
  );

/** Says what a use would cancel, before the click that does it. */
function cancelNotes(context: Snapshot, offers: Offer[]): string[] {
  const armed = offers.flatMap((offer) => (offer.refusal ? [] : displaced(context, offer)));
  return [...new Set(armed)].map(({ effect }) => t("hand.cancels", { effect: effectName(effect) }));
}

const titleOf = (gem: ListName): string =>
  gem === "points" ? t("heroPoints") : t("hand.tierTitle", { tier: tierName(gem) });

function aboutOf(gem: ListName, mythic: boolean): string {
  if (gem === "points") return t(mythic ? "hand.aboutMythic" : "hand.aboutPoints");
  return t(gem === "miraculous" ? "hand.aboutHighest" : "hand.aboutShards");
}

/** The list of a GM who has no creature to spend a shard on. */
export function plainList(context: Snapshot, gem: ListName): EffectListView {
  const cards = effectsOf(context, gem).map((id) => ({ ...plainButton(context, id), why: t("hand.needsToken") }));
  return { title: titleOf(gem), notes: [], cards, hasOptions: false };
}

/** A gem's effects, each with what it does and, if it cannot be used now, why. */
export function effectList(
  context: Snapshot,
  payer: Creature,
  gem: ListName,
  mythic: boolean,
  asked: Asked,
): EffectListView {
  const allies = gem === "points" ? [] : knownAllies(context, payer);
  const ally = picked(allies, ({ who }) => who.id, asked("more.ally"));
  const kind = ARMED_KINDS.find((one) => one === asked("more.kind"));
  const options = { ally: ally?.who.id, kind, byHand: !!asked("more.byHand") || undefined };
  const rolls = rollsConcerning(context, ally ?? payer);
  const listed = effectsOf(context, gem)
    .map((id) => offerOf(context, payer, id, options, rolls))
    .filter((offer) => suits(offer, mythic))
    .flatMap((offer) => variantsOf(context, offer, asked("save")));
  const { offers, picker } = withPayment(listed, asked("more.pay"));
  const armsRoll = offers.some(({ effect }) => effect.on === "next");
  const pickers = [allyPicker(context, payer, allies), armsRoll ? kindPicker() : undefined, picker];
  return {
    title: titleOf(gem),
    notes: [aboutOf(gem, mythic), ...cancelNotes(context, offers)],
    cards: offers.map((offer, i) => cardOf(context, offer, offers[i - 1])),
    save: savePicker(payer, offers),
    hasOptions: true,
    options: asked("more") ? { pickers: pickers.filter((one) => !!one) } : undefined,
  };
}
