/** Foundry zooms a token's HUD with the map. The panel undoes that, so that its words and buttons keep their size. */
import { MODULE_ID } from "../../util/module-id";

const GAP = 6;

/** What lies over the HUD, and would hide part of the panel. */
const COVERS = `#sidebar, #hotbar, #${MODULE_ID}-hand .fate-shards-surface`;

let hud: HTMLElement | undefined;

const boxesOf = (root: ParentNode, selector: string): DOMRect[] =>
  [...root.querySelectorAll(selector)].map((part) => part.getBoundingClientRect()).filter(({ height }) => height);

const overlap = (a: DOMRect, b: DOMRect): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

const within = (value: number, most: number): number => Math.max(GAP, Math.min(value, most - GAP));

/** Of the places on the screen round the HUD's own parts, the first that is covered least. */
function bestPlace(token: DOMRect, parts: DOMRect[], width: number, height: number): DOMRect | undefined {
  const below = Math.max(...parts.map(({ bottom }) => bottom)) + GAP;
  const above = Math.min(...parts.map(({ top }) => top)) - GAP - height;
  const lefts = [token.left + (token.width - width) / 2, token.left, token.right - width];
  const places = [below, above].flatMap((top) =>
    lefts.map(
      (left) => new DOMRect(within(left, innerWidth - width), within(top, innerHeight - height), width, height),
    ),
  );
  const others = [...parts, ...boxesOf(document, COVERS)];
  const covered = (place: DOMRect): number => others.reduce((area, other) => area + overlap(place, other), 0);
  return places.toSorted((a, b) => covered(a) - covered(b))[0];
}

function place(): void {
  const panel = hud?.querySelector<HTMLElement>(":scope > .fate-shards");
  if (!hud?.offsetWidth || !panel) return;
  const token = hud.getBoundingClientRect();
  const parts = [token, ...boxesOf(hud, ".col, .col > *")];
  const { left, top } = bestPlace(token, parts, panel.offsetWidth, panel.offsetHeight) ?? token;
  const unzoom = hud.offsetWidth / token.width;
  panel.style.transform = `scale(${unzoom}) translate(${left - token.left}px, ${top - token.top}px)`;
}

/** Puts the panel by its HUD before the next frame is shown, and again whenever the map is panned or zoomed. */
export function keepInView(element: HTMLElement): void {
  if (!hud) Hooks.on("canvasPan", () => void requestAnimationFrame(place));
  hud = element;
  requestAnimationFrame(place);
}
