import { t } from "./text";
import type { TurnOfFate } from "./turn-of-fate";

/** A turn of fate in a few words: "Miss → Hit", "14 → 7". */
export function wordsOfTurn({ of, from, to }: TurnOfFate): string {
  const word = (value: number): string | number =>
    of === "attack" ? t(`moment.attack.${value}`) : of === "outcome" ? t(`outcome.${value}`) : value;
  return t(of === "damage" ? "moment.damage" : "moment.change", { from: word(from), to: word(to) });
}
