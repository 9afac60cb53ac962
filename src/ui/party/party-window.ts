/** A player's window on the party. A GM has the same view, with its buttons, in the pouch window. */
import type { Snapshot } from "../../foundry/read/snapshot";
import { seatOf } from "../../rules/pouch/pouch";
import { knowsOf } from "../../rules/secrets";
import { distinct } from "../../rules/sides";
import { party } from "../cards/people";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { t } from "../words/text";
import { memberView, sharedView } from "./party-view";

/** A character who has never been at the table may be a surprise, so only those who have are shown. */
function draw(context: Snapshot): string {
  const holders = context.world.party().filter(({ home }) => seatOf(context.table, home.id));
  const known = distinct([...holders, ...party(context)]).filter(({ home }) => knowsOf(context, home));
  const members = known.map((creature) => memberView(context, creature));
  return render("party/party-window", { members, ...sharedView(context) });
}

export const showParty = (): Promise<void> =>
  showWindow({
    id: "fate-shards-party",
    title: () => t("party.title"),
    icon: "fa-solid fa-users",
    position: { width: 490, top: 60 },
    draw,
  });
