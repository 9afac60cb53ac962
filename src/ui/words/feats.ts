/** The rare things that an evening is remembered for. Each has a ceremony, and they lead the recap. */
import { type Line, lineOf } from "../../rules/ledger/line";
import type { Context } from "../../rules/model/context";
import type { Entry } from "../../rules/model/entry";
import type { Named } from "../../rules/secrets";

/** From the least to the greatest. */
export const FEAT_KINDS = ["miracle", "fall", "ascension", "deed", "rescue"] as const;

export interface Feat {
  kind: (typeof FEAT_KINDS)[number];
  /** Whom it befell. A deed is the whole party's. */
  who?: Named;
}

function featsOfUse({ effects }: Context, { effect, who, ally, pay, mythic, heroes }: Line): Feat[] {
  const feats: Feat[] = [];
  if (effect && effects[effect].rescues) feats.push({ kind: "rescue", who: ally ?? who });
  else if (pay?.includes("miraculous")) feats.push({ kind: "miracle", who });
  if (mythic && heroes?.some(({ tier }) => !tier)) feats.push({ kind: "fall", who });
  return feats;
}

/** The feats in an entry that this user may know of. */
export function featsOf(context: Context, entry: Entry): Feat[] {
  const line = lineOf(context, entry);
  if (line.private) return [];
  if (line.type === "use") return featsOfUse(context, line);
  if (line.type === "addMiraculous") return [{ kind: "deed" }];
  return (line.mythicChanges ?? []).map(({ who, tier }) => ({ kind: tier ? "ascension" : "fall", who }));
}
