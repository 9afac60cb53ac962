/** The checks of the evening that need nothing on screen. Each builds on what earlier ones left in the `Evening`. */
import { decide } from "../../rules/decide";
import { allOf } from "../../rules/model/history";
import { handOf } from "../../rules/pouch/pouch";
import { chance } from "../chance";
import { adapter, rawFlag, updateDocument } from "../documents";
import { vitalsOf } from "../read/creatures";
import { storedHits } from "../read/hits";
import { clockOf } from "../read/encounters";
import { turnRefOn } from "../read/roll-notes";
import { scratchId } from "../scratch";
import { JournalArchive } from "../storage/journal";
import { intact } from "../storage/problems";
import { DAMAGE, makeCombat, makeHero, makeTokens } from "./cast";
import { type Check, eventually, needed } from "./check";
import { type Evening, scratchJournal } from "./evening";

/** How many shards the hero holds. */
export const shardsHeld = ({ store, hero }: Evening): number => handOf(store.saved.table, needed(hero).uuid).minor;

const hitPointsOf = (actor: Actor.Implementation): number | undefined => vitalsOf(actor).hp?.value;

const turnsOf = (combatant: Combatant.Implementation): number => intact(clockOf(combatant))?.turns ?? 0;

/** Takes hit points as a sheet would, not as the module, and returns the hit if one was recorded. */
async function strike(actor: Actor.Implementation): Promise<{ id: string } | undefined> {
  const { hp } = vitalsOf(actor);
  if (!hp) return undefined;
  await actor.update(adapter().hpPatch(actor, { ...hp, value: hp.value - DAMAGE }));
  const hit = intact(storedHits(actor))?.at(-1);
  return hit?.amount === DAMAGE && hitPointsOf(actor) === hp.value - DAMAGE ? hit : undefined;
}

export const characterIsCopied: Check = async (evening) => {
  evening.hero = await makeHero();
  return !!evening.hero;
};

export const shardsAreDealt: Check = async (evening) => {
  const { id } = await evening.play({ type: "startSession", seats: [needed(evening.hero).uuid] });
  return shardsHeld(evening) === evening.read(({ settings }) => settings.draw) && game.messages.has(id);
};

export const unlinkedTokensStayApart: Check = async (evening) => {
  evening.tokens = await makeTokens(needed(evening.hero));
  const [struck, twin] = evening.tokens?.foes.map(({ actor }) => actor) ?? [];
  const base = game.actors.get(struck?.id ?? "");
  if (!struck || !twin || !base) return false;
  const before = hitPointsOf(struck);
  const isUnhurt = (actor: Actor.Implementation): boolean =>
    hitPointsOf(actor) === before && !intact(storedHits(actor))?.length;
  return !!(await strike(struck)) && isUnhurt(twin) && isUnhurt(base);
};

export const turnIsCounted: Check = async (evening) => {
  const { hero, foes } = needed(evening.tokens);
  const combat = await makeCombat([...foes, hero]);
  evening.combat = combat;
  // Without turn events, the game system and other modules do not act on the turn.
  await updateDocument(combat, { round: 1, turn: 0 }, { turnEvents: false });
  return !!(await eventually(() => combat.turns.map(turnsOf).join() === "1,0,0"));
};

/** The acting foe is deleted, which begins the turn of the next. */
export const deletedCombatantPassesTurn: Check = async ({ combat }) => {
  const [acting, next] = needed(combat).turns;
  needed(acting && turnsOf(acting));
  await acting?.delete({ turnEvents: false });
  return !!(await eventually(() => !!next && combat?.combatant === next && turnsOf(next) === 1));
};

/** Has the game system roll a save for the hero, and returns its message. */
async function rollSave(hero: Actor.Stored): Promise<ChatMessage.Stored | undefined> {
  const latest = (): ChatMessage.Stored | undefined =>
    game.messages.contents.findLast(({ speaker }) => speaker.actor === hero.id);
  const before = latest();
  await adapter().rollSave(hero, adapter().saves(hero)[0]?.id ?? "");
  return eventually(() => latest() !== before && latest());
}

/** A natural 1 or 20 is fate, which no shard changes, so the save is rolled again up to this many times. */
const MOST_SAVES = 8;

export const systemSaveIsRead: Check = async (evening) => {
  const hero = needed(evening.hero);
  for (let tries = 0; tries < MOST_SAVES; tries++) {
    const message = await rollSave(hero);
    const roll = message && evening.read(({ world }) => world.roll(message.id, 0));
    const isHerosSave = roll?.kind === "save" && roll.roller === hero.uuid;
    if (!message || !isHerosSave || !roll.natural) return false;
    if (roll.natural === 1 || roll.natural === 20) continue;
    evening.save = { message, total: roll.total };
    return turnRefOn(message)?.combat === evening.combat?.id;
  }
  return false;
};

/** Only asks the rules, so that a missing lock does not spend a shard that later checks count on. */
export const useLocks: Check = (evening) => {
  const actor = needed(evening.combat && evening.reroll && evening.hero).uuid;
  const asked = { id: scratchId(), time: Date.now() };
  return evening.read((context) => decide(context, { type: "use", actor, effect: "step" }, asked, chance)) === "locked";
};

export const damageIsRefunded: Check = async (evening) => {
  const hero = needed(shardsHeld(evening) > 0 && evening.hero);
  const before = hitPointsOf(hero) ?? 0;
  const hit = await strike(hero);
  if (!hit) return false;
  // The lock of an earlier use is still on if its undo failed.
  await evening.request({ type: "unlock", actor: hero.uuid });
  await evening.play({ type: "use", actor: hero.uuid, effect: "halveDamage", hit: hit.id });
  return hitPointsOf(hero) === before - DAMAGE / 2;
};

/** A reader that has seen none of the writes finds every entry in the journal. */
export const ledgerReachesJournal: Check = async ({ store }) => {
  const played = allOf(store.history).map(({ id }) => id);
  needed(played.length > 0);
  const archived = (): string[] =>
    allOf(new JournalArchive(scratchJournal.id).history(store.saved.book)).map(({ id }) => id);
  const hasText = (): boolean => scratchJournal.pages.some((page) => rawFlag(page, "ledger") && page.text.content);
  return !!(await eventually(() => archived().join() === played.join() && hasText()));
};

export const statesAreSet: Check = async ({ hero }) => {
  const actor = needed(hero);
  for (const goal of ["stable", "awake"] as const) {
    // The tracker's mark of defeat is not the game system's to set.
    const { defeated, ...state } = vitalsOf(actor).states[goal];
    await adapter().setState(actor, state);
    if (vitalsOf(actor).states.now.unconscious !== state.unconscious) return false;
  }
  return true;
};
