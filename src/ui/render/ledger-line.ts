import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECTS } from "../../rules/effects";
import type { Effect } from "../../rules/effects/effect";
import type { Entry } from "../../rules/ledger/entry";
import type { Move } from "../../rules/records";
import { plus, type Shards, tally } from "../../rules/pouch/shards";
import { type Line, lineOf } from "../../rules/ledger/line";
import { wordsOf } from "./phrase";
import { effectName, gemsOf, nameOf, plural, priceOf, t } from "./text";

function useDetails(line: Line, effect: Effect): (string | false | undefined)[] {
  const { amount, interrupts, byHand, heroes, destroyed = [] } = line;
  const who = nameOf(line.ally ?? line.who);
  const told = !line.private && (!byHand || effect.announced) && effect.told?.(line);
  return [
    told && wordsOf(told, { who, amount }),
    interrupts && t("line.interrupts", { who: nameOf(interrupts) }),
    line.claimed && t("line.claimed", { who }),
    byHand && t("line.byHand"),
    line.mythic && heroes?.some(({ tier }) => !tier) && t("line.mortal", { who }),
    ...destroyed.map((deed) => t(deed ? "line.destroyed" : "line.destroyedPlain", { deed })),
  ];
}

/** What each character that an entry changed now has. */
const heroDetails = ({ type, heroes = [] }: Line): string[] =>
  (type === "injury" ? [] : heroes).map(({ who, points, tier }) =>
    tier ? t("line.tier", { who: nameOf(who), tier }) : plural("line.points", points, { who: nameOf(who) }),
  );

/** The armed effects that an entry took away, so that nobody goes on counting on one. */
const disarmedDetails = ({ disarmed = [] }: Line): string[] =>
  disarmed.map(({ effect, who }) => t("line.disarmed", { effect: effectName(effect), who: nameOf(who) }));

/** The effect as it was used: a bonus keeps the size that it had then, whatever the rules are now. */
const effectNameOf = ({ type, effect, against, amount }: Line): string =>
  effectName(effect, against, type === "use" ? amount : undefined);

/** The key, under `entry`, of a line's title. */
function titleOf({ type, ally, mode, effect, of }: Line): string {
  if (type === "use") return ally ? "useFor" : type;
  if (type === "undo") return effect ? type : `undone.${of ?? "startSession"}`;
  return type === "arm" ? type : (mode ?? type);
}

/** Each hand's gain or loss, with the deeds of its Miraculous shards. */
function handsOf(moves: Move[]): object[] {
  const hands = new Map<string, { name: string; by: Shards; deeds: string[] }>();
  for (const { who, by, deeds = [] } of moves) {
    const old = hands.get(who.id);
    hands.set(who.id, {
      name: nameOf(who),
      by: plus(old?.by ?? tally(), by),
      deeds: [...(old?.deeds ?? []), ...deeds],
    });
  }
  return [...hands.values()].map(({ name, by, deeds }) => ({
    name,
    gems: gemsOf(by),
    deeds: by.miraculous > 0 ? deeds.filter(Boolean) : [],
  }));
}

/** A ledger line in words, for a card, a note under a roll, the ledger and the journal alike. */
interface LineView {
  id: string;
  title: string;
  details: string[];
  text?: string;
  undone: boolean;
}

export function lineView(context: Snapshot, entry: Entry): LineView {
  const line = lineOf(context, entry);
  const { id, text, undone, dice, stock } = line;
  const used = line.type === "use" && line.effect ? EFFECTS[line.effect] : undefined;
  const values = { who: nameOf(line.who), ally: nameOf(line.ally), effect: effectNameOf(line) };
  const view = {
    ...(used && priceOf(used, line.pay ?? [], line.points ?? 1, line.mythic)),
    title: t(`entry.${titleOf(line)}`, { ...values, n: line.amount, was: line.was, condition: line.retry?.label }),
    dice: dice && { kept: dice.kept, dropped: dice.kept === dice.old ? dice.face : dice.old },
    details: [...(used ? useDetails(line, used) : heroDetails(line)), ...disarmedDetails(line)].filter(
      (detail) => typeof detail === "string",
    ),
    // A use's own price is in its headline.
    hands: used && !used.emptiesHand ? [] : handsOf(line.moves ?? []),
    returned: handsOf(line.returned ?? []),
    stock: stock && gemsOf(stock),
  };
  return { ...view, id, text, undone };
}

/** What a roll now totals, where its own card could not be made to say so and a follow-up card was posted. */
export function followUpTotal({ world }: Snapshot, { writes, message = "", index = 0 }: Entry): string | undefined {
  const followed = ["roll", "card"].every((type) => writes.some((write) => write.type === type));
  const total = followed ? world.roll(message, index)?.total : undefined;
  return total === undefined ? undefined : t("line.total", { total });
}

/** A line with who asked and when. */
export const datedLine = (context: Snapshot, entry: Entry): LineView & { user?: string; time: string } => ({
  ...lineView(context, entry),
  user: game.users.get(entry.user)?.name,
  time: new Date(entry.time).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" }),
});
