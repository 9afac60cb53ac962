import type { RollKind } from "../../rules/world";
import type { Adapter, ParsedMessage, MessageData } from "../adapter";
import { d20Of, parseRoll } from "../d20/roll-data";
import { rollsPatch } from "../d20/rolls-patch";
import { at } from "../../util/unknown";

/** A plain roll says what it is only in its flavor. Any other d20 is `unknown`, which the rules allow for. */
const KINDS: [RegExp, RollKind][] = [
  [/\bdeath sav/i, "death"],
  [/\bflat check/i, "flat"],
  [/\bsav(e|ing)\b/i, "save"],
  [/\b(attack|strike|to hit)\b/i, "attack"],
  [/\b(skill|check)\b/i, "skill"],
];

const stored = (message: MessageData): ReturnType<typeof parseRoll>[] => message.rolls.map(parseRoll);

/** Reads core's own rolls: each with one d20 is a check, and all the other dice together are damage. */
export function read(message: MessageData): ParsedMessage {
  const flavor = message.flavor ?? "";
  const rolls = at(message, "flags.core.RollTable") ? [] : stored(message).filter((data) => !!data);
  const initiative = at(message, "flags.core.initiativeRoll");
  const kind = initiative ? "initiative" : (KINDS.find(([words]) => words.test(flavor))?.[1] ?? "unknown");
  const d20s = rolls.filter(d20Of).map((data) => ({ kind, data }));
  const dice = rolls.filter(({ terms }) => !terms.some(({ faces }) => faces === 20 || faces === 100));
  const total = dice.reduce((sum, data) => sum + data.total, 0);
  const harms = total > 0 && !initiative && !/\b(heal|hit di|hit point|recharge)/i.test(flavor);
  return { d20s, damage: harms ? [{ total, attack: d20s.length ? 0 : undefined }] : [] };
}

/** Core draws the dice from `rolls` only where `content` holds no HTML, so any other card needs a follow-up. */
export const rewrite: Adapter["rewrite"] = (message, edit) => {
  const position = stored(message).flatMap((data, i) => (data && d20Of(data) ? i : []))[edit.index];
  return position === undefined || /<\w/.test(message.content) ? {} : { patch: rollsPatch(message, position, edit) };
};
