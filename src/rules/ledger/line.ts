import type { Context } from "../model/context";
import { entryKey, isUndone, standing } from "../model/history";
import { type Entry } from "../model/entry";
import type { Armed, Move, Who } from "../model/records";
import { GM } from "../model/fields";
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

/** A trade of a Miraculous shard would tell what the GM drew, so it passes for an edit where their hand is hidden. */
const typeFor = <Type extends string | undefined>(context: Context, type: Type): Type | "adjust" =>
  type === "swapMiraculous" && !seesPouch(context) ? "adjust" : type;

/** The changes to those hands that the asker may see. */
const movesFor = (context: Context, moves?: Move[]): Move[] | undefined =>
  moves
    ?.filter(({ who }) => who.id !== GM || seesPouch(context))
    .map((move) => ({ ...move, who: nameFor(context, move.who) }));

/** Who paid what, which everyone may know. */
function publicPart(context: Context, entry: Entry): Line {
  const { id, time, session, user, effect, holder, pay, destroyed, points, mythic, byHand, stock } = entry;
  const unchanged = { id, time, session, user, effect, holder, pay, destroyed, points, mythic, byHand, stock };
  return {
    ...unchanged,
    type: typeFor(context, entry.type),
    of: typeFor(context, entry.of),
    who: entry.who && nameFor(context, entry.who),
    moves: movesFor(context, entry.moves),
    returned: movesFor(context, entry.returned),
    heroes: entry.heroes?.map((hero) => ({ ...hero, who: nameFor(context, hero.who) })),
    disarmed: entry.disarmed?.map((armed) => ({ effect: armed.effect, who: nameFor(context, armed.who) })),
    undone: entry.type !== "undo" && isUndone(context.history, id),
    private: !sees(context.user.id, entry),
  };
}

/** Whether an entry's amount tells of the hit points of one of the GM's creatures. */
function tellsGmsHitPoints({ effects }: Context, { holder, effect }: Entry): boolean {
  if (!effect || holder !== GM) return false;
  const { on, rescues } = effects[effect];
  return on === "damage" || !!rescues;
}

/** An entry's text. For a use, the latest story told of it takes the place of the one that it came with. */
function textOf({ history }: Context, { id, type, text }: Entry): string | undefined {
  const retold = type === "use" ? standing(history, entryKey(id), "narrate").at(-1) : undefined;
  return retold?.text ?? text;
}

/** What an entry did, for someone who may see its roll. Hidden dice, DCs and foes' hit points are still for GMs alone. */
function partForAudience(context: Context, entry: Entry): Partial<Pick<Entry, ForAudience>> {
  const { gm } = context.user;
  const { message, index, against, claimed, mode, was, ally, interrupts, retry } = entry;
  const unchanged = { message, index, against, claimed, mode, was };
  return {
    ...unchanged,
    dice: gm || !entry.dieHidden ? entry.dice : undefined,
    ally: ally && nameFor(context, ally),
    interrupts: interrupts && nameFor(context, interrupts),
    amount: gm || !tellsGmsHitPoints(context, entry) ? entry.amount : undefined,
    retry: retry && (gm ? retry : { ...retry, dc: undefined }),
    text: textOf(context, entry),
  };
}

/** What the asker may know of an entry. That a price was paid is public; what it did keeps its roll's audience. */
export function lineOf(context: Context, entry: Entry): Line {
  const line = publicPart(context, entry);
  return line.private ? line : { ...line, ...partForAudience(context, entry) };
}
