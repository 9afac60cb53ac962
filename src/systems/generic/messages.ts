/** Core's own roll messages, which every system can post. */
import { at } from "../../util/unknown";
import type { Adapter, DamageReading, MessageData, ParsedMessage } from "../adapter";
import { d20Of, parseRoll, type RollData } from "../d20/roll-data";
import { rollsPatch } from "../common/rolls-patch";
import { findDice } from "../d20/terms";
import { meaningOf } from "./words";

/** A d20 or a d100 that is no check is still not damage. */
const mayBeDamage = (roll: RollData): boolean => !findDice(roll, 20).length && !findDice(roll, 100).length;

/** All of a message's other dice together, unless its flavor says that they do no harm. */
function readDamage(rolls: RollData[], flavor: string, hasD20: boolean): DamageReading[] {
  const total = rolls.filter(mayBeDamage).reduce((sum, roll) => sum + roll.total, 0);
  const meaning = total > 0 ? meaningOf(flavor, ["damage", "harmless"]) : "harmless";
  if (meaning === "harmless") return [];
  return [{ total, attack: hasD20 ? 0 : undefined, unsure: meaning !== "damage" }];
}

/** Each roll with one d20 is a check. One of no known kind is `unknown`, which the rules allow for. */
export function read(message: MessageData): ParsedMessage {
  const flavor = message.flavor ?? "";
  const rolls = at(message, "flags.core.RollTable") ? [] : message.rolls.flatMap((stored) => parseRoll(stored) ?? []);
  const checks = rolls.filter(d20Of);
  if (at(message, "flags.core.initiativeRoll"))
    return { d20s: checks.map((data) => ({ kind: "initiative", data })), damage: [] };
  const kind = checks.length > 0 ? meaningOf(flavor, ["flat", "save", "attack", "skill"]) : undefined;
  return {
    d20s: checks.map((data) => ({ kind: kind ?? "unknown", data })),
    damage: readDamage(rolls, flavor, checks.length > 0),
  };
}

/** Core draws the dice from `rolls` only where `content` holds no HTML, so any other card needs a follow-up. */
export const rewrite: Adapter["rewrite"] = (message, edit) => {
  const positions = message.rolls.map(parseRoll).flatMap((roll, position) => (roll && d20Of(roll) ? position : []));
  const position = positions[edit.index];
  return position === undefined || /<\w/.test(message.content) ? {} : { patch: rollsPatch(message, position, edit) };
};
