/** Opens the rules on one screen. The window's code is loaded when it is first asked for. */
export const openRules = async (): Promise<void> => (await import("./rules-window")).showRules();
