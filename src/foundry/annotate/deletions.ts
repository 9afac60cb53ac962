import { reductionsOn } from "../../rules/damage/fate";
import { MODULE_ID } from "../../util/module-id";
import { at } from "../../util/unknown";
import { damageIn } from "../read/damage";
import { snapshot } from "../read/snapshot";
import { saved } from "../storage/store";

/** The option of a deletion that lists the reductions which were waiting for it. Every client is sent the options. */
export const DELETED = `${MODULE_ID}-deleted`;

/**
 * Notes the reductions on an open roll that is deleted by itself (S33), since it cannot be read once it is gone. Several
 * messages that go together are the chat being cleared, which returns nothing.
 */
export function noteDeletedRolls(): void {
  Hooks.on("preDeleteChatMessage", (message, options) => {
    if (!saved().table.pendingReductions.length) return;
    const context = snapshot();
    const rolls = at(options, DELETED) ? [] : [...damageIn(context.world, [message])];
    const ids = rolls.flatMap((roll) => (roll.open ? reductionsOn(context, roll) : []).map(({ id }) => id));
    Object.assign(options, { [DELETED]: ids });
  });
}
