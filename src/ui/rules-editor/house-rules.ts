/** All that the rules editor edits, as the fields of its form and as a file. */
import * as v from "valibot";
import { checkFile, type FileFault, fileFault, parseFile } from "../../foundry/transfer/file";
import { EFFECTS } from "../../rules/effects";
import { EFFECT_IDS } from "../../rules/model/effect-ids";
import { type Tier, TIERS } from "../../rules/model/shards";
import { DealSettings, RuleSet } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { type Patch, patched } from "../../util/patch";
import { at, countAt } from "../../util/unknown";

export interface HouseRules {
  rules: RuleSet;
  settings: DealSettings;
}

/** The value of each field, by its name: the dotted path of what it edits. */
export type FieldValues = Record<string, string | number | boolean>;

/** The colours of styles/theme.css. A colour field cannot be empty, so these stand for "the module's own". */
const OWN_COLORS: Record<Tier, string> = {
  minor: "#1aa79a",
  moderate: "#3b82f6",
  major: "#9b5de5",
  miraculous: "#dfa414",
};

/** An effect's fields. Only those that it has are there: a shard effect has a tier, and no points. */
function effectValues(id: keyof typeof EFFECTS, rule: RuleSet["effects"][string] = {}): FieldValues {
  const { tier, points = 1, bonus } = EFFECTS[id];
  return {
    on: !rule.off,
    ...(tier ? { tier: rule.tier ?? tier } : { points: rule.points ?? points }),
    ...(bonus && { bonus: rule.bonus ?? bonus }),
  };
}

/** Nested data with one dotted name for each value. */
function flattened(data: object, path = ""): FieldValues {
  const entries = Object.entries(data).flatMap(([key, value]: [string, FieldValues[string] | object]) =>
    typeof value === "object" ? Object.entries(flattened(value, `${path}${key}.`)) : [[path + key, value] as const],
  );
  return Object.fromEntries(entries);
}

export function fieldValuesOf({ rules, settings }: HouseRules): FieldValues {
  const tiers = TIERS.map(
    (tier) =>
      [tier, { ...rules.tiers[tier], color: rules.tiers[tier].color.toLowerCase() || OWN_COLORS[tier] }] as const,
  );
  const effects = EFFECT_IDS.map((id) => [id, effectValues(id, rules.effects[id])] as const);
  return flattened({ ...rules, tiers: Object.fromEntries(tiers), effects: Object.fromEntries(effects), settings });
}

/** What a table has changed about each effect. One that is as written is left out, and so follows later versions. */
function effectRules(values: FieldValues): Record<string, FieldValues> {
  const rules = EFFECT_IDS.map((id) => {
    const changed = Object.entries(effectValues(id))
      .map(([field, written]) => [field, values[`effects.${id}.${field}`] ?? written, written] as const)
      .filter(([, value, written]) => value !== written)
      .map(([field, value]) => (field === "on" ? (["off", true] as const) : ([field, value] as const)));
    return [id, Object.fromEntries<FieldValues[string]>(changed)] as const;
  });
  return Object.fromEntries(rules.filter(([, rule]) => Object.keys(rule).length));
}

const HouseRules = v.object({ rules: RuleSet, settings: v.optional(DealSettings, v.parse(DealSettings, {})) });

export const AS_WRITTEN_HOUSE_RULES: HouseRules = v.parse(HouseRules, { rules: {} });

/** The rules that some fields describe; or, by a field's name, what is wrong with it. */
export function houseRulesOf(values: FieldValues): HouseRules | { wrong: string[] } {
  const own = TIERS.filter((tier) => values[`tiers.${tier}.color`] === OWN_COLORS[tier]);
  const colors = Object.fromEntries(own.map((tier) => [`tiers.${tier}.color`, ""]));
  const { settings, ...rules } = patched<Patch>({}, { ...values, ...colors });
  const result = v.safeParse(HouseRules, { rules: { ...rules, effects: effectRules(values) }, settings });
  return result.success
    ? result.output
    : { wrong: result.issues.map((issue) => (v.getDotPath(issue) ?? "").replace(/^rules\./, "")) };
}

const FORMAT = 1;

/** It may have been written by hand, and a misspelt field must not pass for one that was left out. */
const RulesFile = v.strictObject({ ...HouseRules.entries, module: v.string(), rulesFormat: v.number() });

/** A file to hand to another table. */
export const rulesFile = (houseRules: HouseRules): object => ({
  module: MODULE_ID,
  rulesFormat: FORMAT,
  ...houseRules,
});

/** The rules in a shared file, or why they cannot be used. */
export function readRulesFile(text: string): HouseRules | FileFault {
  const data = parseFile(text, "notRules");
  if (typeof data === "string") return data;
  if (at(data, "table")) return fileFault("wholeTable");
  if (countAt(data, "rulesFormat") > FORMAT) return fileFault("newer");
  const file = checkFile(RulesFile, data);
  if (typeof file === "string") return file;
  const { rules, settings } = file;
  const unknown = Object.keys(rules.effects).find((id) => !Object.hasOwn(EFFECTS, id));
  return unknown === undefined ? { rules, settings } : fileFault("strayField", { field: `rules.effects.${unknown}` });
}
