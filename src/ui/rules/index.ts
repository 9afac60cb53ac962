import { loadPart } from "../../foundry/parts";

/** Opens the rules on one screen. The window's code is loaded when it is first asked for. */
export const openRules = async (): Promise<void> => (await loadPart(import("./rules-window")))?.showRules();
