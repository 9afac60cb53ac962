/** The small banners that pass over the foot of the canvas. None ever takes the focus. */
import { api } from "../../api";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import type { Actions } from "../controls/controls";
import { formOf, mount, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { stage } from "../stage/stage";
import { t } from "../words/text";
import { isAskedForStory, type Moment, momentView } from "./moment";

/** How long a banner stays, and how long one that asks for a story does. */
const BRIEF_MS = 5000;
const ASKING_MS = 15_000;
const MOST_AT_ONCE = 3;
/** How often a banner that is in use is looked at again. */
const LOOK_AGAIN_MS = 250;

const READY_ANSWERS = ["training", "luck", "higherPower"];

interface Banner {
  moment: Moment;
  host: HTMLElement;
  timer?: number;
}

/** By the id of their entry, oldest first. */
const banners = new Map<string, Banner>();
const stack = Object.assign(document.createElement("section"), { className: "fate-shards-banners" });

const slotKey = (id: string): string => `banner.${id}`;

export function closeBanner(id: string): void {
  const banner = banners.get(id);
  clearTimeout(banner?.timer);
  banner?.host.remove();
  banners.delete(id);
  unmount(slotKey(id));
  if (!banners.size) stack.remove();
}

/** Only a question can keep a banner up: while the user points at it, is in it, or has begun to answer. */
function isInUse({ moment, host }: Banner): boolean {
  const isTouched = host.matches(":hover, :focus-within") || !!formOf(slotKey(moment.id)).get("tell.story");
  return isTouched && isAskedForStory(snapshot(), moment);
}

function closeAfter(banner: Banner, delay: number): void {
  clearTimeout(banner.timer);
  banner.timer = window.setTimeout(
    () => (isInUse(banner) ? closeAfter(banner, LOOK_AGAIN_MS) : closeBanner(banner.moment.id)),
    delay,
  );
}

/** Brings a message into view in the chat log, and marks it for a moment. */
function goTo(message: string): void {
  ui.sidebar.expand();
  ui.sidebar.changeTab("chat", "primary");
  const element = ui.chat.element.querySelector(`[data-message-id="${CSS.escape(message)}"]`);
  element?.scrollIntoView({ block: "center" });
  element?.classList.add("fate-shards-sought");
  setTimeout(() => element?.classList.remove("fate-shards-sought"), 2000);
}

const actionsOf = ({ id, message = id }: Moment): Actions => ({
  goTo: () => goTo(message),
  close: () => closeBanner(id),
  answer: ({ data: { answer = "" } }) => api.narrate(id, t(`moment.answer.${answer}.story`)),
  tell: ({ fields: { story = "" } }) => (story.trim() ? api.narrate(id, story) : undefined),
});

function draw(context: Snapshot, moment: Moment): string {
  const answers = READY_ANSWERS.map((answer) => ({ answer, label: t(`moment.answer.${answer}.label`) }));
  return render("banners/banner", {
    ...momentView(context, moment),
    asking: isAskedForStory(context, moment),
    answers,
  });
}

/** Closes the oldest banners to make room for a new one. Only one at a time asks for a story. */
function makeRoom(context: Snapshot, forQuestion: boolean): void {
  for (const [id, banner] of banners) {
    const inTheWay = banners.size >= MOST_AT_ONCE || (forQuestion && isAskedForStory(context, banner.moment));
    if (inTheWay && !isInUse(banner)) closeBanner(id);
  }
}

function open(moment: Moment): Banner {
  const banner = { moment, host: document.createElement("div") };
  banner.host.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    closeBanner(moment.id);
  });
  stack.ariaLabel = t("moment.label");
  // The stack grows upwards, so a new banner on top moves none that somebody is about to click.
  stack.prepend(banner.host);
  if (!stack.isConnected) stage.prepend(stack);
  banners.set(moment.id, banner);
  mount(slotKey(moment.id), banner.host, { draw: (context) => draw(context, moment), actions: actionsOf(moment) });
  return banner;
}

/** Shows a moment's banner, or if it is up already, gives it its full time again. */
export function showBanner(moment: Moment): void {
  const context = snapshot();
  const asking = isAskedForStory(context, moment);
  if (!banners.has(moment.id)) makeRoom(context, asking);
  closeAfter(banners.get(moment.id) ?? open(moment), asking ? ASKING_MS : BRIEF_MS);
}
