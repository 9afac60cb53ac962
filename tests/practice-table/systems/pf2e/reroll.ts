import { type ChatMessage, type Data, deepClone, fromUuidSync, game, Hooks, isV14, Roll, ui } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { modeKey } from "./check";
import {
  type Adjustments,
  type CheckDC,
  degreeOf,
  type Note,
  notesFlavor,
  notesFor,
  OUTCOMES,
  type Party,
  resultFlavor,
} from "./result";
import { CheckRoll } from "./rolls";

export type PartyFlag = { actor: string; token?: string } | null;

interface StoredContext extends Data {
  options: string[];
  dc: CheckDC | null;
  dosAdjustments: Adjustments;
  notes: Note[];
  origin: PartyFlag;
  target: PartyFlag;
  outcome: string | null;
}

export function partyFrom(flag?: PartyFlag): Party | null {
  const actor = fromUuidSync(flag?.actor ?? "") as ActorPF2e | null;
  return actor && { actor, token: fromUuidSync(flag?.token ?? "") as Party["token"] };
}

function parse(html: string): HTMLElement {
  return Object.assign(document.createElement("div"), { innerHTML: html });
}

/**
 * The system's own reroll. It deletes the card and posts another, with fixed HTML and without any module's flags, and
 * it never asks whether the roll may be rerolled: only its menu does.
 */
export async function rerollFromMessage(
  message: ChatMessage,
  { resource, keep = "new" }: { resource?: string; keep?: "new" | "higher" | "lower" } = {},
): Promise<void> {
  const actor = message.speakerActor as ActorPF2e | null;
  const [old] = message.rolls;
  if (!actor || !message.isOwner) return void ui.notifications.error("You cannot reroll that.");
  if (resource) {
    const points = actor.system.resources?.heroPoints.value;
    if (!points) return void ui.notifications.warn("There is no Hero Point to spend.");
    await actor.update({ "system.resources.heroPoints.value": points - 1 });
  }
  const flags = deepClone(message.flags[game.system.id]);
  const context = flags?.context as StoredContext | undefined;
  if (!context || !(old instanceof CheckRoll)) return;
  context.isReroll = true;
  context.options.push("check:reroll", ...(resource ? [`check:reroll:${resource}`] : []));

  const fresh = new CheckRoll(old._formula, {}, { ...old.options, isReroll: true });
  const announce = (hook: string): true =>
    Hooks.callAll(hook, Roll.fromData(old.toJSON()), fresh, resource, isV14() ? { keep } : keep);
  announce("pf2e.preReroll");
  await fresh.evaluate();
  announce("pf2e.reroll");
  const gain = Number(fresh.total) - Number(old.total);
  const kept = (keep === "higher" && gain < 0) || (keep === "lower" && gain > 0) ? old : fresh;

  const flavor = parse(message.flavor);
  if (kept === fresh && context.dc) {
    const degree = degreeOf(fresh, context.dc, context.dosAdjustments);
    const targeting = context.origin?.actor === actor.uuid;
    fresh.options.degreeOfSuccess = degree.value;
    context.outcome = OUTCOMES[degree.value] ?? null;
    const result = resultFlavor(degree, partyFrom(targeting ? context.target : context.origin), targeting);
    flavor.querySelector(".target-dc-result")?.replaceWith(...parse(result).children);
    flavor.querySelector("ul.notes")?.remove();
    flavor.insertAdjacentHTML("beforeend", notesFlavor(notesFor(context.notes, context.outcome)));
  }

  const initiativeRoll = message.flags.core?.initiativeRoll;
  if (initiativeRoll) await actor.combatant?.parent?.setInitiative(actor.combatant.id, Number(fresh.total));

  const first = parse(await old.render());
  first.querySelector(".message-buttons")?.remove();
  const marked = (roll: Roll): string => (roll === kept ? "" : "reroll-discard");
  await message.delete({ render: false });
  await kept.toMessage(
    {
      content: `<div class="${marked(old)}">${first.innerHTML}</div><div class="reroll-second ${marked(fresh)}">${await fresh.render()}</div>`,
      flavor: `<i class="fa-solid fa-dice reroll-indicator"></i>${flavor.innerHTML}`,
      speaker: message.speaker,
      flags: { core: { initiativeRoll }, [game.system.id]: flags },
    },
    { [modeKey()]: context[modeKey()] },
  );
}
