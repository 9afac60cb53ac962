import { latestRolls } from "../../foundry/read/recent";
import { recentD20s } from "../../foundry/read/rolls";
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
import { optionsOf } from "../cards/people";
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
  warnings?: string[];
  save?: Picker;
  options?: { open: boolean; pickers: Picker[] };
}

const effectsOf = (context: Snapshot, gem: ListName): EffectId[] =>
  EFFECT_IDS.filter((id) => isOn(context, id) && (context.effects[id].tier ?? "points") === gem);

/** The open d20s that a creature rolled or that were rolled against it, newest first. */
function rollsConcerning(context: Snapshot, creature: Creature): D20Roll[] {
  const landed = [...latestRolls()].filter(({ id }) => !isRolling(id ?? ""));
  const concerns = (roll: D20Roll): boolean => isAmong(context, creature, [roll.roller ?? "", ...roll.against]);
  return [...recentD20s(context.world, landed)]
    .map(([roll]) => roll)
    .filter((roll) => roll.open && sees(context.user.id, roll) && concerns(roll));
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
const suits = ({ effect }: Offer, mythic: boolean): boolean => effect.currency !== (mythic ? "spend" : "expend");

/** A card, and what its explaining line has to add to the effect's hint. */
type Explained = EffectButton & { forecast?: string };

function cardOf(context: Snapshot, offer: Offer): Explained {
  const { effect, roll, refusal } = offer;
  const card = effectButton(context, offer);
  if (refusal === "invalid:message") return { ...card, why: t("hand.needsRoll") };
  if (refusal === "no-hit") return { ...card, why: t("hand.needsHit") };
  // The ways to use one effect are told apart by their details, and damage is told best by its numbers.
  if (effect.variants ?? effect.on === "damage") return card;
  const who = shownName(context, context.world.creature(roll?.roller ?? "")?.who);
  const onRoll = effect.on === "roll" && roll && t("hand.onRoll", { who, total: roll.total });
  const forecast = [onRoll, card.detail, ...card.odds].filter(Boolean).join(" · ");
  return { ...card, detail: undefined, odds: [], forecast: forecast && `${forecast}.` };
}

function rowsOf(
  { effects }: Snapshot,
  cards: Explained[],
  pointed?: string,
): Pick<EffectListView, "rows" | "cautions" | "anyPointed"> {
  const tiles = cards.map((card, place) => {
    const point = `${card.effect} ${place}`;
    const justNow = [card.why ?? card.forecast, card.caution?.full].filter(Boolean).join(" ");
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

const allyPicker = (context: Snapshot, choices: Creature[]): Picker | undefined =>
  pickerOf("ally", t("options.for"), optionsOf(context, "options.forWhom", choices));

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

function aboutOf(gem: ListName, mythic: boolean): string {
  if (gem === "points") return t(mythic ? "hand.aboutMythic" : "hand.aboutPoints");
  return t(gem === "miraculous" ? "hand.aboutHighest" : "hand.aboutShards");
}

/** A gem's effects, as tiles. A GM who has no creature to spend a shard on can only read them. */
export function effectList(
  context: Snapshot,
  payer: Creature | undefined,
  gem: ListName,
  hero: HeroView | undefined,
  asked: Asked,
): EffectListView {
  const heading = { gem, title: gem === "points" ? t("heroPoints") : t("hand.tierTitle", { tier: tierName(gem) }) };
  if (!payer) {
    const why = t("hand.needsToken");
    const cards = effectsOf(context, gem).map((id) => ({ ...plainButton(context, id), why }));
    return { ...heading, ...rowsOf(context, cards, asked("pointed")), about: why };
  }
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
  const pickers = [allyPicker(context, [payer, ...allies]), armsRoll ? kindPicker() : undefined, picker];
  const cards = offers.map((offer) => cardOf(context, offer));
  return {
    ...heading,
    ...(gem === "points" ? { hero } : { action: actionOf(context, payer) }),
    ...rowsOf(context, cards, asked("pointed")),
    about: aboutOf(gem, mythic),
    warnings: cancelNotes(context, offers),
    save: savePicker(payer, offers),
    options: { open: !!asked("more"), pickers: pickers.filter((one) => !!one) },
  };
}
