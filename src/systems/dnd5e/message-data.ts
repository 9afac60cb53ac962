/** A chat message as dnd5e stores it. Version 5 uses `flags.dnd5e`; version 6 gives it a type and `system` data. */
import * as v from "valibot";
import type { RollKind } from "../../rules/model/world";
import { posted } from "../common/documents";
import { count, listOf, maybeText, shape, truthy } from "../common/shape";

const Stored = shape({
  type: maybeText,
  flags: shape({
    core: shape({ initiativeRoll: truthy }),
    dnd5e: shape({
      roll: shape({ type: maybeText, forceSuccess: truthy, damageOnSave: maybeText }),
      item: truthy,
      originatingMessage: maybeText,
      targets: listOf(shape({ uuid: maybeText })),
    }),
    "midi-qol": v.optional(shape({ gmHide: truthy })),
    rsr5e: v.optional(shape({ quickRoll: truthy, dual: truthy })),
  }),
  system: shape({
    type: maybeText,
    skill: truthy,
    tool: truthy,
    item: truthy,
    origin: maybeText,
    targets: listOf(shape({ actor: maybeText })),
    resisted: truthy,
    outcome: maybeText,
    onSave: maybeText,
    deltas: shape({ actor: listOf(shape({ keyPath: maybeText, delta: count })) }),
    midi: truthy,
  }),
});
type Stored = v.InferOutput<typeof Stored>;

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
  deltas: Stored["system"]["deltas"]["actor"];
  midi?: Stored["flags"]["midi-qol"];
  readySetRoll?: Stored["flags"]["rsr5e"];
}

function typedRollType({ type, system }: Stored): string | undefined {
  if (system.type === "death" || system.type === "initiative") return system.type;
  if (type !== "check") return type;
  return system.skill ? "skill" : system.tool ? "tool" : "ability";
}

/** Reads a message's source, or the data that it is about to be made from. */
export function describeMessage(data: unknown): SystemMessage {
  const stored = v.parse(Stored, data);
  const { flags, system } = stored;
  const { roll, originatingMessage, item, targets } = flags.dnd5e;
  const typed = ROLL_TYPES.includes(stored.type ?? "");
  const rollType = typed ? typedRollType(stored) : roll.type;
  const targeted = system.targets.length ? system.targets.map(({ actor }) => actor) : targets.map(({ uuid }) => uuid);
  return {
    typed,
    rollType: flags.core.initiativeRoll ? "initiative" : rollType,
    origin: system.origin ?? originatingMessage,
    hasItem: system.item || item,
    targets: targeted.filter((uuid) => uuid !== undefined),
    resisted: system.resisted || roll.forceSuccess,
    outcome: system.outcome,
    onSave: system.onSave ?? roll.damageOnSave,
    deltas: system.deltas.actor,
    midi: flags["midi-qol"] ?? (system.midi ? { gmHide: false } : undefined),
    readySetRoll: flags.rsr5e,
  };
}

/** The card from which a message was rolled, if it is still in chat. */
export function describeOrigin({ origin }: SystemMessage): SystemMessage | undefined {
  const card = posted(origin);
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
