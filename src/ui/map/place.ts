/** Foundry zooms a token's HUD with the map. The panel undoes that, so that its words and buttons keep their size. */
const GAP = 6;

let hud: HTMLElement | undefined;

function place(): void {
  const panel = hud?.querySelector<HTMLElement>(".fate-shards-token-hud");
  if (!hud?.offsetWidth || !panel) return;
  const token = hud.getBoundingClientRect();
  const zoom = token.width / hud.offsetWidth;
  const core = [token, ...[...hud.querySelectorAll(".col, .col > *")].map((part) => part.getBoundingClientRect())];
  const { offsetWidth: width, offsetHeight: height } = panel;
  const below = Math.max(...core.map(({ bottom, height }) => (height ? bottom : token.bottom))) + GAP;
  const above = Math.min(...core.map(({ top, height }) => (height ? top : token.top))) - GAP - height;
  const top = below + height <= innerHeight || above < 0 ? Math.min(below, innerHeight - height) : above;
  const left = Math.max(GAP, Math.min(token.left + (token.width - width) / 2, innerWidth - width - GAP));
  panel.style.transform = `scale(${1 / zoom}) translate(${left - token.left}px, ${top - token.top}px)`;
}

/** Puts the panel under the HUD's own buttons, or above them if there is no room, before the next frame is shown. */
export function keepInView(element: HTMLElement): void {
  if (!hud) Hooks.on("canvasPan", () => void requestAnimationFrame(place));
  hud = element;
  requestAnimationFrame(place);
}
