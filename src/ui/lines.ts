import type { Now } from "../foundry/world";
import { reduced } from "../rules/damage";
import { EFFECTS } from "../rules/effects";
import type { Entry, Move } from "../rules/records";
import { plus, type Shards, tally } from "../rules/shards";
import { type Line, lineOf } from "../rules/view";
import { effectName, gemsOf, nameOf, plural, priceOf, t } from "./text";

/** What a use did, in a sentence or three. */
function detailsOf(line: Line): (string | false | undefined)[] {
  const { effect, amount, mode, interrupts, retry, byHand, dice } = line;
  const who = nameOf(line.ally ?? line.who);
  if (!effect || line.private) return [];
  const { on, announced } = EFFECTS[effect];
  const values = { who, amount, left: reduced(amount ?? 0, effect), condition: retry?.label };
  let did: string | undefined = mode ?? effect;
  if (on === "damage") did = amount === undefined ? effect : "reduced";
  else if (effect === "shiftResult") did = line.against ? "down" : "up";
  else if (on !== "self") did = amount ? "bonus" : dice ? undefined : line.against ? "worse" : "better";
  else if (effect === "wardDeath" && amount === undefined) did = "wakes";
  return [
    did && (!byHand || announced) && t(`did.${did}`, values),
    interrupts && t("line.interrupts", { who: nameOf(interrupts) }),
    line.claimed && t("line.claimed", { who }),
    byHand && t("line.byHand"),
  ];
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
export interface LineView {
  id: string;
  title: string;
  details: string[];
  text?: string;
  undone: boolean;
}

export function lineView(context: Now, entry: Entry): LineView {
  const line = lineOf(context, entry);
  const { type, effect, dice, heroes = [], mode, stock } = line;
  const use = type === "use";
  const values = {
    who: nameOf(line.who),
    ally: nameOf(line.ally),
    effect: effectName(effect),
    n: line.amount,
    condition: line.retry?.label,
  };
  const variant = use
    ? line.ally && "useFor"
    : ["milestone", "judge", "injury"].includes(type)
      ? mode
      : type === "undo" && !effect && "undoDeal";
  const points = use
    ? []
    : heroes.map(({ who, points, tier }) =>
        tier ? t("line.tier", { who: nameOf(who), tier }) : plural("line.points", points, { who: nameOf(who) }),
      );
  const fell = use && line.mythic && heroes.some(({ tier }) => !tier) && t("line.mortal", values);
  const view = {
    ...(use && effect && priceOf(EFFECTS[effect], line.pay ?? [], line.points ?? 1, line.mythic)),
    id: line.id,
    title: t(`entry.${variant || type}`, values),
    dice: dice && {
      kept: dice.kept,
      dropped: dice.kept === dice.old ? dice.face : dice.old,
      stands: dice.kept === dice.old,
    },
    details: [
      ...(use ? detailsOf(line) : []),
      ...points,
      fell,
      ...(line.destroyed ?? []).map((deed) => t(deed ? "line.destroyed" : "line.destroyedPlain", { deed })),
    ].filter((detail) => typeof detail === "string"),
    hands: use && effect !== "wardDeath" ? [] : handsOf(line.moves ?? []),
    returned: handsOf(line.returned ?? []),
    stock: stock && gemsOf(stock),
    text: line.text,
    undone: line.undone,
    unchecked: line.unchecked && !line.undone,
  };
  return view;
}

/** The same with who asked and when. */
export const datedLine = (context: Now, entry: Entry): LineView & { user?: string; time: string } => ({
  ...lineView(context, entry),
  user: game.users.get(entry.user)?.name,
  time: new Date(entry.time).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" }),
});
