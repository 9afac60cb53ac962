import type { EntryOf } from "../../rules/model/entry";
import { api } from "../../api";
import { settled } from "../../foundry/transport/channel";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import type { Entry } from "../../rules/model/entry";
import { entryKey, isUndone } from "../../rules/model/history";
import { lineOf } from "../../rules/ledger/line";
import { onceLanded } from "../stage/dice";
import type { Actions } from "../controls/controls";
import { formOf, mount, unmount } from "../controls/slots";
import { render } from "../controls/templates";
import { t } from "../words/text";
import { type Moment, momentOf, momentOfUse } from "./moment";
import { wants } from "../stage/preferences";
import { play } from "../stage/sounds";
import { stage } from "../stage/stage";
import { floatOver } from "../stage/token-text";

/** How long a banner stays, and how long one that asks for a story does. */
const BRIEF_MS = 5000;
const ASKING_MS = 15_000;
const MOST_AT_ONCE = 3;
/** How often a banner that is in use is looked at again. */
const LOOK_AGAIN_MS = 250;

const READY_ANSWERS = ["training", "luck", "higherPower"];

const banners = new Map<string, { host: HTMLElement; timer?: number }>();
const stack = Object.assign(document.createElement("section"), { className: "fate-shards-banners" });

const slotKey = (id: string): string => `banner.${id}`;

/** The story of a use so far, and whether this user is the one to ask for it: the payer's player, or else the GM. */
function storyOf(context: Snapshot, id: string): { story?: string; asking: boolean } {
  const { history, world, user } = context;
  const use = history.get(id);
  if (use?.type !== "use") return { asking: false };
  const story = lineOf(context, use).text;
  const { owners = [], player } = world.creature(use.who.id) ?? {};
  const isTeller = user.id === (owners.includes(use.user) ? use.user : (player ?? use.user));
  return { story, asking: isTeller && !story && !isUndone(history, id) };
}

function close(id: string): void {
  const banner = banners.get(id);
  clearTimeout(banner?.timer);
  banner?.host.remove();
  banners.delete(id);
  unmount(slotKey(id));
  if (!banners.size) stack.remove();
}

/** Whether the user is pointing at a banner, is in it with the keyboard, or has begun a story there. */
const isInUse = (id: string): boolean =>
  !!banners.get(id)?.host.matches(":hover, :has(:is(button, input):focus)") || !!formOf(slotKey(id)).get("tell.story");

function closeAfter(id: string, delay: number): void {
  const banner = banners.get(id);
  if (!banner) return;
  clearTimeout(banner.timer);
  banner.timer = window.setTimeout(() => (isInUse(id) ? closeAfter(id, LOOK_AGAIN_MS) : close(id)), delay);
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

const actionsOf = ({ id, message }: Moment): Actions => ({
  goTo: () => goTo(message),
  close: () => close(id),
  answer: ({ data: { answer = "" } }) => api.narrate(id, t(`moment.answer.${answer}.story`)),
  tell: ({ fields: { story = "" } }) => (story.trim() ? api.narrate(id, story) : undefined),
});

/** Closes the oldest banners to make room for a new one. Only one at a time asks for a story. */
function makeRoom(forQuestion: boolean): void {
  const context = snapshot();
  for (const id of banners.keys()) {
    const inTheWay = banners.size >= MOST_AT_ONCE || (forQuestion && storyOf(context, id).asking);
    if (inTheWay && !isInUse(id)) close(id);
  }
}

function show(moment: Moment): void {
  const { id } = moment;
  const { asking } = storyOf(snapshot(), id);
  makeRoom(asking);
  const host = document.createElement("div");
  stack.ariaLabel = t("moment.label");
  // The stack grows upwards, so a new banner on top moves none that somebody is about to click.
  stack.prepend(host);
  if (!stack.isConnected) stage.prepend(stack);
  banners.set(id, { host });
  const answers = READY_ANSWERS.map((answer) => ({ answer, label: t(`moment.answer.${answer}.label`) }));
  mount(slotKey(id), host, {
    draw: (context) => render("banners/banner", { ...moment, ...storyOf(context, id), answers }),
    actions: actionsOf(moment),
  });
  closeAfter(id, asking ? ASKING_MS : BRIEF_MS);
}

/** A story keeps its use's banner up a little longer, or brings it back. */
function onStory(context: Snapshot, { touches, text }: EntryOf<"narrate">): void {
  const use = context.history.touching(touches[0] ?? "").find((entry) => entry.type === "use");
  if (!use || !text || lineOf(context, use).private) return;
  formOf(slotKey(use.id)).forget("tell");
  if (banners.has(use.id)) closeAfter(use.id, BRIEF_MS);
  else if (wants("showBanners")) show(momentOfUse(context, use, false));
}

function tell(entry: Entry): void {
  const context = snapshot();
  if (entry.type === "narrate") onStory(context, entry);
  if (entry.type === "undo") for (const id of banners.keys()) if (entry.touches.includes(entryKey(id))) close(id);
  const moment = momentOf(context, entry);
  if (!moment) return;
  play(moment.sound);
  if (!wants("showBanners")) return;
  show(moment);
  if (moment.over) floatOver(moment.over.creature, moment.over.text);
}

/** Tells this user whenever fate turns where they may see it. No banner ever takes the focus. */
export function watchMoments(): void {
  settled.on((entry) => onceLanded(entry.message, () => tell(entry)));
}
