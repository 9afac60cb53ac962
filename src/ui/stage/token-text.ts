import { actorAt } from "../../foundry/documents";

/** Lets a few words rise from a token, where this user can see it. Core's own setting can turn that off. */
export function floatOverToken(token: foundry.canvas.placeables.Token.Implementation, text: string): void {
  const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!canvas.ready || wantsStillness || !token.isVisible) return;
  const style = { fontSize: 32, fill: 0xffe9a8, stroke: 0x000000, strokeThickness: 5, duration: 2500 };
  canvas.interface?.createScrollingText(token.center, text, style).catch(console.warn);
}

/** The same for each of a creature's tokens. */
export function floatOver(creature: string, text: string): void {
  for (const token of actorAt(creature)?.getActiveTokens() ?? []) floatOverToken(token, text);
}
