import { snapshot, type Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS, type EffectId } from "../../rules/model/effect-ids";
import { heroOf } from "../../rules/hero/hero";
import { type Tier, TIERS } from "../../rules/model/shards";
import { same } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { cautionOf, requestOf, warningOf } from "../cards/effect-button";
import { targetOf } from "../cards/predestined";
import { effectName, priceOf, t, tableEffects } from "../words/text";
import { sendUse } from "../cards/use-effect";
import { messageOf, showTray } from "./message";
import { type Choice, firstChoice, isPayerInDoubt, pressingChoices } from "./tray-choices";
import { rollsOf } from "./tray-rolls";

/** What a message offers to the one who opened its menu. */
interface Offered {
  context: Snapshot;
  choice?: Choice;
  /** The tray has a picker for the roll. */
  hasManyRolls: boolean;
}

/** A way to pay, as a menu tells them apart: in shards, or in points of either kind. */
interface Payment {
  pay: Tier[];
  mythic: boolean;
}

function offeredOn(element: HTMLElement): Offered {
  const context = snapshot();
  const message = messageOf(element);
  const rolls = message?.isContentVisible ? rollsOf(context, message, true) : [];
  const pressing = [...pressingChoices(context, rolls)].find(({ offers }) => offers.some(({ refusal }) => !refusal));
  return { context, choice: pressing ?? firstChoice(context, rolls), hasManyRolls: rolls.length > 1 };
}

let opening: { element: HTMLElement; offered: Offered } | undefined;

/** Every entry is asked about the same message as a menu opens, so the answer is kept for that moment. */
function offeredWhileOpening(element: HTMLElement): Offered {
  if (opening?.element !== element) {
    opening = { element, offered: offeredOn(element) };
    queueMicrotask(() => (opening = undefined));
  }
  return opening.offered;
}

/** The payer's own use of an effect, if it can be had at this price. Help for an ally is left to the tray. */
function offerAt({ context, choice }: Offered, id: EffectId, { pay, mythic }: Payment): Offer | undefined {
  if (!choice || !same(choice.payer, choice.beneficiary)) return undefined;
  const offer = choice.offers.find(({ use, refusal }) => use.effect === id && !refusal);
  const fits = offer?.effect.tier
    ? String(offer.pay) === String(pay)
    : mythic === !!heroOf(context, choice.payer).mythic;
  return fits ? offer : undefined;
}

/** A menu cannot warn, ask twice, or ask which roll or who pays. Such a use is finished on its card. */
function choose(element: HTMLElement, id: EffectId, payment: Payment): void {
  const offered = offeredOn(element);
  const { context, choice, hasManyRolls } = offered;
  const offer = offerAt(offered, id, payment);
  const needsPicking = !choice || hasManyRolls || isPayerInDoubt(context, choice);
  if (!offer || needsPicking || (cautionOf(context, offer) && !warningOf(context, offer))) showTray(element);
  else if (warningOf(context, offer)) showTray(element, JSON.stringify(requestOf(offer)));
  else void sendUse(requestOf(offer), targetOf(offer));
}

/** A context menu entry in this generation's shape. Its label is read late, since house rules can change it. */
function menuEntry(label: () => string, visible: (li: HTMLElement) => boolean, act: (li: HTMLElement) => void): object {
  const icon = '<i class="fa-solid fa-gem"></i>';
  // A tier's name is the GM's own text, and core does not promise to escape a label.
  const get = (): string => label().replaceAll("<", "‹").replaceAll(">", "›");
  const isV14 = game.release.generation > 13;
  const entry = isV14
    ? { icon, visible, onClick: (_event: Event, li: HTMLElement) => act(li) }
    : { icon, condition: visible, callback: act };
  return Object.defineProperty(entry, isV14 ? "label" : "name", { get, enumerable: true, configurable: true });
}

const IN_SHARDS: Payment[] = [[], ...TIERS.map((tier) => [tier])].map((pay) => ({ pay, mythic: false }));
const IN_POINTS: Payment[] = [false, true].map((mythic) => ({ pay: [], mythic }));

/** A label cannot depend on the message, so an effect has an entry for each price, and at most one of them shows. */
function entriesFor(id: EffectId): object[] {
  const { on, tier } = tableEffects()[id];
  if (on !== "roll" && on !== "damage") return [];
  return (tier ? IN_SHARDS : IN_POINTS).map((payment) => {
    const label = (): string => {
      const effect = tableEffects()[id];
      const { price } = priceOf(effect, payment.pay, effect.points ?? 1, payment.mythic);
      return t("tray.menuEffect", { effect: effectName(id), price });
    };
    const visible = (li: HTMLElement): boolean => !!offerAt(offeredWhileOpening(li), id, payment);
    return menuEntry(label, visible, (li) => choose(li, id, payment));
  });
}

/** Puts a tray's choices, with their prices, in its message's context menu too. */
export function addChatMenu(): void {
  Hooks.on("getChatMessageContextOptions", (_log, entries) => {
    const hasCards = (li: HTMLElement): boolean => !!offeredWhileOpening(li).choice;
    const showAll = menuEntry(
      () => t("tray.menu"),
      hasCards,
      (li) => showTray(li),
    );
    entries.push(...EFFECT_IDS.flatMap(entriesFor), showAll);
  });
}
