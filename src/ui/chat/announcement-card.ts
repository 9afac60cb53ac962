import type { StoredText } from "../../foundry/queue/world-queue";
import { type Snapshot, snapshot, publicly } from "../../foundry/read/snapshot";
import { effectOf, type Entry, type EntryOf, isDeal } from "../../rules/model/entry";
import { rulesOf } from "../../rules/model/rule-set";
import { dealRows, type DealRowView } from "../draw/deal-rows";
import { recapOf } from "../recap/recap";
import { drawRecap } from "../recap/recap-view";
import { datedLine, followUpTotal, lineView } from "../words/ledger-line";
import { loadTemplates, render } from "../controls/templates";
import { namesKey } from "../rules/table-words";
import { featView } from "../words/feat-view";
import { featsOf } from "../words/feats";
import { t } from "../words/text";

interface CardView {
  icon?: string;
  /** One headline as a rule, but one edit by the GM can raise several characters to myth. */
  lines: Pick<ReturnType<typeof lineView>, "title" | "details" | "text">[];
  rows?: DealRowView[];
  /** Spent hero points have returned. */
  restored?: boolean;
  recap?: string;
  /** The recap is of the session before this one, and starts folded. */
  folded?: boolean;
}

/** Foundry turns `@UUID[…]`, `[[…]]` and addresses in stored text into links and rolls, unless a tag splits them. */
const inert = (html: string): string =>
  html.replace(/(<[^>]*>)|[@[]|:(?=\/\/)/g, (sign, tag?: string) => tag ?? `<span>${sign}</span>`);

/** Whether an entry belongs to the rules for shards, and not to those for hero points. */
function isOfShards({ effects, settings }: Snapshot, entry: Entry): boolean {
  const effect = effectOf(entry);
  if (effect) return !!effects[effect].tier;
  if (entry.type === "reward") return entry.moves.length > 0;
  return settings.shards && !["milestone", "rest", "adjust"].includes(entry.type);
}

/** A deal, or the end of a session. A deal that ends one brings its recap along. */
function sessionCard(context: Snapshot, entry: Entry): CardView {
  const { type, session } = entry;
  const before = entry.type === "startSession" ? entry.before : undefined;
  const { title, details } = lineView(context, entry);
  const { shards, heroPoints } = context.settings;
  const ended = type === "endSession" ? session : before?.open ? before.id : undefined;
  return {
    icon: shards ? "pouch" : "hero",
    lines: [{ title, details }],
    rows: shards && isDeal(entry) ? dealRows(context, entry) : [],
    restored: type === "startSession" && heroPoints,
    recap: ended ? drawRecap(context, recapOf(context, ended, entry)) : undefined,
    folded: !!before,
  };
}

/** Its rows say who got what, so its headline does not. */
const rewardCard = (context: Snapshot, entry: EntryOf<"reward">): CardView => ({
  icon: entry.moves.length ? "pouch" : "hero",
  lines: [{ title: t("reward.title"), details: [], text: entry.text }],
  rows: dealRows(context, entry),
});

/** Of the GM's edits the table is told only who ascends to myth and who falls from it. */
function mythicCard(context: Snapshot, entry: EntryOf<"adjust">): CardView {
  const feats = featsOf(context, entry).map((feat) => featView(context, entry, feat));
  const lines = feats.map(({ title, detail = "" }) => ({ title, details: [detail] }));
  return { icon: feats.some(({ kind }) => kind === "ascension") ? "mythic" : "hero", lines };
}

function useCard(context: Snapshot, use: EntryOf<"use">): CardView {
  const line = lineView(context, use);
  const details = [...line.details, followUpTotal(context, use) ?? []].flat();
  // A story can be rewritten, so it is drawn beneath the card.
  return { lines: [{ ...line, details, text: undefined }] };
}

const ICONS: Partial<Record<Entry["type"], string>> = {
  addMiraculous: "miraculous",
  rest: "mythic",
  milestone: "hero",
};

function cardView(context: Snapshot, entry: Entry): CardView {
  if (entry.type === "use") return useCard(context, entry);
  if (entry.type === "reward") return rewardCard(context, entry);
  if (entry.type === "adjust") return mythicCard(context, entry);
  if (entry.type === "endSession" || isDeal(entry)) return sessionCard(context, entry);
  return { icon: ICONS[entry.type], lines: [lineView(context, entry)] };
}

/** The table as the least knowing of a card's readers sees it. */
const readersOf = ({ audience }: Entry): Snapshot =>
  audience ? snapshot({ id: audience[0] ?? "", isGM: false }) : publicly();

/** The chat card that announces an entry. It is stored once for all who see it, so it holds only what any may know. */
export const card: StoredText["card"] = (entry) => {
  const context = readersOf(entry);
  const names = namesKey(rulesOf(context.table));
  const content = inert(render("chat/announcement-card", { ...cardView(context, entry), names }));
  return { content, alias: t(isOfShards(context, entry) ? "shards" : "heroPoints") };
};

/** The parts of a card that the ledger alone gives, and so can be made again. */
const SENTENCES = [".fate-shards-announcement > .fate-shards-line", ".fate-shards-best"];

/** Puts the table's present words into a copy of a stored card. Its numbers were right when it was made, and stay. */
export async function reword(element: HTMLElement, entry: Entry): Promise<void> {
  await loadTemplates();
  const { content, alias } = card(entry);
  const sender = element.closest(".chat-message")?.querySelector(".message-sender");
  // dnd5e puts a portrait and a subtitle beside the name.
  (sender?.querySelector(".title") ?? sender)?.replaceChildren(alias);
  for (const label of element.querySelectorAll<HTMLElement>("[data-string]"))
    label.textContent = t(label.dataset.string ?? "");
  for (const label of element.querySelectorAll("[data-tier] > .fate-shards-tier"))
    label.textContent = t(`tier.${label.parentElement?.dataset.tier ?? ""}`);
  const anew = new DOMParser().parseFromString(content, "text/html");
  for (const selector of SENTENCES) {
    const [stored, made] = [element.querySelectorAll(selector), anew.querySelectorAll(selector)];
    // The ledger may no longer hold all of an old evening.
    if (stored.length === made.length) made.forEach((part, i) => stored[i]?.replaceWith(part));
  }
}

/** A page of the ledger's journal. It is stored while a deal may still be being drawn, so the shards wait for the session's end. */
export const page: StoredText["page"] = (entries) => {
  const context = snapshot();
  const { id, open } = context.table.session;
  const waits = (entry: Entry): boolean => open && entry.session === id && isDeal(entry);
  const lines = entries.map((entry) => ({ ...datedLine(context, entry), ...(waits(entry) && { hands: [] }) }));
  const content = inert(render("chat/ledger-page", { lines }));
  return { name: lines[0]?.time ?? "", content, textPending: entries.some(waits) };
};
