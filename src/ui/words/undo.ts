/** The way to `undo-words.ts` for what everyone loads. Players get no Undo, and a GM gets it once that is loaded. */
import { loadPart } from "../../foundry/parts";
import type * as Words from "./undo-words";

export type { LastChange, UndoView, UndoWords } from "./undo-words";

let words: typeof Words | undefined;

export async function loadUndoCheck(): Promise<void> {
  words = await loadPart(import("./undo-words"));
}

export const undoView: typeof Words.undoView = (...asked) => words?.undoView(...asked) ?? {};

export const lastChange: typeof Words.lastChange = (...asked) => words?.lastChange(...asked);
