import { latestRolls } from "../../foundry/read/recent";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS, type EffectId } from "../../rules/model/effect-ids";
import { ARMED_KINDS } from "../../rules/model/fields";
import type { Tier } from "../../rules/model/shards";
import { isTurn } from "../../rules/combat/turns";
import { isAmong, sees } from "../../rules/sides";
import { knownAllies } from "../../rules/secrets";
import { isOn, offerFor, type UseOptions } from "../../rules/use/offer";
import type { Offer } from "../../rules/model/offer";
import { displaced } from "../../rules/use/price";
import type { Creature, D20Roll } from "../../rules/model/world";
import type { HeroView } from "../holdings/hero";
import { isRolling } from "../stage/dice";
import { effectButton, type EffectButton, plainButton } from "../cards/effect-button";
import { hasBearing, savePicker, variantsOf, withPayment } from "../cards/offers";
import { picked, type Picker, pickerOf } from "../controls/picker";
import { isLeftToFall } from "../fall/fall";
import { effectName, shownName, t, tierName } from "../words/text";

/** What a button of the strip opens: the effects of a tier, or those of hero points. */
export type ListName = Tier | "points";

/** Reads what the user has picked in the open list. */
type Asked = (field: string) => string | undefined;

/** A card in the list. It has room for a few words; the rest is in the line that explains it. */
interface Tile extends EffectButton {
  count?: number;
  /** It costs one shard of the tier that heads its list, which need not be said again. */
  usualPrice: boolean;
  point: string;
  pointed: boolean;
  /** What the line says after the hint: why the card cannot be used, or what it would do. */
  justNow: string;
}

export interface EffectListView {
  title: string;
  gem: ListName;
  hero?: HeroView;
  /** What a shard costs just now: a free action, or a reaction. */
  action?: string;
  /** Points have a row for each way to pay. */
  rows: { label?: string; tiles: Tile[] }[];
  /** What the explaining line says while nothing is pointed at. */
  about: string;
  /** What the warning signs on its tiles mean. */
  cautions: string[];
  anyPointed: boolean;
  /** What a use would cancel. */
  warnings: string[];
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

/** A card, and what its explaining line has to add to the effect's hint. */
type Explained = [card: EffectButton, forecast?: string];

function cardOf(context: Snapshot, offer: Offer): Explained {
  const { effect, roll, refusal } = offer;
  const card = effectButton(context, offer);
  if (refusal === "invalid:message") return [{ ...card, why: t("hand.needsRoll") }];
  if (refusal === "no-hit") return [{ ...card, why: t("hand.needsHit") }];
  // The ways to use one effect are told apart by their details, and damage is told best by its numbers.
  if (effect.variants ?? effect.on === "damage") return [card];
  const who = shownName(context, context.world.creature(roll?.roller ?? "")?.who);
  const onRoll = effect.on === "roll" && roll && t("hand.onRoll", { who, total: roll.total });
  const forecast = [onRoll, card.detail, ...card.odds].filter(Boolean).join(" · ");
  return [{ ...card, detail: undefined, odds: [] }, forecast && `${forecast}.`];
}

function rowsOf(
  { effects }: Snapshot,
  cards: Explained[],
  pointed?: string,
): Pick<EffectListView, "rows" | "cautions" | "anyPointed"> {
  const tiles = cards.map(([card, forecast], place) => {
    const point = `${card.effect} ${place}`;
    const justNow = [card.why ?? forecast, card.caution?.full].filter(Boolean).join(" ");
    // The row says whether points are spent or burned, so a tile needs only their number.
    const count = card.tier ? undefined : (effects[card.effect].points ?? 1);
    const usualPrice = !!card.tier && card.price === tierName(card.tier);
    return { ...card, count, usualPrice, point, pointed: point === pointed, justNow };
  });
  const rows = (["shard", "spend", "expend", "burn"] as const).map((currency) => ({
    label: currency === "shard" ? undefined : t(`hand.row.${currency}`),
    tiles: tiles.filter((tile) => tile.currency === currency),
  }));
  const cautions = [...new Set(tiles.flatMap(({ caution }) => caution?.short ?? []))];
  return { rows: rows.filter((row) => row.tiles.length), cautions, anyPointed: tiles.some((tile) => tile.pointed) };
}

/** Outside an encounter there is no turn to wait for. */
const actionOf = ({ table }: Snapshot, { fight }: Creature): string =>
  t(fight && !isTurn(table, fight) ? "hand.reaction" : "hand.free");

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
export function plainList(context: Snapshot, gem: ListName, asked: Asked): EffectListView {
  const why = t("hand.needsToken");
  const cards = effectsOf(context, gem).map((id): Explained => [{ ...plainButton(context, id), why }]);
  return {
    title: titleOf(gem),
    gem,
    ...rowsOf(context, cards, asked("pointed")),
    about: why,
    warnings: [],
    hasOptions: false,
  };
}

/** A gem's effects, as tiles. */
export function effectList(
  context: Snapshot,
  payer: Creature,
  gem: ListName,
  hero: HeroView | undefined,
  asked: Asked,
): EffectListView {
  const mythic = !!hero?.mythic;
  const allies = gem === "points" ? [] : knownAllies(context, payer);
  const ally = picked(allies, ({ who }) => who.id, asked("more.ally"));
  const kind = ARMED_KINDS.find((one) => one === asked("more.kind"));
  const options = { ally: ally?.who.id, kind, byHand: !!asked("more.byHand") || undefined };
  const rolls = rollsConcerning(context, ally ?? payer);
  const listed = effectsOf(context, gem)
    .map((id) => offerOf(context, payer, id, options, rolls))
    .filter((offer) => suits(offer, mythic) && !isLeftToFall(context, offer))
    .flatMap((offer) => variantsOf(context, offer, asked("save")));
  const { offers, picker } = withPayment(listed, asked("more.pay"));
  const armsRoll = offers.some(({ effect }) => effect.on === "next");
  const pickers = [allyPicker(context, payer, allies), armsRoll ? kindPicker() : undefined, picker];
  return {
    title: titleOf(gem),
    gem,
    ...(gem === "points" ? { hero } : { action: actionOf(context, payer) }),
    ...rowsOf(
      context,
      offers.map((offer) => cardOf(context, offer)),
      asked("pointed"),
    ),
    about: aboutOf(gem, mythic),
    warnings: cancelNotes(context, offers),
    save: savePicker(payer, offers),
    hasOptions: true,
    options: asked("more") ? { pickers: pickers.filter((one) => !!one) } : undefined,
  };
}
