/** The story of an evening, ranked from its ledger alone: the chat may have been cleared by the time it is told. */
import { lineOf } from "../../rules/ledger/line";
import type { Context } from "../../rules/model/context";
import type { Entry, EntryOf } from "../../rules/model/entry";
import { type Feat, FEAT_KINDS, featsOf } from "../words/feats";
import { isOvertaken, type TurnOfFate, turnOfFate } from "../words/turn-of-fate";

/** A recap tells at most this many moments. Routine uses fill it only up to the least. */
const MOST = 4;
const LEAST = 3;

export type Highlight = { entry: Entry; feat: Feat } | { entry: EntryOf<"use">; feat?: undefined; turn?: TurnOfFate };

function highlightsIn(context: Context, entry: Entry): Highlight[] {
  const feats = featsOf(context, entry);
  if (feats.length) return feats.map((feat) => ({ entry, feat }));
  if (entry.type !== "use" || lineOf(context, entry).private) return [];
  return [{ entry, turn: isOvertaken(context, entry) ? undefined : turnOfFate(context, entry) }];
}

/** How good a story it makes: a feat, an outcome turned, a sacrifice, damage spared, a story told. 0 is routine. */
function weightOf(context: Context, highlight: Highlight): number {
  if (highlight.feat) return 16 + FEAT_KINDS.indexOf(highlight.feat.kind);
  const { entry, turn } = highlight;
  const turnedOutcome = turn?.of === "attack" || turn?.of === "outcome";
  const merits = [
    turnedOutcome && turn.to > turn.from !== !!entry.against,
    context.effects[entry.effect].currency === "burn",
    turn?.of === "damage",
    !!lineOf(context, entry).text,
  ];
  return merits.reduce((weight, merit) => weight * 2 + Number(merit), 0);
}

/** The best moments among some entries, best first. */
export const highlightsOf = (context: Context, evening: Entry[]): Highlight[] =>
  evening
    .flatMap((entry) => highlightsIn(context, entry))
    .map((highlight) => ({ highlight, weight: weightOf(context, highlight) }))
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, place) => place < (weight ? MOST : LEAST))
    .map(({ highlight }) => highlight);
