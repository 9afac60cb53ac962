/** A panel by a token's HUD: its owner's shards and points, and the cards that can be played on it now. */
import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { isVillain } from "../../foundry/villains";
import type { Offer } from "../../rules/model/offer";
import type { Creature } from "../../rules/model/world";
import { seatOf } from "../../rules/pouch/pouch";
import { controls, holderOf, isGms, same } from "../../rules/sides";
import { offersFor } from "../../rules/use/offer";
import { uuidOf } from "../../util/uuid";
import { effectButton } from "../cards/effect-button";
import { isOverpaid, savePicker, spoilsDraw, variantsOf, wastesPrice } from "../cards/offers";
import { mine, party } from "../cards/people";
import { useEffect } from "../cards/use-effect";
import type { FormState } from "../controls/form-state";
import { mount, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { isLeftToFall } from "../fall/fall";
import { heroView } from "../holdings/hero";
import { locksOn } from "../holdings/lasting";
import { heldBy } from "../holdings/shards";
import { drawVillainButton, villainActions } from "../holdings/villain";
import { explainWhy, shownName, t } from "../words/text";
import { keepInView } from "./place";

const HUD = "token-hud";

/** Who pays for a creature. A companion has no hand, so its player's character does. */
function payerFor(context: Snapshot, creature: Creature): Creature {
  const { table, user } = context;
  if (creature.hero || isGms(table, creature) || seatOf(table, creature.home.id)) return creature;
  const characters = user.gm ? party(context) : mine(context);
  return characters.find(({ player }) => player && creature.owners.includes(player)) ?? creature;
}

/** An effect has one card here, or one for each condition that it could end. Its other ways are in the hand. */
const isUsualWay = ({ use }: Offer, place: number): boolean => !place || !!use.condition;

/** What can be used on a creature at this moment, with no roll. Whatever takes a higher shard than it needs comes last. */
function usableOn(context: Snapshot, payer: Creature, creature: Creature, save?: string): Offer[] {
  const isWorthIt = (offer: Offer): boolean => (offer.hit?.open ?? true) && !wastesPrice(context, offer);
  return offersFor(context, payer, { ally: same(payer, creature) ? undefined : creature.who.id })
    .flatMap((offer) => variantsOf(context, offer, save).filter(isUsualWay))
    .filter((offer) => !offer.refusal && isWorthIt(offer) && !spoilsDraw(offer) && !isLeftToFall(context, offer))
    .toSorted((a, b) => Number(isOverpaid(a)) - Number(isOverpaid(b)));
}

/** Why cards are missing. */
function whysOf(context: Snapshot, { fight }: Creature): string[] {
  const noGm = vacancy();
  if (noGm) return [explainWhy(noGm)];
  return (fight ? locksOn(context, fight) : []).map((lock) => t(`lock.${lock}`));
}

function drawHud(context: Snapshot, actor: Actor.Implementation, form: FormState): string {
  const { table, user, world } = context;
  const creature = world.creature(uuidOf(actor));
  if (!creature || !controls(context, creature)) return "";
  const payer = payerFor(context, creature);
  const [hand, hero] = [heldBy(context, holderOf(table, payer).id), heroView(context, payer)];
  if (!hand && !hero) return "";
  const offers = vacancy() ? [] : usableOn(context, payer, creature, form.get("save"));
  // As under a roll, the GM's cards open by themselves only for a villain.
  const opensByItself = setting("trays") && (!user.gm || isVillain(actor));
  const isOpen = opensByItself || !!form.get("cards");
  return render("map/token-hud", {
    payer: same(payer, creature) ? undefined : shownName(context, payer.who),
    hand,
    hero,
    villain: drawVillainButton(actor),
    opensAsVillain: user.gm && opensByItself,
    fold: offers.length && !opensByItself ? { isOpen } : undefined,
    cards: isOpen ? offers.map((offer) => effectButton(context, offer, { brief: true })) : [],
    save: isOpen ? savePicker(creature, offers) : undefined,
    whys: whysOf(context, payer),
  });
}

let shownFor: TokenDocument.Implementation | undefined;

/** Adds the panel to a HUD that has just been drawn. Foundry has one HUD, which it moves from token to token. */
export function addToHud(hud: foundry.applications.hud.TokenHUD.Any): void {
  const { element } = hud;
  const token = hud.document as TokenDocument.Implementation | undefined;
  if (!hud.rendered || !token) return;
  if (token !== shownFor) unmount(HUD);
  shownFor = token;
  // Foundry replaces only its own parts of the HUD.
  element.querySelector(":scope > .fate-shards")?.remove();
  mount(HUD, element, {
    draw(context, form) {
      keepInView(element);
      return token.actor ? drawHud(context, token.actor, form) : "";
    },
    actions: { useEffect, ...villainActions },
  });
}
