import type { Snapshot } from "../../foundry/read/snapshot";
import type { Entry, EntryOf } from "../../rules/model/entry";
import { lineOf } from "../../rules/ledger/line";
import { lineView } from "../words/ledger-line";
import { effectName, t } from "../words/text";
import type { Sound } from "../stage/sounds";
import { turnOfFate } from "../words/turn-of-fate";
import { iconOf, wordsOfTurn } from "../words/turn-words";

/** How the table is told that fate has turned: a banner, a sound, and text over a token. */
export interface Moment {
  /** The id of its ledger entry. */
  id: string;
  /** The picture of what paid, which for a shard is its tier; and the kind of price. They colour the banner. */
  icon: string;
  currency?: string;
  title: string;
  /** What changed, in a few large words; or else what was done, in a sentence. */
  change?: string;
  detail?: string;
  /** The chat message that a click goes to. */
  message: string;
  sound: Sound;
  over?: { creature: string; text: string };
  undone?: boolean;
}

/** A use sounds like its price, which is public, and never like its result. */
function soundOf({ effects }: Snapshot, { effect }: EntryOf<"use">): Sound {
  const { tier, currency } = effects[effect];
  return tier === "miraculous" ? tier : currency === "expend" ? "spend" : currency;
}

/** The moment of a use, without its result if that is no longer what its roll shows. */
export function momentOfUse(context: Snapshot, use: EntryOf<"use">, withResult = true): Moment {
  const { title, details } = lineView(context, use);
  const { ally, who } = lineOf(context, use);
  const turn = withResult ? turnOfFate(context, use) : undefined;
  // Text over a token would say which creature it was, so there is none for one whose name is hidden.
  const creature = (ally ?? who)?.id;
  return {
    id: use.id,
    icon: iconOf(context, use),
    currency: context.effects[use.effect].currency,
    title,
    change: turn && wordsOfTurn(turn),
    detail: turn ? undefined : (details[0] ?? (use.dice && t("moment.stands"))),
    message: use.message ?? use.id,
    sound: soundOf(context, use),
    over: creature ? { creature, text: effectName(use.effect) } : undefined,
  };
}

/** The moment that an entry makes for this user. There is none, not even a sound, for a roll that they cannot see. */
export function momentOf(context: Snapshot, entry: Entry): Moment | undefined {
  if (lineOf(context, entry).private) return undefined;
  const { id, message = id } = entry;
  const { title, text } = lineView(context, entry);
  if (entry.type === "use") return momentOfUse(context, entry);
  if (entry.type === "addMiraculous")
    return { id, icon: "miraculous", title, detail: text, message, sound: "miraculous" };
  if (entry.type !== "undo" || !entry.effect) return undefined;
  const icon = context.effects[entry.effect].tier ?? "hero";
  const detail = t(entry.mode === "rollDeleted" ? "damage.rollDeleted" : "moment.undone");
  return { id, icon, title, detail, message, sound: "undo", undone: true };
}
