/** Wild Shape. A linked actor is copied, flags and all, and its tokens are pointed at the copy. */
import { canvas, CONFIG, game, getProperty, Hooks, mergeObject } from "../../client/index";
import type { Actor5e } from "./actor";

async function pointTokens(from: Actor5e, to: Actor5e, name: string): Promise<void> {
  const tokens = canvas.scene?.tokens.filter(({ actorId, actorLink }) => actorLink && actorId === from.id) ?? [];
  await canvas.scene?.updateEmbeddedDocuments(
    "Token",
    tokens.map(({ id }) => ({ _id: id, actorId: to.id, name })),
  );
}

/** The bear keeps the character's hit points, and has a class of four levels for its challenge rating. */
export async function transform(actor: Actor5e): Promise<void> {
  const { _id, items, ...data } = actor.toObject();
  const previous = (getProperty(data, "flags.dnd5e.previousActorIds") ?? []) as string[];
  const kept = (items as { type: string }[]).filter(({ type }) => type !== "class");
  mergeObject(data, {
    name: `${actor.name} (Bear)`,
    items: [...kept, { name: "Temporary Class", type: "class", system: { levels: 4 } }],
    "flags.dnd5e": {
      isPolymorphed: true,
      transformOptions: { keep: ["hp"] },
      originalActor: getProperty(data, "flags.dnd5e.originalActor") ?? actor.id,
      previousActorIds: [...previous, actor.id],
    },
  });
  const copy = (await CONFIG.Actor.documentClass.create(data)) as Actor5e;
  await pointTokens(actor, copy, copy.name);
}

/** A GM deletes the copy. A player may not, and leaves it behind without its `isPolymorphed`. */
export async function revert(copy: Actor5e): Promise<void> {
  const original = game.actors.get(getProperty(copy, "flags.dnd5e.originalActor") as string) as Actor5e | undefined;
  if (!original || !getProperty(copy, "flags.dnd5e.isPolymorphed")) return;
  Hooks.callAll("dnd5e.revertOriginalForm", copy, {});
  const { value } = copy.system.attributes.hp;
  await pointTokens(copy, original, original.name);
  if (game.user.isGM) await copy.delete();
  else await copy.unsetFlag("dnd5e", "isPolymorphed");
  await original.update({ "system.attributes.hp.value": value }, { dnd5e: { concentrationCheck: false } });
}
