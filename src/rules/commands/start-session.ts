import * as v from "valibot";
import type { Decided } from "../model/context";
import { few, GM, id, text } from "../model/fields";
import { handKey, PLAY, POUCH, ruleKey, SEATS, SESSION, SIDES } from "../model/keys";
import { giveBack } from "../pouch/pouch";
import { returning, seatAndDeal } from "../pouch/session";
import { distinct } from "../sides";
import { command } from "./shared/command";
import { lapse, unlapse } from "./shared/lapse";

/** Ends a session that is still open, and deals for a new one. */
export const startSession = command({
  type: "startSession",
  fields: {
    seats: few(id),
    /** The id of the last session that the asker knows of. If another has started since, nothing is dealt. */
    after: v.optional(text),
  },
  decide(draft, request): Decided {
    const { table, entry, world, settings } = draft;
    const before = table.session;
    if ((request.after ?? before.id) !== before.id) return "already-started";
    const characters = request.seats.flatMap((id) => world.creature(id) ?? []);
    if (characters.length < request.seats.length) return "invalid:actor";
    if (distinct(characters).length < characters.length) return "invalid:seats";

    // Until now an undo could have brought back the fall of someone who is up again.
    table.settled = table.settled.filter(({ id }) => (world.creature(id)?.vitals.life ?? "up") !== "up");
    const lapsed = before.open ? lapse(draft) : {};
    const leftovers = settings.shards ? returning(draft) : undefined;
    const returned = leftovers?.flatMap(({ who, shards }) => giveBack(table, who, shards));
    table.session = { id: entry.id, number: before.number + 1, open: true, seats: [] };
    entry.session = entry.id;
    const moves = seatAndDeal(draft, characters, settings.gmDraw);
    return {
      type: "startSession",
      amount: table.session.number,
      before,
      ...lapsed,
      returned,
      moves,
      carry: settings.carry || undefined,
    };
  },
  undo: {
    reach: "session",
    blocks: "session-since",
    ifUsed: () => "deal-used",
    touches: ({ carry }) => ({
      changes: [SESSION, SEATS],
      needs: [SESSION, SEATS, SIDES, PLAY, handKey(GM), ruleKey("deal"), ...(carry ? [POUCH] : [])],
    }),
    takeBack(draft, entry) {
      const { table, history } = draft;
      table.session = entry.before;
      table.armed = table.armed.filter(({ id }) => history.get(id)?.session !== entry.id);
      unlapse(draft, entry);
    },
  },
});
