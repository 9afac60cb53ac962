import * as v from "valibot";
import { forgetRulesChange, noteRulesChanged } from "../hero/rule-changes";
import type { Decided, Draft } from "../model/context";
import { EFFECT_IDS } from "../model/effect-ids";
import { RECORDS, ruleKey } from "../model/keys";
import { isSameData } from "../model/table";
import { AS_WRITTEN, DealSettings, RuleSet, rulesOf } from "../model/rule-set";
import { settingsWrites } from "../model/writes";
import { command } from "./shared/command";

type Rules = RuleSet & DealSettings;
type Part = Parameters<typeof ruleKey>[0];

/** The rules that make up each part, other than the effects. Names, colours and pictures are in none. */
const PARTS: [Part, (keyof Rules)[]][] = [
  ["play", ["predestination", "lock", "allyPair", "companionShards", "companionPoints", "immediateLock"]],
  ["deal", ["draw", "gmDraw", "gmDrawPerSeat", "carry"]],
  ["heroPoints", ["heroPoints"]],
];

/** The parts of the table's rules in which these differ. */
function partsChanged({ table, settings }: Draft, next: Rules): Part[] {
  const now: Rules = { ...settings, ...rulesOf(table) };
  const parts = PARTS.filter(([, names]) => names.some((name) => !isSameData(now[name], next[name])));
  const effects = EFFECT_IDS.filter((id) => !isSameData(now.effects[id], next.effects[id]));
  return [...parts.map(([part]) => part), ...effects];
}

/** Has the table play by other rules. Nobody gains or loses a point by it. What was armed at an old price is disarmed. */
export const setRules = command({
  type: "setRules",
  fields: { rules: RuleSet, settings: v.optional(DealSettings) },
  decide(draft, { rules, settings = draft.settings }): Decided {
    const { table, entry, effects } = draft;
    if (Object.keys(rules.effects).some((id) => !Object.hasOwn(effects, id))) return "invalid:effect";
    const before = rulesOf(table);
    entry.writes.push(...settingsWrites({ ...draft.settings }, { ...settings }));
    if (isSameData(rules, before) && !entry.writes.length) return "no-effect";
    const rulesBefore = table.rules;
    // Undoing one change of the rules also undoes those after it.
    entry.touches.push("rules", ...partsChanged(draft, { ...settings, ...rules }).map(ruleKey));
    table.rules = isSameData(rules, AS_WRITTEN) ? undefined : rules;
    noteRulesChanged(draft, before);
    const repriced = table.armed.filter(
      ({ effect, ally }) =>
        !isSameData(rules.effects[effect], before.effects[effect]) || (ally && rules.allyPair !== before.allyPair),
    );
    table.armed = table.armed.filter((armed) => !repriced.includes(armed));
    if (repriced.length) entry.disarmed = repriced;
    return { type: "setRules", rulesBefore };
  },
  undo: {
    reach: "next-session",
    // A restored record is read under the rules that held as it came back.
    touches: ({ touches }) => ({ needs: touches.includes(ruleKey("heroPoints")) ? [RECORDS] : [] }),
    takeBack(draft, { id, rulesBefore }) {
      draft.table.rules = rulesBefore;
      forgetRulesChange(draft, id);
    },
  },
});
