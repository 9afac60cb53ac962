import type { Entry } from "../../rules/model/entry";
import { MODULE_ID } from "../../util/module-id";
import { adapter, docAt } from "../documents";
import type { Message } from "../read/messages";
import { retryMessage } from "../read/snapshot";
import { asRetry } from "../annotate/rolls";
import { documentOf } from "./applied-keys";
import type { Failure, Task } from "./apply-entry";

/** The text of the chat card that announces an entry, and who it is from. */
export type CardText = (entry: Entry) => { content: string; alias: string };

/** The chat message that a write posts or deletes, if it is in chat. */
function messageOf({ entry, write }: Task): Message | undefined {
  if (write.type === "save") return retryMessage(entry.id);
  return game.messages.get(write.type === "child" ? String(write.data._id) : entry.id);
}

const deletes = ({ write }: Task): boolean => write.type === "child" && !!write.remove;

/** A message is its own proof of having been posted. Nothing proves a deletion, which is safe to repeat. */
export const isPosted = (task: Task): boolean => !deletes(task) && !!messageOf(task);

async function postAnnouncement(entry: Entry, cardText: CardText): Promise<void> {
  const { content, alias } = cardText(entry);
  const flags = { [MODULE_ID]: { entry: entry.id } };
  const whisper = [...new Set(entry.audience)];
  await ChatMessage.create({ _id: entry.id, content, speaker: { alias }, whisper, flags }, { keepId: true });
}

async function post({ entry, write }: Task, cardText: CardText): Promise<void> {
  if (write.type === "save") {
    const actor = docAt(write.doc) as Actor.Implementation;
    await asRetry(entry.id, write.doc, () => adapter().rollSave(actor, write.save, write.dc));
  } else if (write.type === "child") await ChatMessage.create(structuredClone(write.data), { keepId: true });
  else await postAnnouncement(entry, cardText);
}

/** Posts or deletes a write's message; or, when it is not `forward`, does the opposite. */
export async function applyPost(task: Task, forward: boolean, cardText: CardText): Promise<Failure | undefined> {
  const wanted = forward !== deletes(task);
  if (wanted && task.write.doc && !documentOf(task.write)) return "gone";
  if (!wanted) await messageOf(task)?.delete();
  else if (!messageOf(task)) await post(task, cardText);
  return !!messageOf(task) === wanted ? undefined : "vetoed";
}
