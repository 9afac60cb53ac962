import { at } from "../../util/unknown";
import { wrap, type Wrapped } from "../common/wrap";
import { CARD_ID, damagePositions } from "./damage-rolls";
import { actionOf, systemFlagAt, systemFlag, itemOf, STRIKE } from "./flags";

type Message = ChatMessage.Implementation;

/** The card whose buttons or menu this client used last. */
let clicked: Message | undefined;

/** The roll that each halved, doubled or adjusted copy of a damage roll was made from. */
const copies = new WeakMap<object, { original: unknown; multiplier: number }>();

/**
 * The card that damage is being applied from. The system names no card, but it hands on that card's own roll, or a copy
 * made by `alter`. A number or a roll from a macro is on no card.
 */
export function cardOfDamage(damage: unknown): { message: string; index: number; multiplier: number } | undefined {
  if (!(damage instanceof Roll)) return undefined;
  const { original, multiplier } = copies.get(damage) ?? { original: damage, multiplier: 1 };
  const isOriginal = (roll: unknown): boolean => roll === original;
  const card = game.messages.contents.findLast(({ rolls }) => rolls.some(isOriginal));
  const index = card ? damagePositions(card._source).indexOf(card.rolls.findIndex(isOriginal)) : -1;
  return card && index >= 0 ? { message: card.id, index, multiplier } : undefined;
}

function noteCopies(): void {
  const position = CONFIG.Dice.rolls.findIndex(({ name }) => name === "DamageRoll");
  wrap(
    `CONFIG.Dice.rolls.${position}.prototype.alter`,
    function (this: object, wrapped: Wrapped, multiplier: number, ...rest: unknown[]) {
      const copy = wrapped(multiplier, ...rest);
      const from = copies.get(this) ?? { original: this, multiplier: 1 };
      if (copy instanceof Roll && copy !== this)
        copies.set(copy, { ...from, multiplier: from.multiplier * multiplier });
      return copy;
    },
  );
}

/** The id of the Strike whose damage button was just pressed, if it was made with this item. */
const clickedStrike = (item?: string): string | undefined =>
  systemFlagAt(clicked, "context.action") && itemOf(clicked) === item ? actionOf(clicked) : undefined;

/** Gives a Strike an id, and the damage that is rolled from its card the same one. From the sheet it has only its item. */
function linkStrike(message: Message): void {
  const isAttack = systemFlagAt(message, "context.action") === "strike";
  if (systemFlagAt(message, STRIKE) || !(isAttack || systemFlagAt(message, "strike"))) return;
  const id = isAttack ? foundry.utils.randomID() : clickedStrike(itemOf(message));
  clicked = undefined;
  if (id) message.updateSource({ [systemFlag(STRIKE)]: id });
}

/** Gives a damage card an id by which it is still known after Toolbelt has merged it, or split it off again. */
function nameDamageCard(message: Message): void {
  const isDamage = at(message, "rolls.0.instances") !== undefined;
  if (isDamage && !at(message, CARD_ID)) message.updateSource({ [CARD_ID]: foundry.utils.randomID() });
}

/** Links a Strike's damage to its attack, and damage that is applied to the card that it is applied from. */
export function watchCards(): void {
  noteCopies();
  Hooks.on("renderChatMessageHTML", (message, html) => {
    for (const type of ["click", "contextmenu"]) html.addEventListener(type, () => (clicked = message), true);
  });
  Hooks.on("preCreateChatMessage", (message) => {
    linkStrike(message);
    nameDamageCard(message);
  });
}
