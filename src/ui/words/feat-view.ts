import type { Snapshot } from "../../foundry/read/snapshot";
import { type Line, lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import type { Feat } from "./feats";
import { lineView } from "./ledger-line";
import { glyphOf, type Sitter, portraitOf } from "./pictures";
import { effectName, nameOf, plural, t } from "./text";
import { turnOfFate } from "./turn-of-fate";
import { wordsOfTurn } from "./turn-words";

/** A feat in words and pictures. */
interface FeatView extends Sitter {
  kind: Feat["kind"];
  title: string;
  /** What came of it, or the name of the deed. */
  detail?: string;
}

function miracleOf(context: Snapshot, entry: Entry): Omit<FeatView, "kind"> {
  const { title, details } = lineView(context, entry);
  const turn = entry.type === "use" ? turnOfFate(context, entry) : undefined;
  return { title, detail: turn ? wordsOfTurn(turn) : details[0], icon: "miraculous" };
}

function rescueOf({ effect, who, ally }: Line): Omit<FeatView, "kind"> {
  return {
    title: t("feat.rescued", { who: nameOf(ally ?? who) }),
    detail: t(ally ? "feat.savedByAlly" : "feat.savedBy", { who: nameOf(who), effect: effectName(effect) }),
    glyph: effect && glyphOf(effect),
  };
}

function wordsOf(context: Snapshot, entry: Entry, feat: Feat): Omit<FeatView, "kind"> {
  const line = lineOf(context, entry);
  const { text, heroes } = line;
  const { tier, points = 0 } = heroes?.find(({ who }) => who.id === feat.who?.id) ?? {};
  const who = nameOf(feat.who);
  switch (feat.kind) {
    case "deed":
      return { title: text || t("feat.deed"), detail: t("entry.addMiraculous"), icon: "miraculous" };
    case "ascension":
      return { title: t("myth.ascends", { who }), detail: t("myth.ascended", { tier }), icon: "mythic" };
    case "fall":
      return { title: t("myth.falls", { who }), detail: plural("myth.fallen", points), icon: "hero" };
    case "rescue":
      return rescueOf(line);
    case "miracle":
      return miracleOf(context, entry);
  }
}

export const featView = (context: Snapshot, entry: Entry, feat: Feat): FeatView => ({
  kind: feat.kind,
  portrait: portraitOf(context, feat.who),
  ...wordsOf(context, entry, feat),
});
