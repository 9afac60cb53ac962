import type { HeroPoints } from "../../api-types";
import type { HeroEvent } from "../model/writes";
import type { HeroRules } from "../model/rule-set";

/** The counts that a character's events have come to so far. */
interface Tally {
  owned: number;
  spent: number;
  milestonesPaid: number;
  tier: number;
  burnedUses: number;
  expendedUses: number;
  /** Up to this level, former rules have paid whatever there was to pay. */
  levelSettled: number;
  /** Points and uses that were paid though the character did not have them. */
  overdrawn: number;
}

/** What a record is read against. */
export interface Basis {
  /** The table's rules today, and the character's level. */
  rules: HeroRules;
  level: number;
  /** The id of the session whose spending still counts. */
  session: string;
}

/** How many of the levels that give a point a character has reached. */
export const milestonesUnder = ({ firstLevel, everyLevels }: HeroRules, level: number): number =>
  level < firstLevel ? 0 : 1 + Math.floor((level - firstLevel) / everyLevels);

/** The level at which a character reaches so many milestones. */
export const levelOfMilestone = ({ firstLevel, everyLevels }: HeroRules, count: number): number =>
  count ? firstLevel + (count - 1) * everyLevels : 0;

/** The highest level at which a character has no more than so many milestones. */
export const highestLevelWith = (rules: HeroRules, count: number): number => levelOfMilestone(rules, count + 1) - 1;

/** Mythic uses per day before any are burned. */
export const usesAt = (tier: number): number => 3 + 2 * tier;

/** The points that a character owns after a gain or a loss. A point gained at the cap is lost, and none is taken away by it. */
const withinCap = (owned: number, gained: number, { cap }: HeroRules): number =>
  Math.min(Math.max(owned, cap), owned + gained);

/** Pays the milestones that are not paid yet. */
function earn(tally: Tally, milestones: number, rules: HeroRules): void {
  const gained = Math.max(0, milestones - tally.milestonesPaid);
  tally.owned = withinCap(tally.owned, gained, rules);
  tally.milestonesPaid += gained;
}

function payWithPoints(tally: Tally, points: number, how: "spend" | "burn"): void {
  if (tally.owned - tally.spent < points) tally.overdrawn++;
  if (how === "spend") tally.spent += points;
  else tally.owned -= points;
}

function payWithUses(tally: Tally, uses: number, how: "burnedUses" | "expendedUses"): void {
  if (!tally.tier) tally.overdrawn++;
  tally[how] += uses;
}

function apply(tally: Tally, event: HeroEvent, { rules, level, session }: Basis): void {
  switch (event.type) {
    case "spend":
      if (event.session === session) payWithPoints(tally, event.points ?? 1, "spend");
      break;
    case "expend":
      payWithUses(tally, event.points ?? 1, "expendedUses");
      break;
    case "burn":
      earn(tally, Math.min(event.at, milestonesUnder(rules, level)), rules);
      if (event.mythic) payWithUses(tally, event.points, "burnedUses");
      else payWithPoints(tally, event.points, "burn");
      break;
    case "award":
      earn(tally, event.at, rules);
      tally.owned = withinCap(Math.max(0, tally.owned), event.points, rules);
      tally.spent = Math.max(0, Math.min(tally.spent, tally.owned));
      break;
    case "rules":
      earn(tally, milestonesUnder(rules, Math.min(event.level, level)), rules);
      tally.levelSettled = Math.max(tally.levelSettled, event.level, levelOfMilestone(rules, tally.milestonesPaid));
      break;
    case "kept":
      tally.owned = event.points;
      tally.milestonesPaid = event.at;
      break;
    case "tier":
      earn(tally, event.at, rules);
      if (!tally.tier) tally.burnedUses = tally.expendedUses = 0;
      tally.tier = event.tier;
      tally.burnedUses = event.burned ?? tally.burnedUses;
      break;
  }
}

function tallyOf(events: readonly HeroEvent[], basis: Basis): Tally {
  /** The rules that held from this place in the record on: those that the next change replaced, or else today's. */
  const rulesFrom = (place: number): HeroRules =>
    events.slice(place).find((event) => event.type === "rules")?.former ?? basis.rules;
  let rules = rulesFrom(0);
  const tally = {
    owned: rules.first,
    spent: 0,
    milestonesPaid: 0,
    tier: 0,
    burnedUses: 0,
    expendedUses: 0,
    levelSettled: 0,
    overdrawn: 0,
  };
  for (const [place, event] of events.entries()) {
    const wasMythic = tally.tier > 0;
    apply(tally, event, { ...basis, rules });
    if (tally.burnedUses >= usesAt(tally.tier)) tally.tier = 0;
    if (wasMythic && !tally.tier) [tally.owned, tally.spent] = [rules.first, 0];
    if (event.type !== "rules") continue;
    rules = rulesFrom(place + 1);
    tally.milestonesPaid = milestonesUnder(rules, tally.levelSettled);
  }
  earn(tally, milestonesUnder(rules, basis.level), rules);
  return tally;
}

/**
 * Plays a character's events through, each under the rules that held at the time, paying each milestone where it fell
 * among them. No milestone is stored, so a level that is typed by mistake and corrected leaves no trace.
 */
export function heroAfter(events: readonly HeroEvent[], basis: Basis): HeroPoints {
  const { owned, spent, tier, burnedUses, expendedUses } = tallyOf(events, basis);
  if (!tier) return { owned: Math.max(0, owned), available: Math.max(0, owned - spent), mythic: null };
  const perDay = usesAt(tier) - burnedUses;
  return { owned: 0, available: 0, mythic: { tier, perDay, left: Math.max(0, perDay - expendedUses) } };
}

/** How many of a record's payments were made with points or uses that the character did not have. */
export const overdrafts = (events: readonly HeroEvent[], basis: Basis): number => tallyOf(events, basis).overdrawn;
