import { loadPart } from "../../foundry/parts";

/** Shows a player the party. The window's code is loaded when it is first asked for. */
export const openParty = async (): Promise<void> => (await loadPart(import("./party-window")))?.showParty();
