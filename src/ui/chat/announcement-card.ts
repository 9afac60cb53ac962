import type { Presenter } from "../../foundry/presenter";
import { type Snapshot, snapshot, publicly } from "../../foundry/read/snapshot";
import { EFFECTS } from "../../rules/effects";
import { isUndone, since } from "../../rules/ledger/history";
import { type Entry } from "../../rules/ledger/entry";
import { GM } from "../../rules/records";
import { minus, plus, type Shards, tally } from "../../rules/pouch/shards";
import { lineOf } from "../../rules/ledger/line";
import { datedLine, followUpTotal, lineView } from "../render/ledger-line";
import { loadTemplates, render } from "../render/templates";
import { gemsOf, shownName, t } from "../render/text";

/** Foundry turns `@UUID[…]`, `[[…]]` and addresses in stored text into links and rolls, unless a tag splits them. */
const inert = (html: string): string => html.replace(/[@[]|:(?=\/\/)/g, "<span>$&</span>");

/** What some entries added to one hand. */
const gained = (entries: Pick<Entry, "moves">[], holder: string): Shards =>
  entries
    .flatMap(({ moves = [] }) => moves.flatMap(({ who, by }) => (who.id === holder ? by : [])))
    .reduce(plus, tally());

/** Who drew, used and saved what in a session, and the public rolls that fate turned. */
function recapOf(context: Snapshot, session: string, ending: Entry): object {
  const { history, table, settings } = context;
  const entries = since(history, session).filter((e) => e.session === session && !isUndone(history, e.id));
  const uses = entries.filter(({ type }) => type === "use");
  const deals = entries
    .filter(({ type }) => ["startSession", "dealIn", "swapMiraculous"].includes(type))
    .map((entry) => lineOf(context, entry));
  const hands = table.hands.flatMap(({ who, shards }) => {
    const own = uses.filter(({ holder }) => holder === who.id);
    const drew = gemsOf(gained(deals, who.id));
    const used = gemsOf(tally(own.flatMap(({ pay }) => pay ?? [])));
    // A deal that ends a session has already added to the hands.
    const saved = who.id === GM || !settings.shards ? [] : gemsOf(minus(shards, gained([ending], who.id)));
    const points = own.reduce((sum, use) => sum + (use.points ?? 0), 0);
    const some = drew.length + used.length + saved.length + points;
    return some ? { name: shownName(context, who), drew, used, saved, points } : [];
  });
  const turned = uses.filter(({ audience, writes }) => !audience && writes.some(({ type }) => type === "roll"));
  return { hands, turned: turned.slice(-20).map((entry) => lineView(context, entry)) };
}

/** What is stored is the same for all who see it, so it holds only what any of them may know. */
export const card: Presenter["card"] = async (entry) => {
  await loadTemplates();
  const context = entry.audience ? snapshot({ id: entry.audience[0] ?? "", isGM: false }) : publicly();
  const { type, effect, before, session } = entry;
  const ended = type === "endSession" ? session : before?.open ? before.id : undefined;
  const line = lineView(context, entry);
  const shards = effect ? !!EFFECTS[effect].tier : type !== "milestone" && context.settings.shards;
  const total = followUpTotal(context, entry);
  if (total) line.details.push(total);
  const data = {
    // A story can be rewritten, so it is drawn beneath the card.
    line: { ...line, returned: [], ...(type === "use" && { text: "" }), ...(!shards && { hands: [] }) },
    icon: type === "addMiraculous" ? "miraculous" : effect ? undefined : shards ? "pouch" : "hero",
    deal: type === "startSession" || type === "dealIn",
    restored: type === "startSession" && context.settings.heroPoints,
    recap: ended && recapOf(context, ended, entry),
    folded: !!before,
  };
  return { content: inert(render("chat/announcement-card", data)), alias: t(shards ? "shards" : "heroPoints") };
};

export const page: Presenter["page"] = (entries) => {
  const context = snapshot();
  const lines = entries.map((entry) => datedLine(context, entry));
  return { name: lines[0]?.time ?? "", content: inert(render("chat/ledger-page", { lines })) };
};
