import type { Snapshot } from "../../foundry/read/snapshot";
import type { Effect } from "../../rules/model/effect";
import type { Entry } from "../../rules/model/entry";
import { plus, tally } from "../../rules/model/shards";
import { type Line, lineOf } from "../../rules/ledger/line";
import type { Named } from "../../rules/secrets";
import { type Glyph, glyphOf } from "./pictures";
import { wordsOf } from "./phrase";
import { dateOf, effectName, type Gem, gemsOf, listOf, nameOf, plural, type Price, priceOf, t } from "./text";

/** What a use did, in sentences. */
function useDetails(line: Line, effect: Effect, withResult: boolean): string[] {
  const { amount, interrupts, byHand, heroes, destroyed = [] } = line;
  const who = nameOf(line.ally ?? line.who);
  // What the table applied by hand is not known, unless the effect is only an announcement.
  const isKnown = withResult && !line.private && (!byHand || effect.announced);
  const told = isKnown ? effect.told?.(line) : undefined;
  const mortal = line.mythic ? heroes?.find(({ tier }) => !tier) : undefined;
  return [
    told && wordsOf(told, { who, amount }),
    interrupts && t("line.interrupts", { who: nameOf(interrupts) }),
    line.claimed && t("line.claimed", { who }),
    byHand && t("line.byHand"),
    line.realDie && t("line.realDie"),
    mortal && plural("line.mortal", mortal.points, { who }),
    ...destroyed.map((deed) => t(deed ? "line.destroyed" : "line.destroyedPlain", { deed })),
  ].filter((detail) => typeof detail === "string");
}

/** What each character that an entry changed now has, or for a reward, has gained. */
function heroDetails({ type, heroes = [], awards }: Line): string[] {
  if (awards) return awards.map(({ who, points }) => plural("reward.gains", points, { who: nameOf(who) }));
  return (type === "injury" ? [] : heroes).map(({ who, points, tier }) =>
    tier ? t("line.tier", { who: nameOf(who), tier }) : plural("line.points", points, { who: nameOf(who) }),
  );
}

/** Those whom a deal or a reward gave something, each once. */
export const receiversOf = ({ moves = [], awards = [] }: Line): Named[] => [
  ...new Map([...moves, ...awards].map(({ who }) => [who.id, who])).values(),
];

/** The armed effects that an entry took away, so that nobody goes on counting on one. */
const disarmedDetails = ({ disarmed = [] }: Line): string[] =>
  disarmed.map(({ effect, who }) => t("line.disarmed", { effect: effectName(effect), who: nameOf(who) }));

/** The effect as it was used: a bonus keeps the size that it had then, whatever the rules are now. */
export const effectNameOf = ({ type, effect, against, amount }: Line): string =>
  effectName(effect, against, type === "use" ? amount : undefined);

/** The key, under `entry`, of a line's title. */
function titleKeyOf({ type, ally, mode, effect, of }: Line): string {
  if (type === "use") return ally ? "useFor" : type;
  if (type === "undo") return effect ? type : `undone.${of ?? "startSession"}`;
  return type === "arm" ? type : (mode ?? type);
}

function titleOf(line: Line): string {
  const myths = line.mythicChanges?.map(({ who, tier }) =>
    t(tier ? "myth.ascends" : "myth.falls", { who: nameOf(who) }),
  );
  if (myths?.length) return listOf(myths);
  const names = (line.type === "reward" ? receiversOf(line) : [line.who]).map((who) => nameOf(who));
  return t(`entry.${titleKeyOf(line)}`, {
    who: listOf(names),
    ally: nameOf(line.ally),
    effect: effectNameOf(line),
    n: line.amount,
    was: line.was,
    condition: line.retry?.label,
  });
}

/** Of the die before a reroll and the die that it threw, the one that counts and the one that does not. */
function diceOf({ dice }: Line): LineView["dice"] {
  if (!dice) return undefined;
  const { kept, old, face } = dice;
  return { kept, dropped: kept === old ? face : old };
}

/** What one hand gained or lost, with the deeds of the Miraculous shards that it gained. */
export interface HandChange {
  holder: string;
  name: string;
  gems: Gem[];
  deeds: string[];
  /** Its shards are still being drawn, so it shows none. */
  drawing?: boolean;
}

function handsOf(moves: Line["moves"] = []): HandChange[] {
  return [...new Set(moves.map(({ who }) => who.id))].map((holder) => {
    const own = moves.filter(({ who }) => who.id === holder);
    const change = own.map(({ by }) => by).reduce(plus, tally());
    const deeds = change.miraculous > 0 ? own.flatMap((move) => move.deeds ?? []) : [];
    return { holder, name: nameOf(own[0]?.who), gems: gemsOf(change), deeds: deeds.filter(Boolean) };
  });
}

/** A ledger line in words, for a card, a note under a roll, the ledger and the journal alike. */
export interface LineView extends Partial<Price> {
  id: string;
  title: string;
  glyph?: Glyph;
  dice?: { kept: number; dropped: number };
  details: string[];
  hands: HandChange[];
  /** What went back into the pouch before a deal. */
  returned: HandChange[];
  /** The new number of shards in the game. */
  stock?: Gem[];
  text?: string;
  undone: boolean;
}

/** Without `withResult`, a use does not say what it did, since something beside it does. */
export function lineView(context: Snapshot, entry: Entry, withResult = true): LineView {
  const line = lineOf(context, entry);
  const { id, text, undone, stock } = line;
  const used = line.type === "use" && line.effect ? context.effects[line.effect] : undefined;
  const price = used && priceOf(used, line.pay ?? [], line.points ?? 1, line.mythic);
  const details = used ? useDetails(line, used, withResult) : heroDetails(line);
  // A use's price is shown beside its title, so its shards are listed again only where it took more than that.
  const priceSaysAll = !!used && !used.emptiesHand;
  return {
    ...price,
    id,
    title: titleOf(line),
    glyph: line.effect && glyphOf(line.effect),
    dice: diceOf(line),
    details: [...details, ...disarmedDetails(line)],
    hands: priceSaysAll ? [] : handsOf(line.moves),
    returned: handsOf(line.returned),
    stock: stock && gemsOf(stock),
    text,
    undone,
  };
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
  time: dateOf(entry.time),
});

/** A story, and the damage that a reduction was waiting for, belong to the line of their use. */
export const hasOwnLine = ({ type }: Entry): boolean => type !== "narrate" && type !== "landed";
