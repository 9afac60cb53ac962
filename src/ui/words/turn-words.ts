import type { Snapshot } from "../../foundry/read/snapshot";
import type { EntryOf } from "../../rules/model/entry";
import { POINT_ICONS, t } from "./text";
import type { TurnOfFate } from "./turn-of-fate";

/** A turn of fate in a few words: "Miss → Hit", "14 → 7". */
export function wordsOfTurn({ of, from, to }: TurnOfFate): string {
  const word = (value: number): string | number =>
    of === "attack" ? t(`moment.attack.${value}`) : of === "outcome" ? t(`outcome.${value}`) : value;
  return t(of === "damage" ? "moment.damage" : "moment.change", { from: word(from), to: word(to) });
}

/** The picture of what paid for a use: its dearest shard, or the kind of point. */
export function iconOf({ effects }: Snapshot, { effect, pay }: EntryOf<"use">): string {
  const { tier, currency } = effects[effect];
  return pay?.at(-1) ?? tier ?? (currency === "shard" ? "major" : POINT_ICONS[currency]);
}
