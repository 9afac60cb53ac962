import type { Snapshot } from "../../foundry/read/snapshot";
import { isTurn } from "../../rules/combat/turns";
import { offersFor } from "../../rules/use/offer";
import type { Creature } from "../../rules/model/world";
import { isLeftToFall, rescuesOf } from "../fall/fall";
import { effectButton, type EffectButton } from "../cards/effect-button";
import { helps, savePicker, spoilsDraw, variantsOf } from "../cards/offers";
import type { Picker } from "../controls/picker";

const MOST_SUGGESTIONS = 2;

export interface SuggestionsView {
  cards: EffectButton[];
  save?: Picker;
}

/** What a creature may want at this very moment: a way out of its fall, a use due as its turn begins, or less damage. */
export function suggestionsFor(context: Snapshot, creature: Creature, save?: string): SuggestionsView | undefined {
  const { fight } = creature;
  const all = offersFor(context, creature);
  const rescues = rescuesOf(context, creature);
  const onTurn = fight && isTurn(context.table, fight) ? all.filter(({ effect }) => effect.asTurnBegins) : [];
  const reminders = onTurn.flatMap((offer) => variantsOf(context, offer, save));
  const offers = [
    ...rescues,
    ...reminders.slice(0, 1),
    ...all.filter(({ hit }) => hit?.open && !rescues.length),
    ...reminders.slice(1),
  ]
    .filter((offer) => helps(context, offer) && !spoilsDraw(offer) && !isLeftToFall(context, offer))
    .slice(0, MOST_SUGGESTIONS);
  if (!offers.length) return undefined;
  return { cards: offers.map((offer) => effectButton(context, offer)), save: savePicker(creature, offers) };
}
