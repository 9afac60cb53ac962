import type { Presenter } from "../foundry/presenter";
import { type Now, now, publicly } from "../foundry/world";
import { EFFECTS } from "../rules/effects";
import { isUndone, since } from "../rules/history";
import { type Entry, GM } from "../rules/records";
import { negate, plus, type Shards, tally } from "../rules/shards";
import { lineOf, nameFor, seesPouch } from "../rules/view";
import { datedLine, lineView } from "./lines";
import { loadTemplates, render } from "./templates";
import { gemsOf, nameOf, t } from "./text";

/** Foundry turns `@UUID[…]`, `[[…]]` and addresses in stored text into links and rolls, unless a tag splits them. */
export const inert = (html: string): string => html.replace(/[@[]|:(?=\/\/)/g, "<span>$&</span>");

/** Who drew, used and saved what in a session, and the public rolls that fate turned. */
function recapOf(context: Now, session: string, ending: Entry): object {
  const { history, table, settings } = context;
  const entries = since(history, session).filter((e) => e.session === session && !isUndone(history, e.id));
  const lines = entries.map((entry) => lineOf(context, entry));
  const sum = (list: Shards[]): Shards => list.reduce(plus, tally());
  const hands = table.hands.flatMap(({ who, shards }) => {
    const moves = (from: Pick<Entry, "moves">[]): Shards[] =>
      from.flatMap((line) => line.moves ?? []).flatMap((move) => (move.who.id === who.id ? move.by : []));
    const uses = lines.filter(({ type, holder }) => type === "use" && holder === who.id);
    const drew = gemsOf(
      sum(moves(lines.filter(({ type }) => ["startSession", "dealIn", "swapMiraculous"].includes(type)))),
    );
    const used = gemsOf(tally(uses.flatMap(({ pay }) => pay ?? [])));
    // A deal that ends a session has already added to the hands.
    const fresh = moves([ending]).map(negate);
    const saved = who.id === GM || !settings.shards ? [] : gemsOf(sum([shards, ...fresh]));
    const points = uses.reduce((total, line) => total + (line.points ?? 0), 0);
    const hidden = who.id === GM && !seesPouch(context);
    const some = drew.length + used.length + saved.length + points;
    return some ? { name: nameOf(nameFor(context, who)), drew: hidden ? [] : drew, used, saved, points } : [];
  });
  const turned = entries.filter(
    (e) =>
      e.type === "use" &&
      !e.audience &&
      e.effect &&
      EFFECTS[e.effect].on !== "self" &&
      !e.byHand &&
      EFFECTS[e.effect].on !== "damage",
  );
  return { hands, turned: turned.slice(-20).map((entry) => lineView(context, entry)) };
}

/** What is stored is the same for all who see it, so it holds only what any of them may know. */
export const card: Presenter["card"] = async (entry) => {
  await loadTemplates();
  const context = entry.audience ? now({ id: entry.audience[0] ?? "", isGM: false }) : publicly();
  const { type, effect, before, session } = entry;
  const ended = type === "endSession" ? session : before?.open ? before.id : undefined;
  const line = lineView(context, entry);
  const shards = effect ? !!EFFECTS[effect].tier : type !== "milestone" && context.settings.shards;
  const data = {
    // A story can be rewritten, so it is drawn beneath the card.
    line: { ...line, returned: [], ...(type === "use" && { text: "" }), ...(!shards && { hands: [] }) },
    icon: type === "addMiraculous" ? "miraculous" : effect ? undefined : shards ? "pouch" : "hero",
    deal: type === "startSession" || type === "dealIn",
    restored: type === "startSession" && context.settings.heroPoints,
    recap: ended && recapOf(context, ended, entry),
    folded: !!before,
  };
  return { content: inert(render("card", data)), alias: t(shards ? "shards" : "heroPoints") };
};

export const page: Presenter["page"] = (entries) => {
  const context = now();
  const lines = entries.map((entry) => datedLine(context, entry));
  return { name: lines[0]?.time ?? "", content: inert(render("page", { lines })) };
};
