import type { Snapshot } from "../../foundry/read/snapshot";
import { lineView } from "../words/ledger-line";
import { plural, shownName, t } from "../words/text";
import type { Account, Highlight, Recap } from "./recap";
import { iconOf, wordsOfTurn } from "../words/turn-words";

const SHARD_COLUMNS = ["had", "drew", "changed", "used", "left"] as const;
const POINT_COLUMNS = ["spent", "burned"] as const;
type Column = (typeof SHARD_COLUMNS)[number] | (typeof POINT_COLUMNS)[number];

interface MomentView {
  icon: string;
  title: string;
  what?: string;
  story?: string;
}

export interface RecapView {
  moments: MomentView[];
  others?: string;
  /** The columns fall into shards and hero points. */
  groups: { label: string; span: number }[];
  columns: string[];
  rows: { name: string; cells: string[] }[];
}

function momentView(context: Snapshot, { use, turn }: Highlight): MomentView {
  const { title, details, text } = lineView(context, use);
  return { icon: iconOf(context, use), title, what: turn ? wordsOfTurn(turn) : details[0], story: text };
}

function cellOf(account: Account, column: Column): string {
  if (account.hidden && column !== "used" && SHARD_COLUMNS.some((other) => other === column)) return "?";
  return column === "changed" && account.changed > 0 ? `+${account.changed}` : String(account[column]);
}

/** A recap in words. A column in which everyone has nothing is left out. */
export function recapView(context: Snapshot, { moments, others, accounts }: Recap): RecapView {
  const isFilled = (column: Column): boolean => accounts.some((account) => account[column]);
  const [shards, points] = [SHARD_COLUMNS.filter(isFilled), POINT_COLUMNS.filter(isFilled)];
  const columns = [...shards, ...points];
  return {
    moments: moments.map((moment) => momentView(context, moment)),
    others: others ? plural("recap.others", others) : undefined,
    groups: [
      { label: t("recap.shards"), span: shards.length },
      { label: t("recap.points"), span: points.length },
    ].filter(({ span }) => span),
    columns: columns.map((column) => t(`recap.column.${column}`)),
    rows: accounts.map((account) => ({
      name: shownName(context, account.who),
      cells: columns.map((column) => cellOf(account, column)),
    })),
  };
}
