import type { Labelled } from "../../rules/model/world";
import { patched } from "../../util/patch";
import { asSystemActor } from "./data";
import { systemFlag } from "./flags";

export const saves = (actor: Actor.Implementation): Labelled[] =>
  ["fortitude", "reflex", "will"].flatMap((id) => {
    const label = asSystemActor(actor).saves?.[id]?.label;
    return label ? [{ id, label }] : [];
  });

/** Only a blind check never asks for physical dice, so the save is rolled blind and then posted in public. */
export async function rollSave(actor: Actor.Implementation, save: string, dc?: number): Promise<unknown> {
  let posted: unknown;
  await asSystemActor(actor).saves?.[save]?.roll({
    dc: dc === undefined ? null : { value: dc },
    skipDialog: true,
    createMessage: false,
    // The option is `rollMode` on Foundry 13 and `messageMode` on 14.
    rollMode: "blindroll",
    messageMode: "blind",
    async callback(_roll, _outcome, draft) {
      const modes = { [systemFlag("context.rollMode")]: "publicroll", [systemFlag("context.messageMode")]: "public" };
      posted = await ChatMessage.create({ ...patched(draft.toObject(), modes), blind: false, whisper: [] });
    },
  });
  return posted;
}
