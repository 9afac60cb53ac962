import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import type { Feat } from "./feats";
import { lineView } from "./ledger-line";
import { glyphOf, type Sitter, portraitOf } from "./pictures";
import { nameOf, plural, t } from "./text";
import { turnOfFate, wordsOfTurn } from "./turn-of-fate";

/** A feat in words and pictures. */
export interface FeatView extends Sitter {
  kind: Feat["kind"];
  title: string;
  /** What came of it, or the name of the deed. */
  detail?: string;
}

/** What a rescue or a miracle did. A miracle shows its shard, since its title names the effect. */
function useView(context: Snapshot, entry: Entry, { kind, who }: Feat): Omit<FeatView, "kind"> {
  const { title, details } = lineView(context, entry);
  const turn = entry.type === "use" ? turnOfFate(context, entry) : undefined;
  const detail = turn ? wordsOfTurn(turn) : details[0];
  if (kind === "miracle" || entry.type !== "use") return { title, detail, icon: "miraculous" };
  const saved = entry.ally ? title : t("feat.rescued", { who: nameOf(who) });
  return { title: saved, detail, glyph: glyphOf(entry.effect) };
}

function wordsOf(context: Snapshot, entry: Entry, feat: Feat): Omit<FeatView, "kind"> {
  const { text, heroes } = lineOf(context, entry);
  const { tier, points = 0 } = heroes?.find(({ who }) => who.id === feat.who?.id) ?? {};
  const who = nameOf(feat.who);
  switch (feat.kind) {
    case "deed":
      return { title: text || t("feat.deed"), detail: t("entry.addMiraculous"), icon: "miraculous" };
    case "ascension":
      return { title: t("myth.ascends", { who }), detail: t("myth.ascended", { tier }), icon: "mythic" };
    case "fall":
      return { title: t("myth.falls", { who }), detail: plural("myth.fallen", points), icon: "hero" };
    default:
      return useView(context, entry, feat);
  }
}

export const featView = (context: Snapshot, entry: Entry, feat: Feat): FeatView => ({
  kind: feat.kind,
  portrait: portraitOf(context, feat.who),
  ...wordsOf(context, entry, feat),
});
