export interface Point {
  x: number;
  y: number;
}

/** Every text that has risen from a token on this page. */
export const textsScrolled: string[] = [];

/** The canvas is the page here, so a token's centre is that of its piece on the map, or else of its portrait. */
export function centerOfToken(id: string): Point {
  const boxOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
  const piece = boxOf(`#board [data-piece="${id}"]`);
  const isInView = piece && piece.bottom <= (boxOf("#ui-middle")?.bottom ?? 0);
  const box = isInView ? piece : boxOf(`[data-token-id="${id}"] .portrait`);
  return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: 0, y: 0 };
}

export async function createScrollingText({ x, y }: Point, content: string, { duration = 2000 } = {}): Promise<void> {
  textsScrolled.push(content);
  const text = Object.assign(document.createElement("span"), { className: "scrolling-text", textContent: content });
  text.ariaHidden = "true";
  Object.assign(text.style, { left: `${String(x)}px`, top: `${String(y)}px` });
  document.body.append(text);
  await text.animate([{ opacity: 1 }, { opacity: 1 }, { opacity: 0, marginTop: "-56px" }], duration).finished;
  text.remove();
}
