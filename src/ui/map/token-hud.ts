/** A panel by a token's HUD: its owner's shards and points, and the cards that can be played on it now. */
import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import { inUse, setting } from "../../foundry/settings";
import { isVillain } from "../../foundry/villains";
import type { Offer } from "../../rules/model/offer";
import type { Creature } from "../../rules/model/world";
import { handOf, seatOf } from "../../rules/pouch/pouch";
import { controls, holderOf, isGms, same } from "../../rules/sides";
import { offersFor } from "../../rules/use/offer";
import { uuidOf } from "../../util/uuid";
import { effectButton, type EffectButton } from "../cards/effect-button";
import { isOverpaid, savePicker, spoilsDraw, variantsOf, wastesPrice } from "../cards/offers";
import { mine, party } from "../cards/people";
import { useEffect } from "../cards/use-effect";
import type { FormState } from "../controls/form-state";
import type { Picker } from "../controls/picker";
import { mount, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { isDrawing } from "../draw/follow-deals";
import { isLeftToFall } from "../fall/fall";
import { type HeroView, heroView } from "../holdings/hero";
import { locksOn } from "../holdings/lasting";
import { drawVillainButton, villainActions } from "../holdings/villain";
import { explainWhy, type Gem, gemsOf, shownName, t } from "../words/text";
import { keepInView } from "./place";

const HUD = "token-hud";

interface HudView {
  /** Whose hand it is, on a companion's token. */
  payer?: string;
  /** The hand, unless the table plays without shards or it is still being drawn. */
  shards?: { gems: Gem[] };
  drawing: boolean;
  hero?: HeroView;
  villain: string;
  /** The button that unfolds the cards, where they do not open by themselves. */
  fold?: { isOpen: boolean };
  cards: EffectButton[];
  save?: Picker;
  /** Why cards are missing. */
  whys: string[];
}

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

function whysOf(context: Snapshot, { fight }: Creature): string[] {
  const noGm = vacancy();
  if (noGm) return [explainWhy(noGm)];
  return (fight ? locksOn(context, fight) : []).map((lock) => t(`lock.${lock}`));
}

function hudView(context: Snapshot, actor: Actor.Implementation, form: FormState): HudView | undefined {
  const { table, settings, user, world } = context;
  const creature = world.creature(uuidOf(actor));
  if (!inUse() || !creature || !controls(context, creature)) return undefined;
  const payer = payerFor(context, creature);
  const holder = holderOf(table, payer);
  const drawing = settings.shards && isDrawing(holder.id);
  const offers = vacancy() ? [] : usableOn(context, payer, creature, form.get("save"));
  // As under a roll, the GM's cards open by themselves only for a villain.
  const opensByItself = setting("trays") && (!user.gm || isVillain(actor));
  const isOpen = opensByItself || !!form.get("cards");
  const view = {
    payer: same(payer, creature) ? undefined : shownName(context, payer.who),
    shards: settings.shards && !drawing ? { gems: gemsOf(handOf(table, holder.id)) } : undefined,
    drawing,
    hero: heroView(context, payer),
    villain: drawVillainButton(actor),
    fold: offers.length && !opensByItself ? { isOpen } : undefined,
    cards: isOpen ? offers.map((offer) => effectButton(context, offer, { brief: true })) : [],
    save: isOpen ? savePicker(creature, offers) : undefined,
    whys: whysOf(context, payer),
  };
  return settings.shards || view.hero ? view : undefined;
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
      return render("map/token-hud", token.actor ? hudView(context, token.actor, form) : undefined);
    },
    actions: { useEffect, ...villainActions },
  });
}
