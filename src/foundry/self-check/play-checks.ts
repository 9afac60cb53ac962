/** The checks of play, on the scratch creatures. Each builds on what earlier ones left in the `Cast`. */
import { adapter, flagPath, rawFlag, updateDocument } from "../documents";
import { sheetOf } from "../read/health";
import { clockOf } from "../read/encounters";
import { lastHit } from "../annotate/hits";
import { inUse } from "../settings";
import { intact } from "../storage/problems";
import { updateCombatant } from "../turns/combatants";
import { DAMAGE, findModel, makeCombat, makeCopy, makeTokens } from "./cast";
import { eventually, needed, type SelfCheck } from "./check";
import { SCRATCH_HERO } from "./leftovers";

const hitPointsOf = (actor: Actor.Implementation): number | undefined => sheetOf(actor).hp?.value;

const turnsOf = (combatant: Combatant.Implementation): number => intact(clockOf(combatant))?.turns ?? 0;

/** Takes hit points as a sheet would, not as the module, and returns the hit if one was recorded. */
async function strike(actor: Actor.Implementation): Promise<{ id: string } | undefined> {
  const { hp } = sheetOf(actor);
  if (!hp) return undefined;
  await actor.update(adapter().hpPatch(actor, { ...hp, value: hp.value - DAMAGE }));
  const hit = lastHit(actor);
  return hit?.amount === DAMAGE && hitPointsOf(actor) === hp.value - DAMAGE ? hit : undefined;
}

export const characterIsCopied: SelfCheck = async (cast) => {
  cast.model = findModel();
  cast.hero = cast.model && (await makeCopy(cast.model, SCRATCH_HERO));
  return !!cast.hero;
};

export const hitIsRecorded: SelfCheck = async ({ hero }) => !!(await strike(needed(inUse() && hero)));

export const unlinkedTokensStayApart: SelfCheck = async (cast) => {
  cast.tokens = await makeTokens(needed(inUse() && cast.hero));
  const [struck, twin] = cast.tokens?.foes.map(({ actor }) => actor) ?? [];
  const base = game.actors.get(struck?.id ?? "");
  if (!struck || !twin || !base) return false;
  const before = hitPointsOf(struck);
  const isUnhurt = (actor: Actor.Implementation): boolean => hitPointsOf(actor) === before && !lastHit(actor);
  return !!(await strike(struck)) && isUnhurt(twin) && isUnhurt(base);
};

export const turnIsCounted: SelfCheck = async (cast) => {
  const { hero, foes } = needed(cast.tokens);
  const combat = await makeCombat([...foes, hero]);
  cast.combat = combat;
  // Without turn events, the game system and other modules do not act on the turn. Foundry 14's tracker throws if it
  // is redrawn for a combat that it does not show.
  await updateDocument(combat, { round: 1, turn: 0 }, { turnEvents: false, render: false });
  return !!(await eventually(() => combat.turns.map(turnsOf).join() === "1,0,0"));
};

/** The acting foe is deleted, which begins the turn of the next. */
export const deletedCombatantPassesTurn: SelfCheck = async ({ combat }) => {
  const [acting, next] = needed(combat).turns;
  needed(acting && turnsOf(acting));
  await acting?.delete({ turnEvents: false, render: false });
  return !!(await eventually(() => !!next && combat?.combatant === next && turnsOf(next) === 1));
};

export const combatantWriteHasNoTurn: SelfCheck = async ({ combat }) => {
  const combatant = needed(combat?.turns.at(-1));
  const turns: boolean[] = [];
  const hook = Hooks.on("updateCombatant", (updated, _changes, options) => {
    if (updated === combatant) turns.push("combatTurn" in options);
  });
  await updateCombatant(combatant, { [flagPath("check")]: true }).finally(() => Hooks.off("updateCombatant", hook));
  return !!rawFlag(combatant, "check") && !turns.includes(true);
};

export const statesAreSet: SelfCheck = async ({ hero }) => {
  const actor = needed(hero);
  for (const unconscious of [1, 0]) {
    await adapter().setState(actor, { unconscious });
    if (sheetOf(actor).marks.unconscious !== unconscious) return false;
  }
  return true;
};
