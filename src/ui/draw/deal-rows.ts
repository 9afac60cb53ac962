import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { Entry } from "../../rules/model/entry";
import { GM } from "../../rules/model/fields";
import { minus, tally } from "../../rules/model/shards";
import { handOf } from "../../rules/pouch/pouch";
import { gainOf } from "../recap/recap";
import { portraitOf } from "../words/pictures";
import { type Gem, gemsOf, nameOf } from "../words/text";
import { type DrawnView, drawnView } from "./deal-card";

export interface DealRowView {
  holder: string;
  name: string;
  portrait?: string;
  /** Stands in for a portrait. */
  icon?: string;
  drawn: DrawnView;
  /** What it held before the deal. */
  saved: Gem[];
  /** What it held beyond the limit, and gave back. */
  returned: Gem[];
}

/** The rows of a deal's card as it is stored, made just after the deal: each hand's saved and drawn shards. */
export function dealRows(context: Snapshot, deal: Entry): DealRowView[] {
  const { moves = [], returned = [] } = lineOf(context, deal);
  const holders = new Map(moves.map(({ who }) => [who.id, who]));
  return [...holders.values()].map((who) => {
    const portrait = portraitOf(context, who);
    return {
      holder: who.id,
      name: nameOf(who),
      portrait,
      icon: portrait ? undefined : "pouch",
      drawn: drawnView(context, deal, who.id),
      saved: who.id ? gemsOf(minus(handOf(context.table, who.id), gainOf(moves, who.id))) : [],
      // The GM's leftovers always go back, which is no news.
      returned: who.id && who.id !== GM ? gemsOf(minus(tally(), gainOf(returned, who.id))) : [],
    };
  });
}
