import { isStream, rawFlag } from "../../foundry/documents";
import { publicly, type Snapshot } from "../../foundry/read/snapshot";
import { history, saved } from "../../foundry/storage/store";
import { type Entry, movesOf } from "../../rules/model/entry";
import { entryKey, standing } from "../../rules/model/history";
import { seesPouch } from "../../rules/secrets";
import { tally, TIERS } from "../../rules/model/shards";
import { GM } from "../../rules/model/fields";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";
import { type Gem, gemsOf, t, tierName } from "../words/text";
import { dealtIn, draws, pullsOf } from "./follow-deals";

/** What one hand drew, as far as this screen may show it yet. */
export interface DrawnView {
  gems: Gem[];
  deeds: string[];
  /** Its player is still drawing. */
  drawing: boolean;
  trades: string[];
}

/** What became of the Miraculous shards that the GM drew in a deal. */
function tradesAfter(context: Snapshot, deal: Entry): string[] {
  const key = entryKey(deal.id);
  // A trade after a latecomer's deal touches the session too, and then that deal.
  const trades = standing(context.history, key, "swapMiraculous").filter(({ touches }) => touches.at(-1) === key);
  const moves = [deal, ...trades].flatMap(movesOf);
  return (seesPouch(context) ? moves : []).flatMap(({ who, by }) => {
    if (who.id !== GM || by.miraculous >= 0) return [];
    const [from, got] = [tierName("miraculous"), TIERS.find((tier) => by[tier] > 0)];
    return got ? t("deal.traded", { from, to: tierName(got) }) : t("deal.returned", { from });
  });
}

export function drawnView(context: Snapshot, deal: Entry, holder: string, pulled?: number): DrawnView {
  const dealt = dealtIn(context, deal).filter(({ who }) => who.id === holder);
  const out = dealt.flatMap((move) => pullsOf(deal, move)).slice(0, pulled);
  return {
    gems: gemsOf(tally(out.map(({ tier }) => tier))),
    deeds: out.flatMap(({ deed }) => deed || []),
    drawing: pulled !== undefined,
    trades: holder === GM && pulled === undefined ? tradesAfter(context, deal) : [],
  };
}

/** Puts live rows in place of the stored ones of this session: a hand may be being drawn, and the GM may trade. */
function onRender(message: ChatMessage.Implementation, element: HTMLElement): void {
  const rows = rawFlag(message, "entry")
    ? element.querySelectorAll<HTMLElement>(".fate-shards-drawn[data-holder]")
    : [];
  const deal = rows.length ? history().get(message.id ?? "") : undefined;
  for (const row of rows) {
    const { holder = "" } = row.dataset;
    if (!deal || !holder || (holder !== GM && deal.session !== saved().table.session.id)) continue;
    row.replaceChildren();
    mount(`deal.${deal.id}`, row, {
      live: () => deal.session === saved().table.session.id,
      draw(context) {
        const reader = isStream() ? publicly() : context;
        // A hand that has been hidden since the deal is not an empty one.
        if (holder === GM && !seesPouch(reader)) return "";
        return render("draw/drawn", drawnView(reader, deal, holder, draws.unfinished(holder, deal.id)?.pulled));
      },
    });
  }
}

/** Keeps a deal's card from giving away what has not been drawn, and adds the GM's trade to it. */
export function watchDealCards(): void {
  Hooks.on("renderChatMessageHTML", onRender);
}
