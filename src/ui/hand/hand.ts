import { setSetting, setting } from "../../foundry/settings";
import type { Snapshot } from "../../foundry/read/snapshot";
import type { Offer } from "../../rules/effects/effect";
import { ARMED_KINDS } from "../../rules/fields";
import { handOf, THE_GM } from "../../rules/pouch/pouch";
import { offersFor, offerFor, type UseOptions } from "../../rules/use/offer";
import { TIERS } from "../../rules/pouch/shards";
import { alliesOf, controls, holderOf, same } from "../../rules/sides";
import { acting, isTurn } from "../../rules/combat/turns";
import type { Creature } from "../../rules/world";
import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { api } from "../../api";
import { openPouch } from "../pouch";
import type { Actions } from "../render/controls";
import { useEffect } from "../render/use-effect";
import { effectButton, rowOf } from "../render/effect-button";
import { buttonsFor, heroView, lastingOf, payingAtLeast, savesFor } from "./holdings";
import { creatures, mine, selected } from "../render/people";
import type { FormState } from "../render/form-state";
import { mount } from "../render/slots";
import { render } from "../render/templates";
import { gemsOf, nameOf, shownName, t } from "../render/text";

/** Whose hand it is: the selected token's; or a player's character; or, for the GM, their creature whose turn it is. */
function subjectOf(context: Snapshot): Creature | undefined {
  const { user, world, table } = context;
  const picked = creatures(context, selected()).find((c) => controls(context, c) && (user.gm || c.hero));
  if (!user.gm) return picked ?? mine(context)[0];
  const encounter = world.encounter(game.combats.find((combat) => combat.started)?.id ?? "");
  const current = encounter?.fighters.find(({ id }) => id === acting(table, encounter))?.creature;
  return picked ?? creatures(context, [current]).find((creature) => holderOf(table, creature) === THE_GM);
}

/** What has little meaning without a turn order, and so waits behind More outside an encounter. */
const TACTICS = ["step", "stride", "extraAction", "extraTurn"];

/** The effects that need no roll, in each of the ways they can be used. */
function handOffers(context: Snapshot, payer: Creature, options: UseOptions, form: FormState): Offer[] {
  const more = !!form.get("more");
  const kind = more ? ARMED_KINDS.find((candidate) => candidate === form.get("more.kind")) : undefined;
  const { fight } = payer;
  return offersFor(context, payer, options).flatMap((offer) => {
    const variant = (changes: UseOptions): Offer => offerFor(context, payer, { ...offer.use, ...changes });
    const { effect } = offer.use;
    if (!fight && !more && TACTICS.includes(effect)) return [];
    if (effect === "stride") {
      const offTurn = fight && !isTurn(context.table, fight);
      return [offTurn ? variant({ mode: "interrupt" }) : offer, variant({ mode: "follow" })];
    }
    if (offer.effect.on !== "next" || options.byHand) return offer;
    return effect === "rollTwice" ? [variant({ kind }), variant({ kind, against: true })] : variant({ kind });
  });
}

/** The latest hit on each ally that a pair of shards could still reduce. */
const alliesHit = (context: Snapshot, payer: Creature, allies: Creature[]): object[] =>
  allies.flatMap((ally) => {
    const offers = ally.hits.at(-1)?.open ? offersFor(context, payer, { ally: ally.who.id }) : [];
    const cards = offers.filter(({ hit, refusal }) => hit && !refusal).map((offer) => effectButton(context, offer));
    return rowOf(cards, t("hand.hit", { who: shownName(context, ally.who) }));
  });

function subjectView(context: Snapshot, subject: Creature, form: FormState): object {
  const { table, settings } = context;
  const more = !!form.get("more");
  const allies = settings.shards && more ? alliesOf(context, subject) : [];
  const ally = allies.find(({ who }) => who.id === form.get("more.ally"));
  const options = { ally: ally?.who.id, byHand: (more && !!form.get("more.byHand")) || undefined };
  // A lock is said once, above the cards, instead of on each.
  const offers = handOffers(context, subject, options, form)
    .map((offer) => payingAtLeast(offer, form.get("more.floor")))
    .filter(({ refusal }) => !refusal || refusal === "predestined" || refusal === "invalid:choice");
  const hurt = offers.filter(({ hit }) => hit?.open);
  const cards = offers.filter(({ hit }) => !hit).flatMap((offer) => buttonsFor(context, offer, form.get("more.save")));
  const lit = !!subject.fight && isTurn(table, subject.fight);
  const retry = lit && offers.some(({ use }) => use.effect === "retrySave" && !use.byHand);
  const victim = hurt[0]?.beneficiary;
  return {
    hero: heroView(context, subject),
    lit,
    reminder: retry && t("hand.reminder", { conditions: subject.conditions.map(({ label }) => label).join(", ") }),
    hit: rowOf(
      hurt.map((offer) => effectButton(context, offer)),
      t(same(subject, victim) ? "hand.ownHit" : "hand.hit", { who: shownName(context, victim?.who) }),
    ),
    rows: rowOf(cards),
    saves: savesFor(subject, cards),
    more,
    allies: allies.map(({ who }) => ({ id: who.id, name: shownName(context, who) })),
    alliesHit: ally ? [] : alliesHit(context, subject, allies),
    kinds: ARMED_KINDS.map((id) => ({ id, label: t(`kind.${id}`) })),
  };
}

function draw(context: Snapshot, form: FormState): string {
  const { table, settings, user } = context;
  const subject = subjectOf(context);
  if (!(settings.shards || settings.heroPoints) || !(subject ?? user.gm)) return "";
  const holder = subject ? holderOf(table, subject) : THE_GM;
  return render("hand/hand", {
    ...(subject && subjectView(context, subject, form)),
    subject: !!subject,
    lasting: lastingOf(context, subject, true),
    name: nameOf(subject?.who ?? holder),
    gems: settings.shards && gemsOf(handOf(table, holder.id), TIERS.slice(0, 3)),
    shards: settings.shards,
    idle: settings.shards && !table.session.open,
    gm: user.gm,
    open: !setting("handClosed"),
  });
}

/** Opens the hand and moves the focus to it; or, with `toggle`, closes it if the focus is there already. */
export function openHand(toggle = false): void {
  const hand = (): HTMLElement | null => document.querySelector(".fate-shards-hand");
  const close = toggle && !setting("handClosed") && hand()?.parentElement?.contains(document.activeElement);
  void setSetting("handClosed", !!close);
  hand()?.querySelector("button")?.focus();
}

const actions: Actions = {
  useEffect,
  disarm: ({ data: { id = "" } }) => api.disarm(id),
  foldHand: () => setSetting("handClosed", !setting("handClosed")),
  openPouch: () => openPouch(),
};

/** Keeps the hand above the players list. */
export function addHand(): void {
  onHook("renderPlayers", (_app: unknown, element: HTMLElement) => {
    mount("hand", element, { draw, actions, at: [[":scope > *", "beforebegin"]] });
  });
  game.keybindings.register(MODULE_ID, "hand", {
    name: `${MODULE_ID}.hand.key`,
    editable: [{ key: "KeyH", modifiers: ["Shift"] as never }],
    onDown: () => (openHand(true), true),
  });
}
