import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import { GM } from "../../rules/model/fields";
import { minus, tally } from "../../rules/model/shards";
import { handOf } from "../../rules/pouch/pouch";
import { gainOf } from "../recap/recap";
import { receiversOf } from "../words/ledger-line";
import { portraitOf } from "../words/pictures";
import { type Gem, gemsOf, nameOf } from "../words/text";
import { type DrawnView, drawnView } from "./deal-card";

export interface DealRowView {
  holder: string;
  name: string;
  portrait?: string;
  /** Stands in for a portrait. */
  icon?: string;
  /** A reward may be of hero points alone. */
  drawn?: DrawnView;
  points?: number;
  /** What it held before the deal. */
  saved: Gem[];
  /** What it held beyond the limit, and gave back. */
  returned: Gem[];
}

/** The rows of a deal's card as it is stored, made just after the deal: each hand's saved and drawn shards. */
export function dealRows(context: Snapshot, deal: Entry): DealRowView[] {
  const line = lineOf(context, deal);
  const { moves = [], returned = [], awards = [] } = line;
  return receiversOf(line).map((who) => {
    const portrait = portraitOf(context, who);
    return {
      holder: who.id,
      name: nameOf(who),
      portrait,
      icon: portrait ? undefined : "pouch",
      drawn: moves.length ? drawnView(context, deal, who.id) : undefined,
      points: awards.find((award) => award.who.id === who.id)?.points,
      saved:
        who.id && deal.type !== "reward" ? gemsOf(minus(handOf(context.table, who.id), gainOf(moves, who.id))) : [],
      // The GM's leftovers always go back, which is no news.
      returned: who.id && who.id !== GM ? gemsOf(minus(tally(), gainOf(returned, who.id))) : [],
    };
  });
}
