import type { RollKind } from "../../rules/world";
import type { ParsedMessage, D20Reading, MessageData } from "../adapter";
import { d20Of, parseRoll, type RollData } from "../d20/roll-data";
import { worth } from "../d20/die-modifiers";
import { posted } from "../common/documents";
import { setting } from "../common/settings";
import { at, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";

/** Where the module keeps its notes in a roll. The system saves a roll's options with it. */
export const NOTES = "options.fateShards";

const KINDS = new Map<unknown, RollKind>([
  ["attack", "attack"],
  ["save", "save"],
  ["death", "death"],
  ["skill", "skill"],
  ["tool", "skill"],
  ["ability", "check"],
]);
const HEALING = /^(healing|temphp|maximum)$/;

export const kindOf = (rollType: unknown): RollKind | undefined => KINDS.get(rollType);

/** The uuids of the actors that were targeted, from a message's data. */
export const targetsOf = (message: unknown): string[] =>
  listAt(message, "flags.dnd5e.targets").flatMap((target) => stringAt(target, "uuid") ?? []);

/** 1 if this face is a critical, -1 if a fumble. The system goes by what the die is worth after any minimum. */
export function extremeOf(data: RollData, face: number): number {
  const die = d20Of(data)?.die;
  const value = die ? worth(die, face) : face;
  if (value >= (numberAt(die, "options.criticalSuccess") ?? 20)) return 1;
  return value <= (numberAt(die, "options.criticalFailure") ?? 1) ? -1 : 0;
}

/** A DC is as secret as the card that asked for the roll; an AC has a setting of its own. */
function isShown(kind: RollKind, asker: unknown): boolean {
  if (kind === "attack") return setting("attackRollVisibility") === "all";
  const visibility = setting("challengeVisibility");
  return visibility === "all" || (visibility === "player" && at(asker, "author.isGM") === false);
}

/** A d20 test, and its place in the card's `rolls`. */
export interface TestReading extends D20Reading {
  position: number;
}

function readD20s(message: MessageData, rolls: (RollData | undefined)[]): TestReading[] {
  const action = stringAt(message, "flags.dnd5e.originatingMessage");
  const origin = posted(action);
  const initiative = at(message, "flags.core.initiativeRoll");
  const resisted = at(message, "flags.dnd5e.roll.forceSuccess");
  return rolls.flatMap((data, position) => {
    const type = at(message, "flags.dnd5e.roll.type") ?? at(data, "options.rollType");
    const kind = initiative ? "initiative" : kindOf(type);
    if (!data || !kind) return [];
    const fixed = !!initiative && !data.terms.some((term) => term.faces);
    if (!fixed && (data.class === "DamageRoll" || !d20Of(data))) return [];
    const dc = numberAt(data, "options.target");
    // A request for a roll has a speaker too, but only an item's card has someone behind the effect.
    const caster = at(origin, "flags.dnd5e.item") ? stringAt(origin, "speakerActor.uuid") : undefined;
    const reading: TestReading = {
      position,
      kind,
      data,
      fixed,
      action: action ?? message._id,
      against: kind === "attack" ? targetsOf(message) : caster ? [caster] : [],
      armed: stringsAt(data, `${NOTES}.armed`),
      shown: isShown(kind, origin ?? posted(message._id)),
    };
    if (dc !== undefined) {
      reading.degree = (natural, total) => {
        const extreme = kind === "attack" ? extremeOf(data, natural) : 0;
        return 2 + (extreme || (resisted || total >= dc ? 0 : -1));
      };
    }
    return reading;
  });
}

/** Reads a card. All its damage rolls are one effect, since the system applies them together. */
export function read(message: MessageData): ParsedMessage | undefined {
  const parsed = listAt(message, "rolls").map(parseRoll);
  const d20s = readD20s(message, parsed);
  const rolls = parsed.filter((data) => !!data);
  const parts = rolls.filter((roll) => roll.class === "DamageRoll");
  const type = stringAt(message, "flags.dnd5e.roll.type") ?? "";
  // Read as plain rolls, these dice would be damage.
  const harmless = /^(generic|hitDie|hitPoints)$/.test(type) && !rolls.some(d20Of);
  if (!d20s.length && !parts.length && !harmless) return undefined;
  const harm = parts.filter((roll) => !HEALING.test(stringAt(roll, "options.type") ?? ""));
  const [main] = harm.sort((a, b) => b.total - a.total);
  if (!main || type === "healing") return { d20s, damage: [] };
  const damage = {
    total: harm.reduce((sum, roll) => sum + Math.max(0, roll.total), 0),
    kind: stringAt(main, "options.type"),
    against: targetsOf(message),
    action: stringAt(message, "flags.dnd5e.originatingMessage") ?? message._id,
    attack: d20s[0]?.kind === "attack" ? 0 : undefined,
  };
  return { d20s, damage: [damage] };
}
