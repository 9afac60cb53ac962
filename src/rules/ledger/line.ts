import type { Context } from "../context";
import { entryKey, isUndone, standing } from "./history";
import { type Entry } from "./entry";
import { GM, type Move, type Who } from "../records";
import { sees } from "../sides";

/** A ledger entry as one user may see it. A name that they may not know is empty. */
export type Line = Omit<
  Entry,
  | "writes"
  | "undo"
  | "touches"
  | "disarmed"
  | "grants"
  | "pendingReductions"
  | "refund"
  | "before"
  | "audience"
  | "armed"
  | "dieHidden"
> & { undone: boolean; private: boolean };

/** Hides a secret name from players (B5). */
export const nameFor = ({ user }: Context, who: Who): Who => (who.secret && !user.gm ? { id: "", name: "" } : who);

/** Whether the asker may see the GM's hand, and so the pouch (B7). */
export const seesPouch = ({ user, settings }: Context): boolean => user.gm || !settings.hideGmHand;

/** What the asker may know of an entry. That a price was paid is public; what it did keeps its roll's audience (B5). */
export function lineOf(context: Context, entry: Entry): Line {
  const { history, user } = context;
  // A trade would tell what the GM drew.
  const type = entry.type === "swapMiraculous" && !seesPouch(context) ? "adjust" : entry.type;
  const { id, time, session, effect, holder, pay, destroyed, points, mythic, byHand, stock } = entry;
  const name = (who?: Who): Who | undefined => who && nameFor(context, who);
  const hands = (moves?: Move[]): Move[] | undefined =>
    moves
      ?.filter(({ who }) => who.id !== GM || seesPouch(context))
      .map((move) => ({ ...move, who: nameFor(context, move.who) }));
  const open: Line = {
    ...{ id, type, time, session, effect, holder, pay, destroyed, points, mythic, byHand, stock, user: entry.user },
    who: name(entry.who),
    moves: hands(entry.moves),
    returned: hands(entry.returned),
    heroes: entry.heroes?.map((hero) => ({ ...hero, who: nameFor(context, hero.who) })),
    undone: type !== "undo" && isUndone(history, id),
    private: !sees(user.id, entry),
    unchecked: user.gm ? entry.unchecked : undefined,
  };
  if (open.private) return open;
  const { message, index, against, claimed, mode, retry } = entry;
  // The hit points of the GM's creatures are the GM's business.
  const secret = !user.gm && holder === GM && (!!entry.refund || effect === "wardDeath");
  return {
    ...open,
    ...{ message, index, against, claimed, mode },
    dice: entry.dieHidden && !user.gm ? undefined : entry.dice,
    ally: name(entry.ally),
    interrupts: name(entry.interrupts),
    amount: secret ? undefined : entry.amount,
    retry: retry && (user.gm ? retry : { ...retry, dc: undefined }),
    text: (type === "use" ? standing(history, entryKey(id), "narrate").at(-1)?.text : undefined) ?? entry.text,
  };
}
