import type { Context } from "../../rules/model/context";
import { type Entry, isDeal, movesOf } from "../../rules/model/entry";
import { isUndone, since } from "../../rules/model/history";
import { isTold } from "../../rules/ledger/line";
import { seesPouch } from "../../rules/secrets";
import { handOf } from "../../rules/pouch/pouch";
import { plus, type Shards, size, tally } from "../../rules/model/shards";
import type { Move, Who } from "../../rules/model/table";
import { GM } from "../../rules/model/fields";
import { type Highlight, highlightsOf } from "./highlights";

/** One holder's evening in numbers. What they had and drew, with the GM's changes, less what they used, is left. */
export interface Account {
  who: Who;
  had: number;
  drew: number;
  changed: number;
  used: number;
  left: number;
  spent: number;
  burned: number;
  /** It is the GM's hidden hand, of which only what it paid is public. */
  hidden?: boolean;
}

export interface Recap {
  moments: Highlight[];
  /** The uses that are not among the moments. */
  others: number;
  rewards: Entry[];
  accounts: Account[];
}

/** What some moves added to one hand, less what they took from it. */
export const gainOf = (moves: Move[], holder: string): Shards =>
  moves.flatMap(({ who, by }) => (who.id === holder ? by : [])).reduce(plus, tally());

function accountOf(context: Context, who: Who, evening: Entry[], ending: Entry): Account {
  const gain = (entries: Entry[]): number => size(gainOf(entries.flatMap(movesOf), who.id));
  const uses = evening.filter((entry) => entry.type === "use");
  const points = (currency: string): number =>
    uses.reduce(
      (sum, use) =>
        sum + (use.holder === who.id && context.effects[use.effect].currency === currency ? (use.points ?? 0) : 0),
      0,
    );
  const handedBack = evening.filter((entry) => entry.type === "returnPoint" && entry.who.id === who.id).length;
  const used = 0 - gain(uses);
  const open = { who, used, spent: points("spend") - handedBack, burned: points("burn") };
  if (who.id === GM && !seesPouch(context)) {
    // A use that empties a hand would tell how much was in it, so only prices are counted.
    const paid = uses.flatMap(({ holder, pay = [] }) => (holder === GM ? pay : []));
    return { ...open, had: 0, drew: 0, changed: 0, used: paid.length, left: 0, hidden: true };
  }
  // The entry that ends the evening has already taken leftovers back, and may have dealt anew.
  const returned = ("returned" in ending && ending.returned) || [];
  const left = size(handOf(context.table, who.id)) - size(gainOf([...returned, ...movesOf(ending)], who.id));
  const drew = gain(evening.filter((entry) => isDeal(entry) || entry.type === "swapMiraculous"));
  const changed = gain(evening) - drew + used;
  return { ...open, had: left + used - drew - changed, drew, changed, left };
}

/** The best moments of a session, and everyone's numbers. `ending` is the entry that has just ended it. */
export function recapOf(context: Context, session: string, ending: Entry): Recap {
  const { history, table } = context;
  const stands = (entry: Entry): boolean => entry.type !== "undo" && !isUndone(history, entry.id);
  const evening = since(history, session).filter(
    (entry) => entry.session === session && entry.id !== ending.id && stands(entry),
  );
  const uses = evening.filter((entry) => entry.type === "use");
  const holders = new Map(table.hands.map(({ who }) => [who.id, who]));
  // Someone who has never had a hand may still have used hero points.
  for (const { holder, who } of uses) if (!holders.has(holder)) holders.set(holder, { ...who, id: holder });
  const accounts = [...holders.values()]
    .sort((a, b) => Number(a.id === GM) - Number(b.id === GM))
    .map((who) => accountOf(context, who, evening, ending))
    .filter(({ drew, changed, used, spent, burned }) => [drew, changed, used, spent, burned].some(Boolean));
  const moments = highlightsOf(context, evening);
  const others = uses.filter((use) => !moments.some(({ entry }) => entry === use)).length;
  const rewards = evening.filter((entry) => entry.type === "reward" && isTold(context, entry));
  return { moments, others, rewards, accounts };
}
