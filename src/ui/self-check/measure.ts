import { eventually, fault } from "../../foundry/self-check/check";

/** The least opacity, and the least share of its area on screen, at which a surface counts as fully shown. */
const NEARLY_ALL = 0.95;

function opacityOf(element: Element | null): number {
  return element ? Number(getComputedStyle(element).opacity) * opacityOf(element.parentElement) : 1;
}

/** The share of an element that neither the window nor any box around it cuts off. */
function shareOnScreen(element: Element): Promise<number> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([sighting]) => {
      observer.disconnect();
      resolve(sighting?.intersectionRatio ?? 0);
    });
    observer.observe(element);
  });
}

const percent = (share: number): string => String(Math.round(share * 100));

async function faultOf(element: Element | null | undefined, leastWidth: number): Promise<Error | undefined> {
  if (!element) return fault("absent");
  if (!element.checkVisibility({ visibilityProperty: true })) return fault("hidden");
  const opacity = opacityOf(element);
  if (opacity < NEARLY_ALL) return fault("faded", { percent: percent(opacity) });
  const width = Math.round(element.getBoundingClientRect().width);
  if (width < leastWidth) return fault("narrow", { width: String(width), least: String(leastWidth) });
  element.scrollIntoView({ block: "nearest" });
  const share = await shareOnScreen(element);
  if (share < NEARLY_ALL) return fault("cutOff", { percent: percent(share) });
  const buttons = [...element.querySelectorAll("button:enabled")];
  return buttons.some((button) => getComputedStyle(button).pointerEvents === "none") ? fault("inert") : undefined;
}

/** Waits until a surface is drawn, visible, opaque, wide enough, whole and clickable. If it never is, throws the reason. */
export async function expectShown(find: () => Element | null | undefined, leastWidth: number): Promise<true> {
  let lastFault: Error | undefined;
  await eventually(async () => !(lastFault = await faultOf(find(), leastWidth)));
  if (lastFault) throw lastFault;
  return true;
}
