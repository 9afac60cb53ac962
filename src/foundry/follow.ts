import type { Chance } from "../rules/context";
import type { Entry } from "../rules/records";
import type { Step, StepOf } from "../rules/steps";
import { attempt, type Bought } from "../systems/edits";
import { editsWith, rewrite } from "./cards";
import { actorAt, adapter } from "./documents";
import { combatantOf } from "./encounters";
import { rollerOf } from "./rolls";
import type { Now } from "./world";

/** Foundry's own source of chance. A die thrown here never prompts anyone. */
export const chance: Chance = {
  uniform: () => CONFIG.Dice.randomUniform(),
  die: (faces) => new foundry.dice.terms.Die({ faces }).randomFace(),
};

/** A card's list of changes after a step. */
export function boughtAfter(bought: Bought[], { id, index, change, remove }: StepOf<"roll">): Bought[] {
  const others = bought.filter((item) => item.id !== id);
  return remove ? others : [...others, { id, index, change }];
}

/** What hangs on a changed roll (B1): the initiative order, the system's own, and a follow-up card where needed. */
function afterRoll({ world }: Now, step: StepOf<"roll">, lists: Map<string, Bought[]>): Step[] {
  const message = game.messages.get(step.doc);
  if (!message) return [];
  const { card, original, bought } = world.open(message);
  const old = lists.get(step.doc) ?? bought;
  const next = boughtAfter(old, step);
  lists.set(step.doc, next);
  const [before, after] = [old, next].map((list) => editsWith(card, list)[step.index]);
  // Taking a change away already comes with the reverse of all that followed it.
  if (step.remove || !before || !after) return [];
  const steps = attempt(() => adapter().follow?.(message, before, after, () => chance.die(20))) ?? [];
  const roller = after.reading.kind === "initiative" && rollerOf(message);
  const combatant = roller && combatantOf(roller);
  const by = after.data.total - before.data.total;
  if (combatant && by) steps.push({ type: "initiative", doc: combatant.uuid, by });
  if (rewrite(message, original, next).stuck.includes(step.index)) steps.push({ type: "card", doc: step.doc });
  return steps;
}

function afterRefund({ world }: Now, { refund }: Entry, { doc, by, hit: warded }: StepOf<"hp">): Step[] {
  // What a ward spared as the hit landed had no steps of its own, so its undo has none to reverse.
  const hit = world.creature(doc)?.hits.find(({ id }) => id === (warded ?? refund?.hit));
  const actor = actorAt(doc);
  return (actor && hit && attempt(() => adapter().refunded?.(actor, hit, by))) ?? [];
}

/** An entry's steps, with those that only the game system knows of. An announcement comes last, and once. */
export function withFollowers(context: Now, entry: Entry): Step[] {
  const lists = new Map<string, Bought[]>();
  const steps = entry.steps.flatMap((step) => {
    if (step.type === "roll") return [step, ...afterRoll(context, step, lists)];
    return step.type === "hp" ? [step, ...afterRefund(context, entry, step)] : step;
  });
  const card = entry.type !== "undo" && entry.type !== "strip" && steps.find(({ type }) => type === "card");
  return [...steps.filter(({ type }) => type !== "card"), ...(card ? [card] : [])];
}
