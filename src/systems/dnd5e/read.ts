import type { RollKind } from "../../rules/model/world";
import type { D20Reading, DamageReading, MessageData, ParsedMessage } from "../adapter";
import { isByPlayer, posted } from "../common/documents";
import { systemSetting } from "../common/settings";
import { d20Of, parseRoll, type RollData } from "../d20/roll-data";
import { damageRules } from "./damage";
import { describeMessage, describeOrigin, kindOf, type SystemMessage } from "./message-data";
import { hiddenByMidi, isMidiCard, isMidiCopy } from "./midi-qol";
import { hidesFoesBonus, isAboutToMove, withoutSpareDice } from "./ready-set-roll";
import { extremesOf, optionsOf } from "./roll-options";

/** A d20 test, and its place in the message's `rolls`. */
export interface TestReading extends D20Reading {
  position: number;
}

/** A message with what the system keeps on it. */
type Message = MessageData & SystemMessage;

/** Types of damage roll that restore hit points. */
const HEALING = ["healing", "temphp", "maximum"];

/** Types of roll whose dice would be taken for damage if they were read as plain rolls. */
const HARMLESS = ["generic", "hitDie", "hitPoints", "recharge"];

/** An AC has a setting of its own, and Midi-QOL and Ready Set Roll can hide more. */
function attackVisibility(message: Message): Partial<D20Reading> {
  const visibility = systemSetting("attackRollVisibility");
  const byGm = !isByPlayer(message);
  return {
    shown: visibility === "all" && !(byGm && hidesFoesBonus(message)),
    outcomeShown: visibility === "all" || visibility === "hideAC",
    ...(isMidiCard(message) && hiddenByMidi(byGm)),
  };
}

/** A DC, and with it the outcome, is as secret as the card that asked for the roll. */
function challengeVisibility(message: Message): Partial<D20Reading> {
  const visibility = systemSetting("challengeVisibility");
  const askedByPlayer = message.origin ? posted(message.origin)?.author?.isGM === false : isByPlayer(message);
  const shown = visibility === "all" || (visibility === "player" && askedByPlayer);
  return { shown, outcomeShown: shown };
}

/** A request for a roll has a speaker too, but only an item's card has someone behind the effect. */
function casterOf(message: Message): string[] {
  const caster = describeOrigin(message)?.hasItem ? posted(message.origin)?.speakerActor?.uuid : undefined;
  return caster ? [caster] : [];
}

/** Only an attack has criticals and fumbles that decide the outcome whatever the total. */
function outcomeRules(kind: RollKind, roll: RollData, resisted: boolean): Partial<D20Reading> {
  const { target } = optionsOf(roll);
  if (target === undefined) return {};
  const extreme = kind === "attack" ? extremesOf(roll) : () => 0;
  return {
    degree: (natural, total) => 2 + (extreme(natural) || (resisted || total >= target ? 0 : -1)),
    givesOutcomeAway: (natural) => extreme(natural) !== 0,
  };
}

function readTest(message: Message, stored: RollData, position: number): TestReading | undefined {
  const { rollType, fateShards } = optionsOf(stored);
  const kind = kindOf(message.rollType ?? rollType);
  if (!kind || stored.class === "DamageRoll") return undefined;
  const data = message.readySetRoll?.dual ? withoutSpareDice(stored) : stored;
  const fixed = kind === "initiative" && !data.terms.some((term) => term.faces);
  if (!fixed && !d20Of(data)) return undefined;
  return {
    position,
    kind,
    data,
    fixed,
    action: message.origin ?? message._id,
    against: kind === "attack" ? message.targets : casterOf(message),
    armed: fateShards.armed,
    ...(kind === "attack" ? attackVisibility(message) : challengeVisibility(message)),
    ...outcomeRules(kind, data, message.resisted),
  };
}

/** All of a message's damage rolls are one effect, since the system applies them together. */
function readDamage(message: Message, rolls: RollData[], d20s: D20Reading[]): DamageReading[] {
  const harmful = rolls.filter((roll) => !HEALING.includes(optionsOf(roll).type ?? ""));
  const [main] = harmful.toSorted((a, b) => b.total - a.total);
  if (!main || message.rollType === "healing") return [];
  return [
    {
      total: harmful.reduce((sum, roll) => sum + Math.max(0, roll.total), 0),
      kind: optionsOf(main).type,
      against: message.targets,
      action: message.origin ?? message._id,
      attack: d20s[0]?.kind === "attack" ? 0 : undefined,
      // The system began to name the card in version 5.3.
      appliedUnnamed: /^5\.[0-2]\b/.test(game.system.version),
      ...damageRules(harmful, message.onSave),
    },
  ];
}

export function read(source: MessageData): ParsedMessage | undefined {
  if (!Array.isArray(source.rolls) || !source.rolls.length) return undefined;
  const message = { ...source, ...describeMessage(source) };
  // The same roll is also on another card. Read twice, its armed effects would be charged twice.
  if (isMidiCopy(message) || isAboutToMove(message)) return { d20s: [], damage: [] };
  const stored = source.rolls.map(parseRoll);
  const d20s = stored.flatMap((roll, position) => (roll && readTest(message, roll, position)) ?? []);
  const rolls = stored.filter((roll) => roll !== undefined);
  const damageRolls = rolls.filter((roll) => roll.class === "DamageRoll");
  const harmless = HARMLESS.includes(message.rollType ?? "") && !rolls.some(d20Of);
  if (!d20s.length && !damageRolls.length && !harmless) return undefined;
  return { d20s, damage: readDamage(message, damageRolls, d20s) };
}
