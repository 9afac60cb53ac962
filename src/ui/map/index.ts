import { loadPart } from "../../foundry/parts";

/** Adds to a token's HUD, and counts the moves that this user makes. Each is loaded when it is first needed. */
export function watchMap(): void {
  Hooks.on("renderTokenHUD", (hud) => void loadPart(import("./token-hud")).then((part) => part?.addToHud(hud)));
  Hooks.on("moveToken", (token, movement, _operation, user) => {
    if (user.isSelf) void loadPart(import("./count-move")).then((part) => part?.countMove(token, movement));
  });
}
