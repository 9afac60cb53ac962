import type { Message } from "../../foundry/read/messages";
import type { Snapshot } from "../../foundry/read/snapshot";
import { wasArmedBefore } from "../../foundry/read/roll-notes";
import { same } from "../../rules/sides";
import { meets } from "../../rules/use/armed";
import type { Creature } from "../../rules/model/world";
import { effectButton, type EffectButton } from "../cards/effect-button";
import type { FormState } from "../controls/form-state";
import { isWithinReach, withPayment } from "../cards/offers";
import { optionsOf } from "../cards/people";
import { picked, type Picker, pickerOf } from "../controls/picker";
import { portraitOf } from "../words/pictures";
import { effectName, shownName, t } from "../words/text";
import { likeliestCards } from "./likeliest";
import { type Choice, choicesFor, firstChoice, firstChoices, isPayerInDoubt, pressingChoices } from "./tray-choices";
import { opensFor, victimsOfArea } from "./tray-creatures";
import { labelOf, isOfferedUnderRoll, type TrayRoll } from "./tray-rolls";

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
  /** Under an area effect, the victim whom this row is for. */
  victim?: { name: string; portrait?: string };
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
  /** The viewer has cause to want a card, and the die forbids it. Of a lock their hand tells them. */
  predestined?: boolean;
}

function firstRowOf(context: Snapshot, rolls: TrayRoll[]): FirstRow {
  let thwarted: FirstRow | undefined;
  for (const choice of pressingChoices(context, rolls)) {
    const opens = opensFor(context, choice.payer);
    const options = { brief: true, namePayer: isPayerInDoubt(context, choice) };
    const cards = opens ? likeliestCards(context, choice.offers, options) : [];
    if (cards.length) return { choice, cards };
    const inReach = choice.offers.filter(isWithinReach);
    const predestined = opens && inReach.some(({ refusal }) => refusal === "predestined");
    if (inReach.length) thwarted ??= { choice, cards, predestined };
  }
  return thwarted ?? { choice: firstChoice(context, rolls), cards: [] };
}

function chipOf({ settings }: Snapshot, predestined?: boolean): TrayView["chip"] {
  const icon = settings.shards ? "pouch" : "hero";
  if (predestined) return { icon, label: t("tray.predestined") };
  return { icon, label: t(settings.shards ? "tray.chip" : "heroPoints") };
}

const idOf = ({ who }: Creature): string => who.id;

/** A creature's name in the form state, where a dot would begin a form of its own. */
const keyOf = (creature: Creature): string => idOf(creature).replaceAll(".", "-");

/** Help for an ally is named even where there is only one to pick. */
function beneficiaryPicker(context: Snapshot, beneficiaries: Creature[], chosen: Choice): Picker | undefined {
  const options = optionsOf(context, "options.forWhom", beneficiaries, chosen.beneficiary);
  const isPlain = options.length < 2 && (!!chosen.roll.victim || same(chosen.payer, chosen.beneficiary));
  return isPlain ? undefined : { field: "ally", label: t("options.for"), options };
}

/** Every card for one beneficiary from one payer, with the pickers that change those two and the payment. */
function unfolded(
  context: Snapshot,
  start: Choice,
  asked: (field: string) => string | undefined,
): Pick<TrayView, "cards" | "fold"> {
  const { roll } = start;
  const beneficiaries = [...firstChoices(context, roll)].map(({ beneficiary }) => beneficiary);
  const beneficiary = picked(beneficiaries, idOf, asked("ally")) ?? start.beneficiary;
  const choices = [...choicesFor(context, roll, beneficiary)];
  // Each beneficiary has a picker of its own, so that the payer who was picked for one never pays for the next.
  const payerField = `payer-${keyOf(beneficiary)}`;
  const choice = picked(choices, ({ payer }) => idOf(payer), asked(payerField)) ?? choices[0] ?? start;
  const { offers, picker } = withPayment(choice.offers, asked("pay"));
  const forWhom = beneficiaryPicker(context, beneficiaries, choice);
  const payers = choices.map(({ payer }) => payer);
  const whoPays = pickerOf(payerField, t("options.payer"), optionsOf(context, "options.pays", payers, choice.payer));
  const isPayerNamed = !!whoPays || (!!forWhom && same(choice.payer, beneficiary));
  const namePayer = !isPayerNamed && isPayerInDoubt(context, choice);
  const cards = offers.map((offer) => effectButton(context, offer, { brief: true, namePayer }));
  const pickers = [forWhom, whoPays].filter((one) => !!one);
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
  const { choice, cards, predestined } = firstRowOf(context, pickedRoll ? [pickedRoll] : rolls);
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
  // A receipt of damage never has a bare button, and leaves its cards to the roll that it is for.
  if (!toggle && shown.damage?.hit && (isChip || isOfferedUnderRoll(context, shown.damage))) return undefined;
  const view = { name, toggle: toggle ?? "open", cards, chip: chipOf(context, predestined), armed };
  const withPicker = { ...view, rolls: isChip ? undefined : pickerOf(rollField, t("tray.which"), options) };
  if (!toggle) return withPicker;
  if (!choice) return { ...withPicker, fold: { pickers: [], whys: [t("tray.nothing")] } };
  return { ...withPicker, ...unfolded(context, choice, (field) => form.get(`${name}.${field}`)) };
}

/** The trays under a message. Under an area effect a GM has one for each victim, and then the usual one for the rest. */
export function traysOf(context: Snapshot, message: Message, rolls: TrayRoll[], form: FormState): TrayView[] {
  const isAsked = form.get(TRAY) === ASKED;
  const parted = rolls.map((roll) => ({ ...roll, rows: isAsked ? [] : victimsOfArea(context, roll) }));
  const rows = parted.flatMap((roll) =>
    roll.rows.flatMap((victim) => {
      const tray = trayOf(context, message, [{ ...roll, victim }], form, `${roll.id}-${keyOf(victim)}`);
      const { who } = victim;
      return tray ? { ...tray, victim: { name: shownName(context, who), portrait: portraitOf(context, who) } } : [];
    }),
  );
  return [rows, trayOf(context, message, parted, form) ?? []].flat();
}
