import type { Why } from "../../foundry/transport/channel";
import { saved } from "../../foundry/storage/store";
import type { Context } from "../../rules/model/context";
import type { EffectId } from "../../rules/model/effect-ids";
import type { Effect, Effects } from "../../rules/model/effect";
import { effectsUnder } from "../../rules/effects";
import { type Named, nameFor } from "../../rules/secrets";
import { type Shards, type Tier, TIERS } from "../../rules/model/shards";
import type { Who } from "../../rules/model/table";
import { GM } from "../../rules/model/fields";
import type { RuleSet } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";

type Values = Record<string, string | number | undefined>;

/** The strings that a game system may have words of its own for, under `bySystem.<its id>`. */
const MAY_DIFFER = /^(effect|did|lock|lasting)\./;

function fullKey(key: string): string {
  const own = MAY_DIFFER.test(key) && `${MODULE_ID}.bySystem.${game.system.id}.${key}`;
  return own && game.i18n.has(own) ? own : `${MODULE_ID}.${key}`;
}

/** One of the module's strings, as plain text: templates do the escaping. */
export const t = (key: string, values: Values = {}): string =>
  game.i18n.format(fullKey(key), values as Record<string, string>);

let forms: Intl.PluralRules | undefined;

/** A string in the form that suits the number `n`. */
export function plural(key: string, n: number, values?: Values): string {
  const form = `${key}.${(forms ??= new Intl.PluralRules(game.i18n.lang)).select(n)}`;
  return t(game.i18n.has(`${MODULE_ID}.${form}`) ? form : `${key}.other`, { ...values, n });
}

/** A name from a line of the ledger, which holds none that is secret. */
export const nameOf = (who?: Named): string => (who?.id === GM ? t("gm") : who?.id ? who.name : t("someone"));

/** A name as this user may know it: that of a hidden creature is withheld. */
export const shownName = (context: Context, who?: Who): string => nameOf(who && nameFor(context, who));

let priced: { rules?: RuleSet; effects: Effects } | undefined;

/** Every effect at this table's prices, for where there is no snapshot at hand. */
export function tableEffects(): Effects {
  const { rules } = saved().table;
  if (!priced || priced.rules !== rules) priced = { rules, effects: effectsUnder(rules) };
  return priced.effects;
}

/** An effect's name. Some have another when used `against` a foe's roll, and some name the size of their bonus. */
export function effectName(id?: EffectId, against = false, bonus?: number): string {
  if (!id) return "";
  const part = against && game.i18n.has(`${MODULE_ID}.effect.${id}.against`) ? "against" : "name";
  return t(`effect.${id}.${part}`, { bonus: bonus ?? tableEffects()[id].bonus });
}

/** What an effect does, in a sentence or two. */
export const effectHint = (id: EffectId): string => t(`effect.${id}.hint`, { bonus: tableEffects()[id].bonus });

/** What this table calls a tier. */
export const tierName = (tier: Tier): string => t(`tier.${tier}`);

/** "Maren, Tobrin and Quill". */
export const listOf = (names: string[]): string => game.i18n.getListFormatter().format(names);

export const percent = (chance: number): string => `${Math.round(chance * 100)}%`;

/** A refusal in plain words. Where a schema refused, its own words name the field. */
export function explainWhy(why: Why): string {
  const detail = /^invalid:(.*)/s.exec(why)?.[1];
  if (detail === undefined) return t(`reason.${why}`);
  const [, key, values] = /^(\w+|file\.\w+(?=\?))(?:\?(.*))?$/.exec(detail) ?? [];
  if (!key) return t("reason.invalid", { detail });
  return t(`invalid.${key}`, Object.fromEntries(new URLSearchParams(values)));
}

/** Shows a notification. Its text stays text. */
export function notify(type: "info" | "warn" | "error", text: string, permanent = false): void {
  ui.notifications[type](`${MODULE_ID}.notice`, { format: { text }, permanent });
}

/** Tells this user why something was refused. */
export const tellRefusal = (why: Why): void => notify("warn", explainWhy(why));

/** So many shards of one tier. */
export interface Gem {
  tier: Tier;
  label: string;
  count: number;
}

/** The tiers of which there are some, or all that are `listed`, each with its label and count. */
export const gemsOf = (shards: Shards, listed: readonly Tier[] = []): Gem[] =>
  TIERS.filter((tier) => shards[tier] || listed.includes(tier)).map((tier) => ({
    tier,
    label: tierName(tier),
    count: shards[tier],
  }));

/** A price in icons and in words. */
export interface Price {
  icons: string[];
  price: string;
}

const POINT_ICONS = { spend: "hero", burn: "burned", expend: "mythic" };

/** What an effect costs: these shards, or so many points or mythic uses. No shards at all is a free effect. */
export function priceOf({ currency }: Pick<Effect, "currency">, pay: Tier[], points: number, mythic = false): Price {
  if (currency !== "shard") {
    const kind = mythic && currency === "burn" ? "burnMythic" : currency;
    return { icons: [POINT_ICONS[currency]], price: plural(`price.${kind}`, points) };
  }
  if (!pay.length) return { icons: ["major"], price: t("price.free") };
  return { icons: pay, price: pay.map(tierName).join(" + ") };
}

export const dateOf = (time: number): string =>
  new Date(time).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
