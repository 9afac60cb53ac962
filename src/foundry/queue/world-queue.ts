import type { Decision, Refusal } from "../../rules/model/context";
import { decide } from "../../rules/decide";
import type { Entry } from "../../rules/model/entry";
import { stringAt } from "../../util/unknown";
import { chance } from "../chance";
import { flagPath } from "../documents";
import { snapshot } from "../read/snapshot";
import { Archivist, type PageText } from "../storage/archivist";
import { store } from "../storage/store";
import { worldDocuments } from "../writes/apply";
import type { CardText } from "../writes/posts";
import { withDerivedWrites } from "../writes/derived-writes";
import { type Submission, Queue } from "./queue";
import { election, freshness } from "../election/serving-tab";

/** A command that this tab gives itself. */
export const ownSubmission = (command: Submission["command"]): Submission => ({
  command,
  id: foundry.utils.randomID(),
  user: game.user,
});

function decideNow({ command, id, user }: Submission): Decision | Refusal {
  // An entry's card takes the entry's id, so a message that has it already would pass for that card.
  if (game.messages.has(id)) return "invalid:entry";
  const context = snapshot(user);
  const decision = decide(context, command, { id, time: Date.now() }, chance);
  if (typeof decision !== "string") decision.entry.writes = withDerivedWrites(context, decision.entry);
  return decision;
}

/** A retried save is judged when it is rolled, and again whenever that roll is changed. */
export function followUp(entry: Entry): Submission | undefined {
  const retried =
    "retry" in entry && entry.retry ? entry.id : stringAt(game.messages.get(entry.message ?? ""), flagPath("retry"));
  return retried && entry.type !== "judge" ? ownSubmission({ type: "judge", id: retried }) : undefined;
}

/** The words and markup that the serving tab stores. The UI supplies them. */
export interface StoredText {
  card: CardText;
  page: PageText;
}

/** The queue that applies the rules to Foundry's documents. It works only while this tab serves. */
export const worldQueue = ({ card, page }: StoredText): Queue =>
  new Queue({
    store,
    archivist: new Archivist(page),
    documents: worldDocuments(card),
    election,
    freshness,
    decide: decideNow,
    followUp,
  });
