/**
 * An imitation of Merge Damage, from the module PF2e Toolbelt 3.54. Its buttons are left out: tests call these three
 * functions through `practiceToolbelt`. Each deletes cards first, and only then posts or changes another.
 */
import { ChatMessage, CONFIG, type Data, game, getProperty } from "../../client/index";
import { DamageRoll } from "./rolls";

const FLAG = "flags.pf2e-toolbelt.betterChat.mergeDamage";

/** The cards that a card stands for, each whole but for its id and time. */
function sourcesOf(message: ChatMessage): { source: Data }[] {
  const source = message.toObject();
  delete source._id;
  delete source.timestamp;
  return (getProperty(message, `${FLAG}.data`) as { source: Data }[] | undefined) ?? [{ source }];
}

/** The first rolls are summed type by type. Any splash stays apart, after them. */
function combined(earlier: ChatMessage, later: ChatMessage): Data {
  const totals = new Map<string, number>();
  for (const { rolls } of [earlier, later]) {
    for (const { type, total = 0 } of (rolls[0] as DamageRoll).instances)
      totals.set(type, (totals.get(type) ?? 0) + total);
  }
  const sum = new DamageRoll([...totals].map(([type, total]) => `${String(total)}[${type}]`).join()).evaluateSync();
  const rolls = [sum, ...earlier.rolls.slice(1), ...later.rolls.slice(1)].map((roll) => JSON.stringify(roll));
  return { rolls, [FLAG]: { merged: true, data: [...sourcesOf(earlier), ...sourcesOf(later)] } };
}

/** The new card has none of the old ones' flags: no item, no target and no outcome. */
async function mergeDamages(later: ChatMessage, earlier: ChatMessage): Promise<unknown> {
  const data = {
    flags: { [game.system.id]: { context: { options: [] } } },
    speaker: later.speaker,
    ...combined(earlier, later),
  };
  await ChatMessage.deleteDocuments([later.id, earlier.id]);
  return CONFIG.ChatMessage.documentClass.create(data);
}

async function injectDamage(later: ChatMessage, earlier: ChatMessage): Promise<unknown> {
  const changes = combined(earlier, later);
  await later.delete();
  return earlier.update(changes);
}

async function splitDamage(merged: ChatMessage): Promise<void> {
  const cards = sourcesOf(merged);
  await merged.delete();
  for (const { source } of cards) await CONFIG.ChatMessage.documentClass.create(source);
}

export const mergeDamage = { mergeDamages, injectDamage, splitDamage };
