/** What one user may read of the ledger. A type of entry or a field that is not listed here is told to GMs alone. */
import type { Context } from "../model/context";
import type { Award, Entry, EntryFields } from "../model/entry";
import { GM } from "../model/fields";
import { entryKey, isUndone, standing } from "../model/history";
import type { Armed, Move } from "../model/table";
import { deedOf } from "../pouch/stock";
import { knowsAffairsOf, knowsOf, type Named, nameFor, seesPouch } from "../secrets";
import { sees, seesDie } from "../sides";

/** The fields that everyone may know as they are, and those that only the audience of the entry's roll may. */
const STAMP = ["id", "time", "session", "user"] as const;
const PUBLIC = [...STAMP, "type", "of", "effect", "pay", "destroyed", "points", "mythic", "byHand", "stock"] as const;
const FOR_AUDIENCE = ["message", "index", "against", "claimed", "mode", "was", "realDie"] as const;
/** The fields that each have a rule of their own below. */
const SIFTED = ["holder", "dice", "amount", "retry", "text", "turn"] as const;
const WITH_NAMES = [
  "who",
  "ally",
  "interrupts",
  "moves",
  "returned",
  "heroes",
  "disarmed",
  "mythicChanges",
  "awards",
] as const;

/** Every field of an entry that a line is made from: what it shows, and what decides who may see that. */
export const LINE_FIELDS = [
  ...PUBLIC,
  ...FOR_AUDIENCE,
  ...SIFTED,
  ...WITH_NAMES,
  "audience",
  "secretTurn",
  "dieHidden",
  "dieShownTo",
] as const;

/** Any entry, seen as the flat record that its line is. */
type LineSource = Pick<Entry, keyof Entry> & EntryFields<(typeof LINE_FIELDS)[number]>;

type Stamp = (typeof STAMP)[number];
type Shown = (typeof PUBLIC | typeof FOR_AUDIENCE | typeof SIFTED)[number];
type WithName<T> = Omit<T, "who"> & { who: Named };
export type ShownMove = WithName<Move>;

/** A ledger entry as one user may see it. */
export interface Line extends Pick<LineSource, Stamp>, Partial<Pick<LineSource, Exclude<Shown, Stamp | "type">>> {
  /** `secret` for an entry that this user is not told of. */
  type: LineSource["type"] | "secret";
  undone: boolean;
  /** This user may know no more than that a price was paid. */
  private: boolean;
  who?: Named;
  ally?: Named;
  interrupts?: Named;
  moves?: ShownMove[];
  returned?: ShownMove[];
  heroes?: WithName<NonNullable<LineSource["heroes"]>[number]>[];
  mythicChanges?: { who: Named; tier: number }[];
  awards?: WithName<Award>[];
  /** The armed effects that it took away. */
  disarmed?: WithName<Pick<Armed, "effect">>[];
}

const pick = <K extends keyof LineSource>(entry: LineSource, fields: readonly K[]): Pick<LineSource, K> =>
  Object.fromEntries(fields.map((field) => [field, entry[field]])) as Pick<LineSource, K>;

/** The items of a list that the asker may know of. None is no list, since an empty one would tell that there were some. */
function known<T extends Pick<Move, "who">>(
  context: Context,
  items: T[] = [],
  isKnown: (item: T) => boolean,
): WithName<T>[] | undefined {
  const shown = items.filter(isKnown).map((item) => ({ ...item, who: nameFor(context, item.who) }));
  return shown.length ? shown : undefined;
}

/** Where the GM's hand is hidden there is always a list, so that it does not tell whether that hand changed. */
const movesFor = (context: Context, moves?: Move[]): Line["moves"] =>
  seesPouch(context)
    ? moves?.map((move) => ({ ...move, who: nameFor(context, move.who) }))
    : (known(context, moves, ({ who }) => who.id !== GM) ?? []);

const heroesFor = (context: Context, { heroes }: LineSource): Line["heroes"] =>
  known(context, heroes, ({ who }) => knowsOf(context, who));

function disarmedFor(context: Context, { type, disarmed }: LineSource): Line["disarmed"] {
  const shown = known(context, disarmed, ({ who, holder }) => knowsAffairsOf(context, who, holder));
  // The end of a session has this list whether or not anything was ready, and macros may count on it.
  const none = disarmed && (type === "startSession" || type === "endSession") ? [] : undefined;
  return shown?.map(({ effect, who }) => ({ effect, who })) ?? none;
}

type Rule = (context: Context, entry: LineSource) => boolean;

const always: Rule = () => true;
const ifNamed: Rule = (context, { who }) => !!who && knowsOf(context, who);
const ifAffairsKnown: Rule = (context, { who, holder }) => !!who && knowsAffairsOf(context, who, holder);
const ifAnyChangeShows: Rule = (context, entry) =>
  !!movesFor(context, entry.moves)?.length || !!heroesFor(context, entry);

