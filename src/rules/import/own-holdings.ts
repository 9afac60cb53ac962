/**
 * An import moves a hand and never copies it. A character in the file may be known here by another id, since their actor
 * was made anew or an earlier import took them for someone. So all that came from them is taken away first, and
 * whoever had it is left with their own.
 */
import { eventsOf, knownOf } from "../hero/hero";
import type { Context } from "../model/context";
import type { Entry } from "../model/entry";
import { allOf, isUndone } from "../model/history";
import type { Holdings, Move } from "../model/table";
import { plus, shardsBy, tally } from "../model/shards";
import { handOf } from "../pouch/pouch";
import { type Campaign, charactersOf } from "./campaign";

const NOTHING: Holdings = { shards: tally(), deeds: [], record: [] };

/** What someone has in this world now, whether or not their actor is still there. */
export function holdingsNow({ table, world }: Context, id: string): Holdings {
  const creature = world.creature(id);
  return {
    shards: handOf(table, id),
    deeds: table.deeds.filter(({ holder }) => holder === id).map(({ name }) => name),
    record: creature ? eventsOf(creature) : (knownOf(table, id)?.record ?? []),
  };
}

/** Holdings less the hands that were passed to their holder, some of which may have been used since. */
function without(now: Holdings, passed: Move[]): Holdings {
  const given = passed.map(({ by }) => by).reduce(plus, tally());
  const shards = shardsBy((tier) => Math.max(0, now.shards[tier] - given[tier]));
  const deeds = now.deeds.filter((deed) => !passed.some((hand) => hand.deeds?.includes(deed)));
  return { ...now, shards: { ...shards, miraculous: deeds.length }, deeds };
}

/** Those who became another character by an entry, and what they had of their own. */
function successorsBy(entry: Entry): { from: string; to: string; own: Holdings }[] {
  if (entry.type === "import") return entry.matched ?? [];
  if (entry.type !== "restore" || entry.mode === "forgotten") return [];
  const former = [...entry.knownBefore, ...entry.moves.map(({ who }) => who)];
  return former.map(({ id }) => ({ from: id, to: entry.who.id, own: NOTHING }));
}

/** By their id here, what is left to each who is one of a file's characters, or has got what one had since the file was made. */
export function ownHoldings(context: Context, file: Campaign): Map<string, Holdings> {
  const { history } = context;
  const inFile = new Set(file.ledger.map(({ id }) => id));
  const since = allOf(history).filter(({ id }) => !inFile.has(id) && !isUndone(history, id));
  const own = new Map(charactersOf(file).map(({ id }) => [id, NOTHING]));
  const passed: Move[] = [];
  const hasFilesHand = (id: string): boolean => own.has(id) || passed.some(({ who }) => who.id === id);
  for (const entry of since) {
    const successors = successorsBy(entry).filter(({ from, to }) => hasFilesHand(from) && !own.has(to));
    for (const successor of successors) own.set(successor.to, successor.own);
    const [taken, given] = entry.type === "moveHand" ? entry.moves : [];
    if (taken && given && hasFilesHand(taken.who.id)) passed.push(given);
  }
  for (const { id } of passed.map(({ who }) => who)) {
    const theirs = passed.filter(({ who }) => who.id === id);
    if (!own.has(id)) own.set(id, without(holdingsNow(context, id), theirs));
  }
  return own;
}
