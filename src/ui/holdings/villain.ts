/** The GM's button that marks a villain, for the tracker and a token's HUD. */
import { actorAt } from "../../foundry/documents";
import { inUse } from "../../foundry/settings";
import { canBeVillain, isVillain, markVillain } from "../../foundry/villains";
import { uuidOf } from "../../util/uuid";
import type { Actions } from "../controls/controls";
import { render } from "../controls/templates";

/** The button for an actor, or nothing where this user cannot mark it. */
export function drawVillainButton(actor?: Actor.Implementation | null): string {
  if (!actor || !inUse() || !canBeVillain(actor)) return "";
  return render("holdings/villain", { actor: uuidOf(actor), marked: isVillain(actor) });
}

export const villainActions: Actions = {
  toggleVillain({ data }) {
    const actor = actorAt(data.actor ?? "");
    return actor && markVillain(actor, !isVillain(actor));
  },
};
