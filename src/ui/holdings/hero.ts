import type { Snapshot } from "../../foundry/read/snapshot";
import { heroOf } from "../../rules/hero/hero";
import type { Creature } from "../../rules/model/world";
import { plural, t } from "../words/text";

/** A character's hero points, or their mythic uses. */
export interface HeroView {
  /** The icon of each point that they own, there to use or spent. With none there is one empty place. */
  pips: string[];
  mythic?: { tier: number; perDay: number; left: number };
  /** The points or uses that they can use now. */
  left: number;
  label: string;
}

/** Nothing for a creature that has no hero points, or at a table that plays without them. */
export function heroView(context: Snapshot, creature: Creature): HeroView | undefined {
  if (!context.settings.heroPoints || !Array.isArray(creature.hero)) return undefined;
  const { owned, available, mythic } = heroOf(context, creature);
  if (mythic) return { mythic, left: mythic.left, pips: ["mythic"], label: plural("hero.uses", mythic.perDay, mythic) };
  if (!owned) return { pips: ["none"], left: 0, label: t("hero.none") };
  const pips = Array.from({ length: owned }, (_, i) => (i < available ? "hero" : "spent"));
  return { pips, left: available, label: plural("hero.points", owned, { available }) };
}
