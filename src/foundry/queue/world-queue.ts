import type { Chance, Refusal } from "../../rules/model/context";
import { decide, type Decision } from "../../rules/decide";
import type { Entry } from "../../rules/model/entry";
import { stringAt } from "../../util/unknown";
import { chance } from "../chance";
import { flagPath } from "../documents";
import { snapshot } from "../read/snapshot";
import { store } from "../storage/store";
import type { TableStore } from "../storage/table-store";
import { documents, writesTo } from "../writes/apply";
import { withDerivedWrites } from "../writes/derived-writes";
import { type Submission, Queue, type QueuePorts } from "./queue";
import { freshness, isServing } from "../election/serving-tab";

/** A command that this tab gives itself. */
export const ownSubmission = (command: Submission["command"]): Submission => ({
  command,
  id: foundry.utils.randomID(),
  user: game.user,
});

function decideOn({ saved, history }: TableStore, { command, id, user }: Submission, dice: Chance): Decision | Refusal {
  // An entry's card takes the entry's id, so a message that has it already would pass for that card.
  if (game.messages.has(id)) return "invalid:entry";
  const context = { ...snapshot(user), table: saved.table, history };
  const decision = decide(context, command, { id, time: Date.now() }, dice);
  if (typeof decision !== "string") decision.entry.writes = withDerivedWrites(context, decision.entry);
  return decision;
}

/** A retried save is judged when it is rolled, and again whenever that roll is changed. */
export function followUp(entry: Entry): Submission | undefined {
  const retried = entry.retry ? entry.id : stringAt(game.messages.get(entry.message ?? ""), flagPath("retry"));
  return retried && entry.type !== "judge" ? ownSubmission({ type: "judge", id: retried }) : undefined;
}

/** What a queue needs to apply the rules to Foundry's documents, with its table in this store. */
export const portsOn = (tableStore: TableStore, dice = chance): QueuePorts => ({
  store: tableStore,
  documents,
  freshness,
  isServing,
  decide: (submission) => decideOn(tableStore, submission, dice),
  followUp,
  writesTo,
});

/** The world's queue. It works only while this tab serves. */
export const queue = new Queue(portsOn(store));
