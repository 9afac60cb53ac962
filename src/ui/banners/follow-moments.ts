/** Tells this user whenever fate turns where they may see it, in proportion: by a banner, or for a feat by a ceremony. */
import { loadPart } from "../../foundry/parts";
import { isRolled } from "../../foundry/read/recent";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setting } from "../../foundry/settings";
import { entryFinished } from "../../foundry/transport/channel";
import { lineOf } from "../../rules/ledger/line";
import type { Entry, EntryOf } from "../../rules/model/entry";
import { answeredBy } from "../../rules/model/history";
import { onceLanded } from "../stage/dice";
import { play } from "../stage/sounds";
import { floatOver } from "../stage/token-text";
import { type Feat, featsOf } from "../words/feats";
import { effectName } from "../words/text";
import { closeBanner, dropQuestion, showBanner } from "./banners";
import { isAskedForStory } from "./moment";

/** A ceremony takes the place of the banner. Whoever has a story to tell is asked when it is over. */
async function celebrate(entry: Entry, feats: Feat[]): Promise<void> {
  dropQuestion();
  await (await loadPart(import("./ceremony")))?.holdCeremonies(entry, feats);
  if (entry.type === "use" && isAskedForStory(snapshot(), entry)) showBanner(entry);
}

function tellUse(context: Snapshot, use: EntryOf<"use">): void {
  // A use sounds like its price, which is public, and never like its result.
  const { currency } = context.effects[use.effect];
  play(currency === "expend" ? "spend" : currency);
  showBanner(use);
  // Text over a token would say which creature it was, so there is none for one whose name is hidden.
  const { ally, who } = lineOf(context, use);
  const creature = (ally ?? who)?.id;
  if (creature && setting("showBanners")) floatOver(creature, effectName(use.effect));
}

function tellUndo(undo: EntryOf<"undo">): void {
  for (const id of answeredBy(undo)) closeBanner(id);
  if (!undo.effect) return;
  play("undo");
  showBanner(undo);
}

/** A story or a ruling brings its use's banner back, with the outcome. */
function tellAgain(context: Snapshot, entry: Entry): void {
  const use = answeredBy(entry)
    .map((id) => context.history.get(id))
    .find((one) => one?.type === "use");
  const isNews = entry.type === "narrate" ? !!entry.text : entry.type === "outOfRange" || entry.type === "judge";
  if (isNews && use && !lineOf(context, use).private) showBanner(use);
}

function tell(entry: Entry): void {
  const context = snapshot();
  // Of a roll that this user cannot see there is not even a sound.
  if (lineOf(context, entry).private) return;
  const feats = featsOf(context, entry);
  if (entry.type === "undo") tellUndo(entry);
  else if (feats.length) void celebrate(entry, feats);
  else if (entry.type === "use") tellUse(context, entry);
  else tellAgain(context, entry);
}

export function watchMoments(): void {
  entryFinished.on((entry) => onceLanded(entry.message, () => tell(entry)));
  Hooks.on("createChatMessage", (message) => {
    if (message.isAuthor && isRolled(message)) dropQuestion();
  });
}
