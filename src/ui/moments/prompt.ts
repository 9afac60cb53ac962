import { saved } from "../../foundry/storage/store";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isFalling } from "../../rules/effects/body-effects";
import { liftsFall } from "../../rules/damage/reductions";
import type { Offer } from "../../rules/effects/effect";
import type { EffectId } from "../../rules/fields";
import { offerFor } from "../../rules/use/offer";
import { same } from "../../rules/sides";
import type { Creature } from "../../rules/world";
import { effectButton, rowOf } from "../render/effect-button";
import { distinct, mine, party } from "../render/people";
import type { FormState } from "../render/form-state";
import { openPouch } from "../pouch";
import type { Actions } from "../render/controls";
import { useEffect } from "../render/use-effect";
import { formOf, mount } from "../render/slots";
import { render } from "../render/templates";
import { shownName, t } from "../render/text";

const IDLE_MS = 8 * 60 * 60 * 1000;

/** Whether a session is open that nobody has touched for eight hours (S4). */
export function isIdle(): boolean {
  const { table, ledger } = saved();
  const last = ledger.findLast(({ type }) => type !== "milestone");
  return table.session.open && Date.now() - (last?.time ?? 0) >= IDLE_MS;
}

/** The ways out of a fall that one creature can pay for. */
function waysOut(context: Snapshot, payer: Creature, fallen: Creature): Offer[] {
  const ally = same(payer, fallen) ? undefined : fallen.who.id;
  const usable = (...effects: EffectId[]): Offer[] =>
    effects
      .map((effect) => offerFor(context, payer, { type: "use", actor: payer.who.id, effect, ally }))
      .filter(({ refusal }) => !refusal);
  const rescues = usable("wardDeath", "cheatDeath");
  // Nobody should give a whole hand, or burn points, unaware that a smaller hit would do.
  const enough = rescues.length ? usable("halveDamage", "negateDamage").filter((one) => liftsFall(one, context)) : [];
  // Where both would take the same shard, negating is the better buy.
  const cheaper = enough.findLast(({ pay }) => String(pay) === String(enough[0]?.pay));
  return cheaper ? [cheaper, ...rescues] : rescues;
}

/** The offer to this user after a fall, if they can pay for a way out. */
function fallOf(context: Snapshot, fallen: Creature, payers: Creature[], form: FormState): object[] {
  const { who, hits, vitals } = fallen;
  const dismiss = `dismissed.${who.id}.${hits.at(-1)?.id ?? ""}.${vitals.life}`;
  if (!isFalling(context, fallen) || form.get(dismiss)) return [];
  const offers = payers.flatMap((payer) => waysOut(context, payer, fallen));
  const rows = rowOf(offers.map((offer) => effectButton(context, offer)));
  const title = t(vitals.life === "dead" ? "prompt.dead" : "prompt.dying", { who: shownName(context, who) });
  return rows.length ? [{ title, rows, dismiss, cheat: offers.some(({ use }) => use.effect === "cheatDeath") }] : [];
}

function draw(context: Snapshot, form: FormState): string {
  const { user, settings } = context;
  const payers = user.gm ? [] : mine(context);
  const others = payers.length ? party(context) : [];
  const falls = distinct([...payers, ...others]).flatMap((fallen) => fallOf(context, fallen, payers, form));
  const idle = form.get("idle") && isIdle() && (settings.shards || settings.heroPoints);
  return render("moments/prompt", falls.length || idle ? { falls, idle } : undefined);
}

const actions: Actions = {
  useEffect,
  newSession({ form }) {
    form.forget("idle");
    openPouch();
  },
};

/** Offers the way out to those who can pay when a character falls, and a new session to a GM who has been away. */
export function addPrompt(): void {
  if (game.user.isGM && isIdle()) formOf("prompt").toggle("idle");
  mount("prompt", document.body, { draw, actions });
}
