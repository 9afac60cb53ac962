/** The pictures that stand for an effect and for a creature, wherever either is named. */
import { actorAt } from "../../foundry/documents";
import { tokenInTheOpen } from "../../foundry/read/names";
import type { EffectId } from "../../rules/model/effect-ids";
import { nameFor } from "../../rules/secrets";
import type { Context } from "../../rules/model/context";
import type { Effect } from "../../rules/model/effect";
import type { Who } from "../../rules/model/table";
import { tableEffects } from "./text";

/** Names from Font Awesome Free, which Foundry ships. */
const ICONS: Record<EffectId, string> = {
  reroll: "rotate",
  step: "shoe-prints",
  halveDamage: "shield-halved",
  rollTwice: "dice",
  stride: "person-running",
  negateDamage: "shield",
  rerollBest: "dice-d20",
  extraAction: "bolt",
  wardDeath: "heart-pulse",
  shiftResult: "angles-up",
  extraTurn: "hourglass-half",
  grantMajor: "people-group",
  bonusBefore: "bullseye",
  bonusAfter: "plus",
  recoverHp: "heart",
  retrySave: "link-slash",
  cheatDeath: "skull",
  burnReroll: "fire",
  burnEnemyReroll: "shuffle",
  surge: "meteor",
  mythicPower: "sun",
};

/** An effect's icon, for the partial `words/glyph`. Its price gives it its colour and outline. */
export type Glyph = Pick<Effect, "tier" | "currency"> & { icon: string };

export function glyphOf(id: EffectId): Glyph {
  const { tier, currency } = tableEffects()[id];
  return { icon: ICONS[id], tier, currency };
}

/** A token's picture can be a video, which an image cannot show. */
const IS_VIDEO = /\.(webm|mp4|m4v|ogv)(\?|$)/i;

/**
 * The address of a creature's picture, for the partial `words/portrait`. A hidden creature has none. One of the GM's
 * shows only a token that is in the open, since the picture on its sheet may be a secret.
 */
export function portraitOf(context: Context, who?: Who): string | undefined {
  const actor = who && actorAt(nameFor(context, who).id);
  if (!actor) return undefined;
  const picture = actor.hasPlayerOwner ? actor.img : tokenInTheOpen(actor)?.texture.src;
  return picture && !IS_VIDEO.test(picture) ? picture : undefined;
}

/** For the partial `words/sitter`: a portrait with a badge, which is an effect's glyph or the picture of a price. */
export interface Sitter {
  portrait?: string;
  glyph?: Glyph;
  icon?: string;
}
