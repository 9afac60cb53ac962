import { MODULE_ID } from "../../util/module-id";
import { onHook } from "../../util/hooks";
import { at, callAt, stringAt } from "../../util/unknown";
import { flagAt, flagPath } from "./flags";

/** Tells apart two Strikes with one weapon. It is among the system's flags, so that the system's reroll keeps it. */
const STRIKE = `origin.${MODULE_ID}`;

/** The card whose buttons or menu this client used last, and which of its rolls. */
let used: { message: unknown; index: number } | undefined;

/** Equal on an attack, its damage and the saves against it. */
export const actionOf = (message: unknown): string | undefined =>
  stringAt(message, flagPath(STRIKE)) ?? stringAt(message, flagPath("origin.uuid"));

/** The card of an item that a click has just come from, or else its latest. The system passes on only the item. */
export function sourceOf(item: unknown, path: string): { message: unknown; index: number } | undefined {
  const fits = (message: unknown): boolean => !!at(message, path) && flagAt(message, "origin.uuid") === item;
  if (fits(used?.message)) return used;
  const message = item && game.messages.contents.findLast(fits);
  return message ? { message, index: 0 } : undefined;
}

/** Notes which card is used, and ties a Strike's damage to the attack whose button was pressed (S18). */
export function watchCards(): void {
  onHook("renderChatMessageHTML", (message: unknown, html: HTMLElement) => {
    const note = ({ target }: Event): void => {
      const part = (target as Element).closest<HTMLElement>("[data-roll-index]");
      used = { message, index: Number(part?.dataset.rollIndex ?? 0) };
    };
    for (const type of ["click", "contextmenu"]) html.addEventListener(type, note, true);
  });

  onHook("preCreateChatMessage", (message: unknown) => {
    const isAttack = flagAt(message, "context.action") === "strike";
    if (flagAt(message, STRIKE) || !(isAttack || flagAt(message, "strike"))) return;
    const attack = sourceOf(flagAt(message, "origin.uuid"), flagPath("context.action"))?.message;
    const id = isAttack ? foundry.utils.randomID() : actionOf(attack);
    used = undefined;
    if (id) callAt(message, "updateSource", { [flagPath(STRIKE)]: id });
  });
}
