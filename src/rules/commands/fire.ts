import { withoutArmed } from "../effects/shared/armed-roll";
import { rollWrite } from "../effects/shared/change-roll";
import type { Decided, Draft } from "../model/context";
import { id, rollIndex } from "../model/fields";
import { rollKey } from "../model/history";
import type { D20Roll } from "../model/world";
import { isPayable, meets, offerForArmed } from "../use/armed";
import { perform } from "../use/perform";
import { command } from "./shared/command";

/** Takes an effect off a roll that was made with it but cannot pay: it was disarmed meanwhile, or another roll came first. */
function strip(draft: Draft, id: string, roll: D20Roll): Decided {
  const { entry, history } = draft;
  const arming = history.get(id);
  if (arming?.type !== "arm") return "invalid:entry";
  const { effect, who } = arming;
  const { message, index, audience } = roll;
  entry.touches.push(rollKey(roll));
  entry.writes.push(rollWrite(entry.id, roll, withoutArmed(draft, roll, arming)));
  return { type: "strip", effect, who, armed: id, message, index, audience };
}

/** Pays for an armed effect now that its die is thrown, and applies it unless the roll already has it. */
export const fire = command({
  type: "fire",
  fields: { id, message: id, roll: rollIndex },
  decide(draft, { id, message, roll: index = 0 }): Decided {
    const { table, world, history } = draft;
    const roll = world.roll(message, index);
    if (!roll) return "invalid:message";
    if (history.touching(rollKey(roll)).some((entry) => "armed" in entry && entry.armed === id)) return "no-effect";
    const armed = table.armed.find((a) => a.id === id);
    const offer = armed && offerForArmed(draft, armed, roll);
    const wentIn = roll.armed.includes(id);
    // Only a roll that the effect could have gone into pays for it, whatever its author wrote on it.
    const fits = armed && roll.natural && meets(draft, armed, wentIn ? { ...roll, twice: 0 } : roll);
    if (wentIn && !(fits && isPayable(offer))) return strip(draft, id, roll);
    if (!offer) return "invalid:entry";
    if (!fits) return "wrong-roll";
    return offer.refusal ?? perform(offer, draft);
  },
});
