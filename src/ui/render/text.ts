import type { Why } from "../../foundry/queue/channel";
import type { Context } from "../../rules/context";
import type { EffectId } from "../../rules/fields";
import { GM, type Who } from "../../rules/records";
import { type Shards, type Tier, TIERS } from "../../rules/pouch/shards";
import { nameFor } from "../../rules/ledger/line";
import { MODULE_ID } from "../../util/module-id";
type Values = Record<string, string | number | undefined>;

/** One of the module's strings, as plain text: templates do the escaping. */
export const t = (key: string, values: Values = {}): string =>
  game.i18n.format(`${MODULE_ID}.${key}`, values as Record<string, string>);

let forms: Intl.PluralRules | undefined;

/** A string in the form that suits the number `n`. */
export function plural(key: string, n: number, values?: Values): string {
  const form = `${key}.${(forms ??= new Intl.PluralRules(game.i18n.lang)).select(n)}`;
  return t(game.i18n.has(`${MODULE_ID}.${form}`) ? form : `${key}.other`, { ...values, n });
}

export const nameOf = (who?: Who): string => (who?.id === GM ? t("gm") : who?.id ? who.name : t("someone"));

/** A name as this user may know it (B5). */
export const shownName = (context: Context, who?: Who): string => nameOf(who && nameFor(context, who));

export const effectName = (effect?: EffectId): string => (effect ? t(`effect.${effect}.name`) : "");

/** What this table calls a tier. */
export const tierName = (tier: Tier): string => t(`tier.${tier}`);

export const percent = (chance: number): string => `${Math.round(chance * 100)}%`;

/** A refusal in plain words. Where a schema refused, its own words name the field. */
export function explainWhy(why: Why): string {
  const detail = /^invalid:(.*)/s.exec(why)?.[1];
  if (detail === undefined) return t(`reason.${why}`);
  return /^\w+$/.test(detail) ? t(`invalid.${detail}`) : t("reason.invalid", { detail });
}

/** Shows a notification. Its text stays text. */
export function notify(type: "info" | "warn" | "error", text: string, permanent = false): void {
  ui.notifications[type](`${MODULE_ID}.notice`, { format: { text }, permanent });
}

/** The tiers of which there are some, or all that are `listed`, each with its label and count. */
export const gemsOf = (shards: Shards, listed: readonly Tier[] = []): { tier: Tier; label: string; count: number }[] =>
  TIERS.filter((tier) => shards[tier] || listed.includes(tier)).map((tier) => ({
    tier,
    label: tierName(tier),
    count: shards[tier],
  }));

/** What something costs, in words and icons. */
export function priceOf(effect: { currency: string }, pay: Tier[], points: number, mythic?: boolean): object {
  const { currency } = effect;
  if (currency === "shard") {
    return {
      icons: pay.length ? pay : ["major"],
      price: pay.map((tier) => tierName(tier)).join(" + ") || t("price.free"),
    };
  }
  const kind = mythic && currency === "burn" ? "burnMythic" : currency;
  const icon = currency === "burn" ? "burned" : currency === "spend" ? "hero" : "mythic";
  return { icons: [icon], price: plural(`price.${kind}`, points) };
}
