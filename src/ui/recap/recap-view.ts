import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import { render } from "../controls/templates";
import { featView } from "../words/feat-view";
import { lineView, receiversOf } from "../words/ledger-line";
import { glyphOf, portraitOf, type Sitter } from "../words/pictures";
import { wordsOfRuling } from "../words/ruling";
import { plural, shownName, t } from "../words/text";
import { wordsOfTurn } from "../words/turn-words";
import type { Highlight } from "./highlights";
import type { Account, Recap } from "./recap";

const SHARD_COLUMNS = ["had", "drew", "changed", "used", "left"] as const;
const POINT_COLUMNS = ["spent", "burned"] as const;
type Column = (typeof SHARD_COLUMNS)[number] | (typeof POINT_COLUMNS)[number];

interface MomentView extends Sitter {
  title: string;
  detail?: string;
  story?: string;
}

function momentView(context: Snapshot, highlight: Highlight): MomentView {
  const { title, details, dice, text } = lineView(context, highlight.entry);
  if (highlight.feat) {
    const view = featView(context, highlight.entry, highlight.feat);
    if (view.kind === "deed") return { ...view, detail: text ? t("feat.deed") : undefined };
    // That somebody ascended or fell is all the story.
    return view.kind === "ascension" || view.kind === "fall"
      ? { ...view, detail: undefined }
      : { ...view, story: text };
  }
  const { entry, turn } = highlight;
  const detail = turn ? wordsOfTurn(turn) : dice ? undefined : (wordsOfRuling(context, entry) ?? details[0]);
  return { portrait: portraitOf(context, entry.who), glyph: glyphOf(entry.effect), title, detail, story: text };
}

function rewardView(context: Snapshot, entry: Entry): MomentView {
  const { title, text, hands } = lineView(context, entry);
  const [first, ...others] = receiversOf(lineOf(context, entry));
  const portrait = others.length ? undefined : portraitOf(context, first);
  return { portrait, icon: hands.length ? "pouch" : "hero", title, story: text };
}

function cellOf(account: Account, column: Column): string {
  if (account.hidden && column !== "used" && SHARD_COLUMNS.some((other) => other === column)) return "?";
  return column === "changed" && account.changed > 0 ? `+${account.changed}` : String(account[column]);
}

/** A recap in words. A column in which everyone has nothing is left out. */
export function drawRecap(context: Snapshot, { moments, others, rewards, accounts }: Recap): string {
  const isFilled = (column: Column): boolean => accounts.some((account) => account[column]);
  const [shards, points] = [SHARD_COLUMNS.filter(isFilled), POINT_COLUMNS.filter(isFilled)];
  const columns = [...shards, ...points];
  return render("recap/recap", {
    moments: moments.map((moment) => momentView(context, moment)),
    others: others ? plural("recap.others", others) : undefined,
    rewards: rewards.map((reward) => rewardView(context, reward)),
    rewardCount: plural("recap.rewards", rewards.length),
    groups: [
      { key: "recap.shards", label: t("recap.shards"), span: shards.length },
      { key: "recap.points", label: t("recap.points"), span: points.length },
    ].filter(({ span }) => span),
    columns: columns.map((column) => t(`recap.column.${column}`)),
    hasChanges: isFilled("changed"),
    rows: accounts.map((account) => ({
      name: shownName(context, account.who),
      cells: columns.map((column) => cellOf(account, column)),
    })),
  });
}
