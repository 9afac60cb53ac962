import { MODULE_ID } from "../../util/module-id";
import { at, countAt, listAt, stringAt, stringsAt } from "../../util/unknown";
import type { DamageReading } from "../adapter";
import { parseRoll, type RollData } from "../d20/roll-data";
import { actionOf, systemFlagAt, systemFlag, ownFlag } from "./flags";

/** Where a damage card keeps an id that is copied with it, unlike the message's own. */
export const CARD_ID = ownFlag("card");

/** Where Toolbelt's Merge Damage keeps the cards that it has made into one. */
const MERGED = "flags.pf2e-toolbelt.betterChat.mergeDamage.data";

type Part = NonNullable<DamageReading["parts"]>[number];

/** The types of a damage roll's instances, largest first. Each has its types in its flavor, with commas between them. */
const damageTypes = (data: RollData): string[] =>
  listAt(data, "terms.0.rolls")
    .toSorted((a, b) => countAt(b, "total") - countAt(a, "total"))
    .flatMap((instance) => stringAt(instance, "options.flavor")?.split(",") ?? []);

/** Whether a roll deals damage. Healing does not, unless it has the type `damage` too, as the Heal spell has. */
function hurts(data: RollData | undefined): data is RollData {
  const types = data ? damageTypes(data) : [];
  return !!data && (!types.includes("healing") || types.includes("damage"));
}

/** The places in a card's `rolls` of those that are damage. */
export const damagePositions = (message: unknown): number[] =>
  listAt(message, "rolls").flatMap((stored, position) => (hurts(parseRoll(stored)) ? position : []));

/** Each roll of a card as it was first posted. Cards from before the module have no id. */
function ownParts(message: unknown): Part[] {
  const card = stringAt(message, CARD_ID) ?? "";
  return listAt(message, "rolls").map((stored, position) => ({
    id: card && `${card}.${position}`,
    total: parseRoll(stored)?.total ?? 0,
    action: actionOf(message),
  }));
}

/** What each of a card's rolls is made of. A merged card sums its cards' first rolls, and lists the others after it. */
function partsOf(message: unknown): Part[][] {
  const merged = listAt(message, MERGED).map((entry) => ownParts(at(entry, "source")));
  if (!merged.length) return ownParts(message).map((part) => (part.id ? [part] : []));
  const others = merged.flatMap((parts) => parts.slice(1));
  return [merged.flatMap((parts) => parts.slice(0, 1)), ...others.map((part) => [part])];
}

/** A formula such as `{(1d6 + 4)[piercing],1d6[fire]}` with each instance doubled, as the system writes that. */
function doubled(formula: string): string {
  const instances = formula.slice(1, -1).split(/,(?![^[]*\])/);
  return `{${instances.map((instance) => instance.replace(/^(.*)(\[[^[]*\])$/, "(2 * $1)$2")).join()}}`;
}

/** Whether a critical hit deals just twice the plain damage. Deadly and fatal dice, among others, make it more or less. */
function criticalDoubles(message: unknown, data: RollData): boolean {
  const formulaFor = (outcome: string): string | undefined =>
    stringAt(data.options, `damage.damage.formula.${outcome}`);
  const [plain, critical] = [formulaFor("success"), formulaFor("criticalSuccess")];
  if (plain && critical) return doubled(plain) === critical;
  return !stringsAt(message, systemFlag("context.options")).some((option) => /^item:trait:(deadly|fatal)/.test(option));
}

/** Types of damage that some kinds of creature ignore, with no immunity on their sheets. */
const SELECTIVE = ["vitality", "void", "spirit", "bleed"];

/** The system works out defenses only as it applies damage, and lets no module ask beforehand. */
export const hasDefenses = ({ system }: { system: unknown }, message: unknown): boolean =>
  ["immunities", "weaknesses", "resistances"].some((list) => listAt(system, `attributes.${list}`).length > 0) ||
  countAt(system, "attributes.hardness.value") + countAt(system, "attributes.hardness") > 0 ||
  listAt(message, "rolls")
    .map(parseRoll)
    .some((data) => data && damageTypes(data).some((type) => SELECTIVE.includes(type)));

/** Reads the rolls of a damage card: the damage itself, and then any splash. */
export function readDamage(message: unknown): DamageReading[] {
  const rolls = listAt(message, "rolls").map(parseRoll);
  const parts = partsOf(message);
  const critical = systemFlagAt(message, "context.outcome") === "criticalSuccess";
  return rolls.flatMap((data, position): DamageReading[] => {
    if (!hurts(data)) return [];
    const splash = !!data.options?.splashOnly;
    const { total } = data;
    const kind = damageTypes(data).find((type) => !/^(damage|healing|persistent)$/.test(type));
    const name = splash ? "splashRow" : "mainRow";
    const label =
      rolls.length > 1 ? game.i18n.format(`${MODULE_ID}.damage.${name}`, { total: String(total) }) : undefined;
    const otherTotal = criticalDoubles(message, data) ? undefined : null;
    return [{ total, kind, label, splash, critical, otherTotal, parts: parts[position] }];
  });
}
