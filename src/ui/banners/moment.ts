import type { Snapshot } from "../../foundry/read/snapshot";
import { lineOf } from "../../rules/ledger/line";
import type { EntryOf } from "../../rules/model/entry";
import { isUndone } from "../../rules/model/history";
import { lineView } from "../words/ledger-line";
import { glyphOf, portraitOf, type Sitter } from "../words/pictures";
import { rulingOn, wordsOfRuling } from "../words/ruling";
import { t } from "../words/text";
import { isOvertaken, turnOfFate } from "../words/turn-of-fate";
import { wordsOfTurn } from "../words/turn-words";

/** The entries that a banner tells of: a use, or the undo of one. */
export type Moment = EntryOf<"use" | "undo">;

interface MomentView extends Sitter {
  title: string;
  /** What changed, in a few large words; or else what was done, in a sentence. */
  change?: string;
  detail?: string;
  story?: string;
  undone?: boolean;
}

/**
 * Whether this user is the one to ask for the story of a shard: the payer's player, or else the GM. A Stride that
 * interrupts has no outcome to tell of until the GM has ruled on it.
 */
export function isAskedForStory(context: Snapshot, use: Moment): boolean {
  const { history, world, user, effects } = context;
  if (use.type !== "use" || !effects[use.effect].tier || isUndone(history, use.id)) return false;
  if (lineOf(context, use).text || (use.mode === "interrupt" && !rulingOn(context, use))) return false;
  const { owners = [], player } = world.creature(use.who.id) ?? {};
  return user.id === (owners.includes(use.user) ? use.user : (player ?? use.user));
}

/** What came of a use. Once another has changed the same roll, this one's result is no longer so, and is left out. */
function resultOf(context: Snapshot, use: EntryOf<"use">): Pick<MomentView, "change" | "detail"> {
  const ruled = wordsOfRuling(context, use);
  if (ruled) return { detail: ruled };
  if (isOvertaken(context, use)) return {};
  const turn = turnOfFate(context, use);
  if (turn) return { change: wordsOfTurn(turn) };
  return { detail: lineView(context, use).details[0] ?? (use.dice && t("moment.stands")) };
}

export function momentView(context: Snapshot, entry: Moment): MomentView {
  const { title, text } = lineView(context, entry);
  const { who, effect } = lineOf(context, entry);
  const sitter = { portrait: portraitOf(context, who), glyph: effect && glyphOf(effect) };
  if (entry.type === "use") return { ...sitter, title, story: text, ...resultOf(context, entry) };
  const detail = t(entry.mode === "rollDeleted" ? "damage.rollDeleted" : "moment.undone");
  return { ...sitter, title, detail, undone: true };
}
