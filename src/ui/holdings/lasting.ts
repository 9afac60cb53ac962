import { vacancy } from "../../foundry/election/serving-tab";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isGrant, lastingEffectsOf, stateOf } from "../../rules/combat/lasting-effects";
import { extraTurns, isLocked, type Lock } from "../../rules/combat/turns";
import type { Armed, LastingEffect, Who } from "../../rules/model/table";
import { knownArmed, knowsOf } from "../../rules/secrets";
import { controls, same } from "../../rules/sides";
import { isInForce } from "../../rules/use/lock";
import type { Creature, Encounter, Fight } from "../../rules/model/world";
import { type Glyph, glyphOf } from "../words/pictures";
import { effectName, shownName, t } from "../words/text";
import type { MoveView } from "./move-words";
import { moveWords, showMovesFor } from "./moves";

/** Something that is on a creature for now. */
export interface LastingView {
  kind: "lock" | "armed" | "grant" | "effect";
  /** An effect has its own icon. Anything else has a gem or a medal. */
  glyph?: Glyph;
  icon?: string;
  /** A word or two for a badge, and a sentence for where there is room. */
  label: string;
  sentence: string;
  /** The id of a readied effect that this user can cancel. */
  disarm?: string;
  /** How far a Step or a Stride has gone. */
  move?: MoveView;
}

export interface ExtraTurnView {
  id: string;
  glyph: Glyph;
  title: string;
  detail?: string;
  /** Another extra turn has interrupted this one. */
  waiting: boolean;
  /** This user can end it now. */
  canEnd: boolean;
}

/** The locks that hold a combatant, of those that this table plays with. */
export const locksOn = (context: Snapshot, fight: Fight): Lock[] =>
  (["shard", "hero"] as const).filter((lock) => isInForce(context, lock) && isLocked(context.table, fight, lock));

const lockView = (lock: Lock): LastingView => ({
  kind: "lock",
  icon: lock === "shard" ? "minor" : "hero",
  label: t(`lock.badge.${lock}`),
  sentence: t(`lock.${lock}`),
});

function armedView(context: Snapshot, { id, effect, who, ally, against, kind }: Armed): LastingView {
  const values = { effect: effectName(effect), who: shownName(context, ally ?? who), roll: t(`kind.${kind ?? "any"}`) };
  // Only a GM's browser can take the price, so without one the effect goes into no roll.
  const sentence = vacancy() ? "lasting.waitsForGm" : against ? "lasting.against" : "lasting.own";
  return {
    kind: "armed",
    glyph: glyphOf(effect),
    label: t("lasting.armed", values),
    sentence: t(sentence, values),
    disarm: !vacancy() && controls(context, context.world.creature(who.id)) ? id : undefined,
  };
}

/** The effects that are ready for a roll, as far as this user may know: all of them, or those that concern one creature. */
export function armedViews(context: Snapshot, creature?: Creature): LastingView[] {
  const concerns = (who?: Who): boolean => !creature || same(creature, context.world.creature(who?.id ?? ""));
  return knownArmed(context)
    .filter(({ who, ally }) => [who, ally].some(concerns))
    .map((armed) => armedView(context, armed));
}

function inPlayView({ effect, mode }: Pick<LastingEffect, "effect" | "mode">): LastingView {
  const label = mode === "reaction" ? t("lasting.reaction") : effectName(effect);
  return { kind: "effect", glyph: glyphOf(effect), label, sentence: t("lasting.inPlay", { effect: label }) };
}

function effectView(context: Snapshot, lasting: LastingEffect): LastingView[] {
  const { effect } = lasting;
  showMovesFor(context, effect);
  const isNow = stateOf(context, lasting) === "on";
  if (isGrant(context, lasting)) {
    const sentence = t(isNow ? "lasting.grantNow" : "lasting.grantLater");
    return [{ kind: "grant", glyph: glyphOf(effect), label: t("lasting.grant"), sentence }];
  }
  return isNow ? [inPlayView(lasting)] : [];
}

/** A creature's locks, and its free and lasting effects. An extra turn is left out, since it is shown by itself. */
export function lastingViews(context: Snapshot, creature: Creature): LastingView[] {
  // A token that is hidden in mid-fight keeps its row in the players' tracker.
  if (!knowsOf(context, creature.who)) return [];
  const { fight } = creature;
  const turns = fight ? extraTurns(context.table, fight.encounter) : [];
  const effects = context.settings.shards ? lastingEffectsOf(context, creature) : [];
  const counted = moveWords?.countedMove(context, creature);
  const isShownApart = (lasting: LastingEffect): boolean =>
    turns.includes(lasting) || !!(counted && context.effects[lasting.effect].moves);
  return [
    ...(fight ? locksOn(context, fight) : []).map(lockView),
    ...(counted?.view ? [{ ...inPlayView(counted.use), move: counted.view }] : []),
    ...effects.filter((lasting) => !isShownApart(lasting)).flatMap((lasting) => effectView(context, lasting)),
  ];
}

/** The extra turns under way in an encounter, the one being played first. Only that one can be ended. */
export function extraTurnViews(context: Snapshot, encounter?: Encounter): ExtraTurnView[] {
  const turns = encounter && context.settings.shards ? extraTurns(context.table, encounter) : [];
  return turns.toReversed().map(({ id, effect, who, interrupts }, depth) => ({
    id,
    glyph: glyphOf(effect),
    title: t("tracker.extraTurn", { who: shownName(context, who) }),
    detail: interrupts && t("line.interrupts", { who: shownName(context, interrupts) }),
    waiting: depth > 0,
    canEnd: depth === 0 && controls(context, context.world.creature(who.id)),
  }));
}
