/** The small banners that pass over the foot of the canvas. None ever takes the focus. */
import { api } from "../../api";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import type { Actions } from "../controls/controls";
import { formOf, mount, refresh, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { stage } from "../stage/stage";
import { t } from "../words/text";
import { isAskedForStory, type Moment, momentView } from "./moment";

/** How long a banner stays, and how long one that asks for a story does. */
const BRIEF_MS = 5000;
const ASKING_MS = 10_000;
const MOST_AT_ONCE = 3;
/** How often a question that is being answered is looked at again. */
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

/** The id of the one banner that may ask for a story. */
let question: string | undefined;

const slotKey = (id: string): string => `banner.${id}`;

export function closeBanner(id: string): void {
  const banner = banners.get(id);
  clearTimeout(banner?.timer);
  banner?.host.remove();
  banners.delete(id);
  if (question === id) question = undefined;
  unmount(slotKey(id));
  if (!banners.size) stack.remove();
}

const asks = (context: Snapshot, moment: Moment): boolean => question === moment.id && isAskedForStory(context, moment);

/** Only a question can keep a banner up: while the user is in it, or has begun to answer. */
function isBeingAnswered({ moment, host }: Banner): boolean {
  const isTouched = host.matches(":focus-within") || !!formOf(slotKey(moment.id)).get("tell.story");
  return isTouched && asks(snapshot(), moment);
}

/** Play has moved on, so a question that nobody is answering goes. The story can still be told under its roll. */
export function dropQuestion(): void {
  const banner = banners.get(question ?? "");
  if (!banner || isBeingAnswered(banner)) return;
  if (asks(snapshot(), banner.moment)) closeBanner(banner.moment.id);
  question = undefined;
}

function closeAfter(banner: Banner, delay: number): void {
  clearTimeout(banner.timer);
  banner.timer = window.setTimeout(
    () => (isBeingAnswered(banner) ? closeAfter(banner, LOOK_AGAIN_MS) : closeBanner(banner.moment.id)),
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
    asking: asks(context, moment),
    answers,
  });
}

/** Closes the oldest banners to make room for a new one. */
function makeRoom(): void {
  for (const [id, banner] of banners) if (banners.size >= MOST_AT_ONCE && !isBeingAnswered(banner)) closeBanner(id);
}

function open(moment: Moment): Banner {
  const banner = { moment, host: document.createElement("div") };
  banner.host.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    closeBanner(moment.id);
  });
  // A pointer that moves over a question gives it more time. One that merely rests there does not.
  banner.host.addEventListener("pointermove", () => {
    if (banner.host.querySelector("input")) closeAfter(banner, ASKING_MS);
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
  if (!setting("showBanners")) return;
  const context = snapshot();
  if (question !== moment.id && isAskedForStory(context, moment)) {
    dropQuestion();
    question ??= moment.id;
  }
  if (banners.has(moment.id)) refresh();
  else makeRoom();
  closeAfter(banners.get(moment.id) ?? open(moment), asks(context, moment) ? ASKING_MS : BRIEF_MS);
}
