import type { Change } from "../../../src/rules/model/writes";
import type { Edit, MessageData } from "../../../src/systems/adapter";
import { changeRoll, naturalOf } from "../../../src/systems/d20/roll-data";
import { pf1 } from "../../../src/systems/pf1";
import { parseHtml } from "../../../src/util/text";
export const reroll = (face: number): Change => ({ type: "die", face, keep: "new", reroll: true });

/** What the core hands to an adapter for these changes to one d20. */
export function editOf(message: MessageData, index: number, ...changes: Change[]): Edit {
  const reading = pf1.read(message)!.d20s[index]!;
  const data = changes.reduce((roll, change) => changeRoll(roll, change, "Hero point"), reading.data);
  const natural = naturalOf(data)!;
  const shift = changes.reduce((sum, change) => sum + (change.type === "shift" ? change.by : 0), 0);
  const degree = reading.degree ? reading.degree(natural, data.total) + shift : null;
  const bonuses = changes.flatMap((change) => (change.type === "bonus" ? { label: "Hero point", ...change } : []));
  return {
    index,
    reading,
    data,
    natural,
    shift,
    degree,
    bonuses,
    rerolled: changes.some(({ type }) => type === "die"),
  };
}

export function rewritten(message: MessageData, index: number, ...changes: Change[]) {
  const { patch = {}, caveats = [] } = pf1.rewrite(message, editOf(message, index, ...changes));
  const { "system.rolls.attacks": attacks, ...fields } = patch;
  const system = attacks ? { ...(message.system as object), rolls: { attacks } } : message.system;
  const after: MessageData = { ...message, ...fields, system };
  const html = parseHtml(after.content);
  const text = (selector: string) => html.querySelector(selector)?.textContent.trim();
  return { after, caveats, html, text };
}
