import { actorAt } from "../../foundry/documents";
import { wantsStillness } from "./preferences";

/** Lets a few words rise from a creature's token, where this user can see it. Core's own setting can turn that off. */
export function floatOver(creature: string, text: string): void {
  if (!canvas.ready || wantsStillness()) return;
  for (const token of actorAt(creature)?.getActiveTokens() ?? []) {
    if (!token.isVisible) continue;
    const style = { fontSize: 32, fill: 0xffe9a8, stroke: 0x000000, strokeThickness: 5, duration: 2500 };
    canvas.interface?.createScrollingText(token.center, text, style).catch(console.warn);
  }
}
