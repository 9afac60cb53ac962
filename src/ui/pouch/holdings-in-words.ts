import type { Context } from "../../rules/model/context";
import { heroOf } from "../../rules/hero/hero";
import type { HeroEvent } from "../../rules/model/writes";
import { handOf } from "../../rules/pouch/pouch";
import { type Shards, size } from "../../rules/model/shards";
import type { Creature } from "../../rules/model/world";
import { gemsOf, plural, t } from "../words/text";

const withCommas = (parts: string[]): string => game.i18n.getListFormatter({ type: "unit" }).format(parts);

export const shardsInWords = (shards: Shards): string =>
  size(shards)
    ? withCommas(gemsOf(shards).map(({ count, label }) => t("holdings.shards", { n: count, tier: label })))
    : t("noShards");

/** The points or mythic power, and the injuries, that a character would have with this record. */
export function recordInWords(context: Context, creature: Creature, events: HeroEvent[]): string {
  const { owned, available, mythic } = heroOf(context, creature, events);
  const injuries = events.filter(({ type }) => type === "injury").length;
  const mortal = owned ? plural("hero.points", owned, { available }) : t("hero.none");
  const power = mythic ? [t("holdings.mythic", mythic), plural("hero.uses", mythic.perDay, mythic)] : [mortal];
  return withCommas([...power, ...(injuries ? [plural("holdings.injuries", injuries)] : [])]);
}

const injuryInWords = ({ text, cure }: { text?: string; cure?: string }): string =>
  [text, cure && `(${t("injury.cured", { cure })})`].filter(Boolean).join(" ");

export const deedsInWords = ({ deeds }: Context["table"]): string =>
  deeds.length ? withCommas(deeds.map(({ name }) => name || t("pouch.unnamed"))) : t("import.noDeeds");

/** A character's hand and record, in one line. */
export function holdingsOf(context: Context, creature: Creature, events: HeroEvent[]): string {
  const hand = shardsInWords(handOf(context.table, creature.home.id));
  if (!creature.hero) return hand;
  const holdings = withCommas([hand, recordInWords(context, creature, events)]);
  const injuries = events.flatMap((event) => (event.type === "injury" && event.text ? injuryInWords(event) : []));
  return injuries.length ? t("import.injuries", { holdings, injuries: withCommas(injuries) }) : holdings;
}
