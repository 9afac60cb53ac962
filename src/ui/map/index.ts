import { loadPart } from "../../foundry/parts";

/** Adds to a token's HUD, and counts the moves that this user makes. Each is loaded when it is first needed. */
export function watchMap(): void {
  Hooks.on("renderTokenHUD", async (hud) => (await loadPart(import("./token-hud")))?.addToHud(hud));
  Hooks.on("moveToken", async (token, movement, _operation, user) => {
    if (user.isSelf) await (await loadPart(import("./count-move")))?.countMove(token, movement);
  });
}
