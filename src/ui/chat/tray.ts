import type { Message } from "../../foundry/read/messages";
import type { Snapshot } from "../../foundry/read/snapshot";
import { wasArmedBefore } from "../../foundry/read/roll-notes";
import { same } from "../../rules/sides";
import { meets } from "../../rules/use/armed";
import type { Offer } from "../../rules/model/offer";
import type { Creature } from "../../rules/model/world";
import { effectButton, type EffectButton } from "../cards/effect-button";
import type { FormState } from "../controls/form-state";
import { isWithinReach, withPayment } from "../cards/offers";
import { picked, type Picker, pickerOf } from "../controls/picker";
import { effectName, shownName, t } from "../words/text";
import { likeliestCards } from "./likeliest";
import { type Choice, choicesOf, firstChoice, isPayerInDoubt, payersOf, pressingChoices } from "./tray-choices";
import { labelOf, type TrayRoll } from "./tray-rolls";

/** The name of a message's own tray in its form state. While that has a value, the tray is unfolded. */
export const TRAY = "tray";

/** The value of a tray that was unfolded from the context menu. It then shows whatever the settings say. */
export const ASKED = "asked";

/** A readied effect that may be for this roll, and that the GM can apply to it. */
interface ArmedButton {
  id: string;
  message: string;
  roll: number;
  label: string;
}

/** What an unfolded tray has beside its cards. */
interface FoldView {
  whys: string[];
  /** Who pays, and for whom. */
  pickers: Picker[];
  payment?: Picker;
}

interface TrayView {
  /** Its name in the form state, and the value that its button toggles there. */
  name: string;
  toggle: string;
  rolls?: Picker;
  cards: EffectButton[];
  /** What the tray's button says while there are no cards beside it. */
  chip: { icon: string; label: string };
  fold?: FoldView;
  armed: ArmedButton[];
}

/** A tray before it is unfolded. `choice` is what unfolding it will start with. */
interface FirstRow {
  choice?: Choice;
  cards: EffectButton[];
  /** The offer that the viewer has cause to want and cannot have. */
  denied?: Offer;
}

function firstRowOf(context: Snapshot, rolls: TrayRoll[]): FirstRow {
  let thwarted: FirstRow | undefined;
  for (const choice of pressingChoices(context, rolls)) {
    const cards = likeliestCards(context, choice.offers, { brief: true, namePayer: isPayerInDoubt(context, choice) });
    if (cards.length) return { choice, cards };
    const inReach = choice.offers.filter(isWithinReach);
    if (inReach.length) thwarted ??= { choice, cards, denied: inReach.find(({ refusal }) => refusal) };
  }
  return thwarted ?? { choice: firstChoice(context, rolls), cards: [] };
}

function chipOf({ settings }: Snapshot, denied?: Offer): TrayView["chip"] {
  const icon = settings.shards ? "pouch" : "hero";
  if (denied?.refusal === "locked") return { icon, label: t(denied.effect.tier ? "tray.locked" : "tray.lockedPoints") };
  if (denied) return { icon, label: t("tray.predestined") };
  return { icon, label: t(settings.shards ? "tray.chip" : "heroPoints") };
}

const idOf = ({ who }: Creature): string => who.id;

function payerPicker(context: Snapshot, payers: Creature[], chosen: Creature): Picker | undefined {
  const options = payers.map((payer) => ({
    value: idOf(payer),
    label: t("options.pays", { who: shownName(context, payer.who) }),
    selected: payer === chosen,
  }));
  return pickerOf("payer", t("options.payer"), options);
}

/** Help for an ally is named even where there is only one to pick. */
function allyPicker(context: Snapshot, choices: Choice[], chosen: Choice): Picker | undefined {
  const options = choices.map((choice) => ({
    value: idOf(choice.beneficiary),
    label: t("options.forWhom", { who: shownName(context, choice.beneficiary.who) }),
    selected: choice === chosen,
  }));
  const canHelp = choices.some(({ payer, beneficiary }) => !same(payer, beneficiary));
  return canHelp ? { field: "ally", label: t("options.for"), options } : undefined;
}

/** Every card of one payer for one beneficiary, with the pickers that change those two and the payment. */
function unfolded(
  context: Snapshot,
  start: Choice,
  asked: (field: string) => string | undefined,
): Pick<TrayView, "cards" | "fold"> {
  const { roll } = start;
  const payers = payersOf(context, roll).filter((payer) => choicesOf(context, roll, payer).next().value);
  const payer = picked(payers, idOf, asked("payer")) ?? picked(payers, idOf, idOf(start.payer)) ?? start.payer;
  const choices = [...choicesOf(context, roll, payer)];
  const choice = picked(choices, ({ beneficiary }) => idOf(beneficiary), asked("ally")) ?? choices[0] ?? start;
  const { offers, picker } = withPayment(choice.offers, asked("pay"));
  const whoPays = payerPicker(context, payers, payer);
  const namePayer = !whoPays && isPayerInDoubt(context, choice);
  const cards = offers.map((offer) => effectButton(context, offer, { brief: true, namePayer }));
  const pickers = [whoPays, allyPicker(context, choices, choice)].filter((one) => !!one);
  return { cards, fold: { pickers, payment: picker, whys: [...new Set(cards.flatMap(({ why }) => why ?? []))] } };
}

/** The readied effects that only the GM can say are for this roll, as when it names no target. */
function armedButtons(context: Snapshot, message: Message, { d20 }: TrayRoll): ArmedButton[] {
  if (!d20 || !context.user.gm) return [];
  return context.table.armed
    .filter((armed) => meets(context, armed, d20) === "maybe" && wasArmedBefore(message, armed.id))
    .map(({ id, effect, who, ally }) => ({
      id,
      message: d20.message,
      roll: d20.index,
      label: t("tray.apply", { effect: effectName(effect), who: shownName(context, ally ?? who) }),
    }));
}

/** The tray for some of a message's rolls, or nothing for a viewer with nothing to use on them. */
export function trayOf(
  context: Snapshot,
  message: Message,
  rolls: TrayRoll[],
  form: FormState,
  name = TRAY,
): TrayView | undefined {
  // The roll that is picked is kept beside the fold, not beneath it, so that it outlasts a use.
  const rollField = `${name}-roll`;
  const pickedRoll = picked(rolls, ({ id }) => id, form.get(rollField));
  const { choice, cards, denied } = firstRowOf(context, pickedRoll ? [pickedRoll] : rolls);
  const armedOn = rolls.find((roll) => armedButtons(context, message, roll).length);
  const shown = pickedRoll ?? choice?.roll ?? armedOn;
  if (!shown || !(choice ?? armedOn ?? firstChoice(context, rolls))) return undefined;
  const toggle = form.get(name);
  const options = rolls.map((roll, place) => ({
    value: roll.id,
    label: labelOf(roll, place),
    selected: roll === shown,
  }));
  const armed = armedButtons(context, message, shown);
  const isChip = !cards.length && !toggle && !pickedRoll && !armedOn;
  const view = { name, toggle: toggle ?? "open", cards, chip: chipOf(context, denied), armed };
  const withPicker = { ...view, rolls: isChip ? undefined : pickerOf(rollField, t("tray.which"), options) };
  if (!toggle) return withPicker;
  if (!choice) return { ...withPicker, fold: { pickers: [], whys: [t("tray.nothing")] } };
  return { ...withPicker, ...unfolded(context, choice, (field) => form.get(`${name}.${field}`)) };
}
