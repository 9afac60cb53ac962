import { snapshot } from "../../foundry/read/snapshot";
import type { Use } from "../../rules/model/offer";
import { offerFor } from "../../rules/use/offer";
import { realDieFor } from "../../rules/use/real-dice";
import { effectName, t } from "../words/text";

/** The faces of the die that this user throws by hand for a use, where their dice configuration asks for that. */
export function realDieOf(use: Use): number | undefined {
  const context = snapshot();
  const payer = context.world.creature(use.actor);
  const offer = payer && offerFor(context, payer, use);
  const faces = offer && !offer.refusal && realDieFor(offer, context);
  if (typeof faces !== "number") return undefined;
  return Roll.identifyFulfillableTerms(new Roll(`1d${faces}`).terms).length ? faces : undefined;
}

let latestPrompt: foundry.applications.api.DialogV2 | undefined;

/** Two prompts look alike, so a face could go to the wrong roll. The later one closes the earlier. */
function keepOnly(prompt: foundry.applications.api.DialogV2): void {
  if (latestPrompt?.rendered && latestPrompt !== prompt) void latestPrompt.close();
  latestPrompt = prompt;
}

/**
 * Asks for the face that was thrown, and gives nothing if the prompt is closed. Foundry's own prompt would not do, since
 * it gives a result however it ends.
 */
export async function askForFace(effect: Use["effect"], faces: number): Promise<number | undefined> {
  const question = foundry.utils.escapeHTML(t("realDice.question", { faces }));
  const fieldIn = (element: HTMLElement): HTMLInputElement | null => element.querySelector("input");
  const face = await foundry.applications.api.DialogV2.wait({
    classes: ["fate-shards-real-die"],
    window: { title: effectName(effect), icon: `fa-solid fa-dice-d${faces}` },
    position: { width: 300 },
    content: `<label>${question}<input type="number" min="1" max="${faces}" required></label>`,
    buttons: [
      {
        action: "use",
        label: t("realDice.use"),
        default: true,
        callback: (_event, _button, { element }) => fieldIn(element)?.valueAsNumber,
      },
    ],
    render(_event, prompt) {
      keepOnly(prompt);
      fieldIn(prompt.element)?.focus();
    },
  });
  return typeof face === "number" && !Number.isNaN(face) ? face : undefined;
}
