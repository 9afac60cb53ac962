import { setSetting, setting, settingChanged } from "../../foundry/settings";
import { numberAt } from "../../util/unknown";

/** Pixels from the left and the bottom of the screen. */
interface Spot {
  left: number;
  bottom: number;
}

/** The space kept between the hand and its neighbours, and how far an arrow key moves it. */
const GAP = 8;
const KEY_STEP = 24;

const ARROWS: Partial<Record<string, [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const isGrip = ({ target }: Event): boolean => !!(target as HTMLElement).closest("[data-grip]");

/** Where the user left the hand in this browser, or else just above the players list. */
function restingSpot(): Spot {
  const [left, bottom] = ["left", "bottom"].map((side) => numberAt(setting("handPosition"), side));
  if (left !== undefined && bottom !== undefined) return { left, bottom };
  const players = document.getElementById("players")?.getBoundingClientRect();
  return players?.height ? { left: players.left, bottom: innerHeight - players.top + GAP } : { left: GAP, bottom: GAP };
}

function spotOf(hand: HTMLElement): Spot {
  const { left, bottom } = hand.getBoundingClientRect();
  return { left, bottom: innerHeight - bottom };
}

/** Puts the hand as near to a spot as the screen allows. What it opens then goes to the side with more room. */
function place(hand: HTMLElement, spot: Spot): void {
  const scale = numberAt(game.settings.get("core", "uiConfig" as never), "uiScale") ?? 1;
  const [width, height] = [hand.offsetWidth * scale, hand.offsetHeight * scale];
  const left = Math.max(0, Math.min(spot.left, innerWidth - width));
  const bottom = Math.max(0, Math.min(spot.bottom, innerHeight - height));
  const above = innerHeight - bottom - height;
  Object.assign(hand.style, { left: `${left}px`, bottom: `${bottom}px`, scale });
  hand.style.setProperty("--fate-shards-room", `${(Math.max(above, bottom) - 2 * GAP) / scale}px`);
  hand.style.setProperty("--fate-shards-width", `${(Math.max(innerWidth - left, left + width) - GAP) / scale}px`);
  hand.classList.toggle("opens-down", bottom > above);
  hand.classList.toggle("opens-left", left + width / 2 > innerWidth / 2);
}

function drag(hand: HTMLElement, start: PointerEvent): void {
  const from = spotOf(hand);
  const dragging = new AbortController();
  const { signal } = dragging;
  const move = ({ clientX, clientY }: PointerEvent): void =>
    place(hand, { left: from.left + clientX - start.clientX, bottom: from.bottom - clientY + start.clientY });
  const drop = (): void => {
    dragging.abort();
    const to = spotOf(hand);
    if (to.left !== from.left || to.bottom !== from.bottom) void setSetting("handPosition", to);
  };
  // This keeps the focus off the grip, and text from being selected on the way.
  start.preventDefault();
  hand.setPointerCapture(start.pointerId);
  hand.addEventListener("pointermove", move, { signal });
  hand.addEventListener("lostpointercapture", drop, { signal });
}

/** On the grip, the arrow keys move the hand and Home sends it back. */
function moveByKey(hand: HTMLElement, event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (!arrow && event.key !== "Home") return;
  // Foundry would also move the selected token.
  event.stopPropagation();
  event.preventDefault();
  const { left, bottom } = spotOf(hand);
  void setSetting(
    "handPosition",
    arrow ? { left: left + arrow[0] * KEY_STEP, bottom: bottom + arrow[1] * KEY_STEP } : {},
  );
}

/** Keeps the hand on the screen at core's interface scale, and lets its user move it by anything marked `data-grip`. */
export function makeMovable(hand: HTMLElement): void {
  const rest = (): void => place(hand, restingSpot());
  const sizes = new ResizeObserver(rest);
  for (const element of [hand, document.getElementById("players")]) if (element) sizes.observe(element);
  Hooks.on("renderPlayers", (_list, players) => sizes.observe(players));
  addEventListener("resize", rest);
  // Core applies a new scale to its own panels in the same moment.
  Hooks.on("clientSettingChanged", (key) => key === "core.uiConfig" && requestAnimationFrame(rest));
  settingChanged.on((key) => key === "handPosition" && rest());
  hand.addEventListener("pointerdown", (event) => event.button === 0 && isGrip(event) && drag(hand, event));
  hand.addEventListener("keydown", (event) => isGrip(event) && moveByKey(hand, event));
}
