/** A chat message as dnd5e stores it. Version 5 uses `flags.dnd5e`; version 6 gives it a type and `system` data. */
import type { RollKind } from "../../rules/model/world";
import { at, isSetAt, listAt, stringAt } from "../../util/unknown";
import type { MessageData } from "../adapter";
import { messageById } from "../common/documents";

/** The types that version 6 gives to messages that hold rolls. */
const ROLL_TYPES = ["attack", "save", "check", "damage", "healing", "generic", "hitDie", "hitPoints", "recharge"];

/** What a message is, whichever version wrote it. */
export interface SystemMessage {
  /** It has version 6's shape. */
  typed: boolean;
  /** What its rolls are, by version 5's names, and `initiative`. Absent on an item's card. */
  rollType?: string;
  /** The id of the card from which it was rolled. */
  origin?: string;
  hasItem: boolean;
  /** The uuids of the actors that were targeted. */
  targets: string[];
  /** A legendary resistance made it a success. */
  resisted: boolean;
  /** What version 6 says came of a save: `revive`, `stable`, `death`, or `broken` for concentration. */
  outcome?: string;
  /** What a successful save leaves of its damage: `none`, `half` or `full`. */
  onSave?: string;
  /** The changes to the roller that version 6 lists on the card. */
  deltas: unknown[];
  /** Midi-QOL has had a hand in it. */
  midi: boolean;
}

function typedRollType(type: string, system: unknown): string {
  const subtype = stringAt(system, "type");
  if (subtype === "death" || subtype === "initiative") return subtype;
  if (type !== "check") return type;
  return at(system, "skill") ? "skill" : at(system, "tool") ? "tool" : "ability";
}

/** Reads a message's source, or the data that it is about to be made from. */
export function describeMessage(data: unknown): SystemMessage {
  const [system, flags] = [at(data, "system"), at(data, "flags.dnd5e")];
  const type = stringAt(data, "type") ?? "";
  const typed = ROLL_TYPES.includes(type);
  const rollType = typed ? typedRollType(type, system) : stringAt(flags, "roll.type");
  const targets = listAt(system, "targets").flatMap((target) => stringAt(target, "actor") ?? []);
  return {
    typed,
    rollType: at(data, "flags.core.initiativeRoll") ? "initiative" : rollType,
    origin: stringAt(system, "origin") ?? stringAt(flags, "originatingMessage"),
    hasItem: isSetAt(system, "item") || isSetAt(flags, "item"),
    targets: targets.length ? targets : listAt(flags, "targets").flatMap((target) => stringAt(target, "uuid") ?? []),
    resisted: isSetAt(system, "resisted") || isSetAt(flags, "roll.forceSuccess"),
    outcome: stringAt(system, "outcome"),
    onSave: stringAt(system, "onSave") ?? stringAt(flags, "roll.damageOnSave"),
    deltas: listAt(system, "deltas.actor"),
    midi: isSetAt(data, "flags.midi-qol") || isSetAt(system, "midi"),
  };
}

/** A message with what the system keeps on it. */
export type DescribedMessage = MessageData & SystemMessage;

/** The card from which a message was rolled, if it is still in chat. */
export function describeOrigin({ origin }: SystemMessage): SystemMessage | undefined {
  const card = messageById(origin);
  return card && describeMessage(card._source);
}

const KINDS = new Map<string | undefined, RollKind>([
  ["attack", "attack"],
  ["save", "save"],
  ["death", "death"],
  ["skill", "skill"],
  ["tool", "skill"],
  ["ability", "check"],
  ["initiative", "initiative"],
]);

/** The kind of d20 test that a type of roll is, if it is one. */
export const kindOf = (rollType?: string): RollKind | undefined => KINDS.get(rollType);
