/** Makes the scratch creatures, their scene and their combat. No player can see any of them. */
import { MODULE_ID } from "../../util/module-id";
import { adapter } from "../documents";
import { creatureOf } from "../read/creatures";
import { snapshot } from "../read/snapshot";
import { type Cast, fault } from "./check";
import { isScratch, RUNNER_FLAG, scratchId } from "./leftovers";

/** The damage that the self-check deals. */
export const DAMAGE = 2;

const scratchName = (): string => game.i18n.localize(`${MODULE_ID}.selfCheck.title`);

/** A document as it was created, which must have kept the id that tells it from the world's own. */
async function kept<T extends { id: string | null; delete(): Promise<unknown> }>(made: T | undefined): Promise<T> {
  if (made && isScratch(made.id)) return made;
  await made?.delete();
  throw fault(made ? "newId" : "vetoed");
}

function isFit(actor: Actor.Stored): boolean {
  const { hp, life } = creatureOf(actor, snapshot().world).vitals;
  return !isScratch(actor.id) && life === "up" && (hp?.value ?? 0) > DAMAGE;
}

/** A copy has none of its model's flags, which may tie it to real documents. */
export async function makeCopy(model: Actor.Stored, _id: string): Promise<Actor.Stored> {
  const flags = { [MODULE_ID]: { [RUNNER_FLAG]: game.user.id } };
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
  const data = { ...model.toObject(), _id, name: scratchName(), folder: null, ownership, flags };
  // The types do not take the source of an actor's items and effects as data for new ones, which Foundry does.
  return kept(await Actor.create(data as Actor.CreateData, { keepId: true }));
}

/** A character who can take a small hit, a player's if there is one. */
export function findModel(): Actor.Stored | undefined {
  const heroes = game.actors.filter((actor) => adapter().isHero(actor) && isFit(actor));
  return heroes.find(({ hasPlayerOwner }) => hasPlayerOwner) ?? heroes[0];
}

/** Puts the hero and two unlinked tokens of one foe on a scene. In a world without a foe, the hero is copied again. */
export async function makeTokens(hero: Actor.Stored): Promise<Cast["tokens"]> {
  const model = game.actors.find((actor) => !adapter().isHero(actor) && isFit(actor)) ?? hero;
  const foe = await makeCopy(model, scratchId());
  const name = scratchName();
  const tokens = [hero, foe, foe].map(({ id }) => ({ _id: scratchId(), name, actorId: id, actorLink: id === hero.id }));
  // Unless told otherwise, Foundry activates a new scene in a world that has no active one.
  const data = { _id: scratchId(), name, active: false, navigation: false, tokens };
  const scene = await kept(await Scene.create(data, { keepId: true }));
  const [own, ...foes] = tokens.flatMap(({ _id }) => scene.tokens.get(_id) ?? []);
  return own && { hero: own, foes };
}

/** A combat of these tokens, in this order. It is not active, and on a scene that nobody views, so no tracker shows it. */
export async function makeCombat(tokens: TokenDocument.Implementation[]): Promise<Combat.Stored> {
  const sceneId = tokens[0]?.parent?.id;
  const combatants = tokens.map(({ id, actorId }, place) => ({
    _id: scratchId(),
    tokenId: id,
    sceneId,
    actorId,
    initiative: tokens.length - place,
  }));
  return kept(await Combat.create({ _id: scratchId(), scene: sceneId, active: false, combatants }, { keepId: true }));
}