/**
 * When players are told of an entry of each type: `always` if it is public, `ifNamed` if they know of its creature, and
 * `ifAffairsKnown` if they may also know how that creature fares. A new type does not compile until it has a line here.
 */
const TOLD: Partial<Record<string, Rule>> & Record<Exclude<Entry["type"], "undo">, Rule> = {
  use: always,
  narrate: always,
  judge: always,
  outOfRange: always,
  endTurn: always,
  startSession: always,
  endSession: always,
  dealIn: always,
  dealShards: always,
  addMiraculous: always,
  renameDeed: always,
  removeDeed: always,
  setRules: always,
  import: always,
  rest: ifNamed,
  milestone: ifNamed,
  returnPoint: ifNamed,
  restore: ifNamed,
  arm: ifAffairsKnown,
  disarm: ifAffairsKnown,
  strip: ifAffairsKnown,
  landed: ifAffairsKnown,
  settleDamage: ifAffairsKnown,
  unlock: ifAffairsKnown,
  confirmDeath: ifAffairsKnown,
  injury: ifAffairsKnown,
  reward: ifAnyChangeShows,
  adjust: ifAnyChangeShows,
  moveHand: ifAnyChangeShows,
  swapMiraculous: seesPouch,
  setStock: seesPouch,
};

/**
 * Whether the asker is told of an entry at all. An undo is told as what it undid was. Of all that follows from a roll
 * that they cannot see, they are told only that a price was paid or returned.
 */
export function isTold(context: Context, entry: LineSource): boolean {
  if (context.user.gm) return true;
  // Version 1.0 could undo only uses and deals, and did not note which.
  const type = entry.type === "undo" ? (entry.of ?? "use") : entry.type;
  return !!TOLD[type]?.(context, entry) && (type === "use" || sees(context.user.id, entry));
}

/** Who paid what. */
function publicPart(context: Context, entry: LineSource): Line {
  const { id, type, who, holder } = entry;
  return {
    ...pick(entry, PUBLIC),
    who: who && nameFor(context, who),
    holder: holder === GM || (who && knowsOf(context, who)) ? holder : undefined,
    moves: movesFor(context, entry.moves),
    returned: movesFor(context, entry.returned),
    heroes: heroesFor(context, entry),
    mythicChanges: known(context, entry.mythicChanges, (change) => knowsOf(context, change.who)),
    awards: known(context, entry.awards, (award) => award.points > 0 && knowsOf(context, award.who)),
    disarmed: disarmedFor(context, entry),
    undone: type !== "undo" && isUndone(context.history, id),
    private: !sees(context.user.id, entry),
  };
}

/** What was added to a roll shows on its card. Any other amount of a creature's is about its hit points. */
function knowsAmount(context: Context, { effect, who, holder, ally }: LineSource): boolean {
  if (!effect || ["roll", "next"].includes(context.effects[effect].on)) return true;
  if (ally) return knowsAffairsOf(context, ally);
  return !!who && knowsAffairsOf(context, who, holder);
}

/** An entry's text. For a use, the latest story told of it takes the place of the one that it came with. */
function textOf({ history }: Context, { id, type, text }: LineSource): string | undefined {
  if (type === "addMiraculous") return deedOf(history, { id, text });
  const retold = type === "use" ? standing(history, entryKey(id), "narrate").at(-1) : undefined;
  return retold?.text ?? text;
}

/** What an entry did, for someone who may see its roll. */
function partForAudience(context: Context, entry: LineSource): Partial<Line> {
  const { gm } = context.user;
  const { ally, interrupts, retry } = entry;
  return {
    ...pick(entry, FOR_AUDIENCE),
    dice: gm || seesDie(context.user.id, entry) ? entry.dice : undefined,
    ally: ally && nameFor(context, ally),
    interrupts: interrupts && nameFor(context, interrupts),
    amount: knowsAmount(context, entry) ? entry.amount : undefined,
    retry: retry && (gm ? retry : { ...retry, dc: undefined }),
    text: textOf(context, entry),
    turn: (gm && entry.secretTurn) || entry.turn,
  };
}

/** What the asker may know of an entry. The line of one that they are not told of is blank. */
export function lineOf(context: Context, entry: LineSource): Line {
  if (!isTold(context, entry)) return { ...pick(entry, STAMP), type: "secret", undone: false, private: true };
  const line = publicPart(context, entry);
  return line.private ? line : { ...line, ...partForAudience(context, entry) };
}

/** The lines of those entries that the asker is told of. */
export const linesOf = (context: Context, entries: LineSource[]): Line[] =>
  entries.filter((entry) => isTold(context, entry)).map((entry) => lineOf(context, entry));
