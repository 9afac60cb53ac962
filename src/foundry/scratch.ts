/**
 * The self-check plays on a scratch table, with documents of its own, while the real game may go on. This file keeps
 * the two apart. Scratch documents are known on every client by their ids. The rules see either them or the real ones,
 * never both: the real ones, except inside `atTableOf` for a scratch document, on the tab that runs the self-check.
 */
import type { Answer } from "./transport/requests";
import type { TableStore } from "./storage/table-store";

/** What stands in for the world's table, queue and combat. */
export interface ScratchTable {
  store: TableStore;
  combat?: Combat.Stored;
  request(command: unknown): Promise<Answer>;
}

const ID_PREFIX = "fsScratch";
const ID_LENGTH = 16;

/** An id for a scratch document or ledger entry. */
export const scratchId = (ending = foundry.utils.randomID()): string => (ID_PREFIX + ending).slice(0, ID_LENGTH);

/** Whether an id or uuid names a scratch document, or something inside one. */
export const isScratch = (id: string | null | undefined): boolean => !!id?.includes(ID_PREFIX);

/** A game system picks the ids of its own messages, so those are known by their speaker. */
export const isScratchMessage = ({ id, speaker }: ChatMessage.Implementation): boolean =>
  isScratch(id) || isScratch(speaker.actor);

/** The table of the self-check that this tab is running. */
let running: ScratchTable | undefined;
let inView: ScratchTable | undefined;

export function setScratchTable(table: ScratchTable | undefined): void {
  running = table;
}

/** The scratch table, if this id or uuid belongs to it and this tab is running it. */
export function scratchTableOf(id: string | null | undefined): ScratchTable | undefined {
  if (!running || isScratch(id)) return running;
  const message = game.messages.get(id ?? "");
  return message && isScratchMessage(message) ? running : undefined;
}

/** The scratch table, while the code that is running works on it. */
export const scratchInView = (): ScratchTable | undefined => inView;

/** Whether the rules may see a document just now. */
export const isInView = (id: string | null | undefined): boolean => isScratch(id) === !!inView;

export const isMessageInView = (message: ChatMessage.Implementation): boolean => isScratchMessage(message) === !!inView;

/** Runs `work` with the table that a document belongs to in view. That lasts until `work` returns or first awaits. */
export function atTableOf<T>(id: string | null | undefined, work: () => T): T {
  const outer = inView;
  inView = scratchTableOf(id);
  try {
    return work();
  } finally {
    inView = outer;
  }
}
