import type { Context } from "../context";
import { entryKey, isUndone, standing } from "./history";
import { type Entry } from "./entry";
import type { Armed, Move, Who } from "../records";
import { GM } from "../fields";
import { sees } from "../sides";

/** The fields of an entry that everyone may know, and those that only the audience of its roll may. */
type Public =
  | "effect"
  | "who"
  | "holder"
  | "pay"
  | "moves"
  | "returned"
  | "destroyed"
  | "points"
  | "mythic"
  | "heroes"
  | "byHand"
  | "stock"
  | "of";
type ForAudience =
  | "message"
  | "index"
  | "against"
  | "claimed"
  | "mode"
  | "dice"
  | "ally"
  | "interrupts"
  | "amount"
  | "retry"
  | "text"
  | "was";

/** A ledger entry as one user may see it. A name that they may not know is empty. */
export type Line = Pick<Entry, "id" | "type" | "time" | "session" | "user"> &
  Partial<Pick<Entry, Public | ForAudience>> & {
    undone: boolean;
    /** This user may know only that a price was paid. */
    private: boolean;
    /** The armed effects that it took away. */
    disarmed?: Pick<Armed, "effect" | "who">[];
  };

/** Hides a secret name from players. */
export const nameFor = ({ user }: Context, who: Who): Who => (who.secret && !user.gm ? { id: "", name: "" } : who);

/** Whether the asker may see the GM's hand, and so the pouch. */
export const seesPouch = ({ user, settings }: Context): boolean => user.gm || !settings.hideGmHand;

/** What the asker may know of an entry. That a price was paid is public; what it did keeps its roll's audience. */
export function lineOf(context: Context, entry: Entry): Line {
  const { history, user } = context;
  // A trade would tell what the GM drew.
  const type = entry.type === "swapMiraculous" && !seesPouch(context) ? "adjust" : entry.type;
  const { id, time, session, effect, holder, pay, destroyed, points, mythic, byHand, stock, of } = entry;
  const name = (who?: Who): Who | undefined => who && nameFor(context, who);
  const hands = (moves?: Move[]): Move[] | undefined =>
    moves
      ?.filter(({ who }) => who.id !== GM || seesPouch(context))
      .map((move) => ({ ...move, who: nameFor(context, move.who) }));
  const open: Line = {
    ...{ id, type, time, session, effect, holder, pay, destroyed, points, mythic, byHand, stock, user: entry.user },
    of: of === "swapMiraculous" && !seesPouch(context) ? "adjust" : of,
    who: name(entry.who),
    moves: hands(entry.moves),
    returned: hands(entry.returned),
    heroes: entry.heroes?.map((hero) => ({ ...hero, who: nameFor(context, hero.who) })),
    undone: type !== "undo" && isUndone(history, id),
    private: !sees(user.id, entry),
    disarmed: entry.disarmed?.map((armed) => ({ effect: armed.effect, who: nameFor(context, armed.who) })),
  };
  if (open.private) return open;
  const { message, index, against, claimed, mode, retry, was } = entry;
  // The hit points of the GM's creatures are the GM's business.
  const secret =
    !user.gm &&
    holder === GM &&
    !!effect &&
    (context.effects[effect].on === "damage" || !!context.effects[effect].rescues);
  return {
    ...open,
    ...{ message, index, against, claimed, mode, was },
    dice: entry.dieHidden && !user.gm ? undefined : entry.dice,
    ally: name(entry.ally),
    interrupts: name(entry.interrupts),
    amount: secret ? undefined : entry.amount,
    retry: retry && (user.gm ? retry : { ...retry, dc: undefined }),
    text: (type === "use" ? standing(history, entryKey(id), "narrate").at(-1)?.text : undefined) ?? entry.text,
  };
}
