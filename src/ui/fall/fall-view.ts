import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import { maxHpOf } from "../../rules/damage/falls";
import { mayHaveBeenMore } from "../../rules/effects/shared/reduction";
import { heroOf } from "../../rules/hero/hero";
import type { Offer } from "../../rules/model/offer";
import { same } from "../../rules/sides";
import { effectButton, type EffectButton } from "../cards/effect-button";
import { isWithinReach } from "../cards/offers";
import { portraitOf } from "../words/pictures";
import { effectName, explainWhy, percent, plural, shownName, t, tierName } from "../words/text";
import type { Fall } from "./fall";

/** One way out, with the hit points that it would leave: as a number, and as the filled share of a bar. */
interface WayView {
  card: EffectButton & { explained: boolean };
  hp?: string;
  share: string;
}

export interface FallView {
  name: string;
  title: string;
  portrait?: string;
  hp?: string;
  /** Why the fallen character's own player cannot do something that they may have counted on. */
  why?: string;
  /** An ally's fall has a button that unfolds it. */
  foldable: boolean;
  ways?: WayView[];
}

/** What a reduction would do to the damage. */
function reductionWords({ hit, leaves }: Offer, { detail, caution }: EffectButton): string | undefined {
  const change = hit && mayHaveBeenMore(hit) ? detail : t("prompt.damage", { change: detail });
  return leaves?.life === "dying" && !caution ? t("prompt.alive", { change }) : change;
}

function wayView(context: Snapshot, offer: Offer, namePayer: boolean): WayView {
  const { effect, leaves, beneficiary } = offer;
  const card = effectButton(context, offer, { namePayer });
  const max = maxHpOf(beneficiary);
  // A burn has a lasting cost and limits of its own, so its card explains it in place of a preview.
  const explained = effect.currency === "burn";
  const detail = effect.rescues ? card.detail : reductionWords(offer, card);
  return {
    card: { ...card, detail: explained ? undefined : detail, explained },
    hp: leaves && t("prompt.hp", { hp: leaves.hp, max }),
    share: percent(leaves && max ? Math.max(0, leaves.hp / max) : 0),
  };
}

function whyUnpaid(context: Snapshot, { effect, use, payer }: Offer): string {
  const values = { effect: effectName(use.effect) };
  if (effect.tier) return t("prompt.needsShard", { ...values, tier: tierName(effect.tier) });
  const { available, mythic } = heroOf(context, payer);
  const key = mythic ? "prompt.needsUses" : "prompt.needsPoints";
  return plural(key, effect.points ?? 1, { ...values, left: mythic?.left ?? available });
}

/** The reason that matters most: a lock or fate, then points that fall short of a death, then whatever stops a rescue. */
function whyOf(context: Snapshot, { fallen, ways, refused }: Fall): string | undefined {
  const away = vacancy();
  if (away) return explainWhy(away);
  const own = refused.filter(({ payer }) => same(payer, fallen));
  const rescues = own.filter(({ effect }) => effect.rescues);
  const burn = rescues.find(({ effect, refusal }) => !effect.tier && refusal !== "not-dead");
  const telling = own.find(isWithinReach) ?? burn ?? (ways.length ? undefined : rescues[0]);
  if (!telling) return undefined;
  return telling.refusal === "cannot-pay" ? whyUnpaid(context, telling) : effectButton(context, telling).why;
}

/** A fall as the panel shows it. An ally's shows only if this player can help, and their own only with a way or a reason. */
export function fallView(context: Snapshot, fall: Fall): FallView | undefined {
  const { fallen, own, ways, name, state } = fall;
  const why = own ? whyOf(context, fall) : undefined;
  if (state === "dismissed" || !(ways.length || why)) return undefined;
  const { who, vitals } = fallen;
  const namePayer = new Set(ways.map(({ payer }) => payer.who.id)).size > 1;
  const isOpen = state === "open" && ways.length > 0;
  return {
    name,
    title: t(vitals.life === "dead" ? "prompt.dead" : "prompt.dying", { who: shownName(context, who) }),
    portrait: portraitOf(context, who),
    hp: isOpen && vitals.hp ? t("prompt.hp", { hp: vitals.hp.value, max: maxHpOf(fallen) }) : undefined,
    why,
    foldable: !own,
    ways: isOpen ? ways.map((offer) => wayView(context, offer, namePayer)) : undefined,
  };
}
