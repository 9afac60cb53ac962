/**
 * What this user has typed, ticked or unfolded and not yet sent. It is kept outside the DOM, so that it survives a
 * redraw and is the same in every copy of a message.
 */
export const prefs = new Map<string, string>();

export const pref = (key: string): string | undefined => prefs.get(key) || undefined;

/** The buttons whose request is under way, and the one that waits for its second click. */
export const pressed = { busy: new Set<string>(), confirming: "" };
