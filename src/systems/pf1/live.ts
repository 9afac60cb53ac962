import { callAt } from "../unknown";

/** The document of a chat message. It reaches what a card only points to: its action, or the card that asked for it. */
export const posted = (id: unknown): unknown => callAt(globalThis, "game.messages.get", id);

/** One of the system's own settings. */
export const setting = (key: string): unknown => callAt(globalThis, "game.settings.get", "pf1", key);
