import { allowanceKey, pointsKey } from "../../model/keys";
import type { Who } from "../../model/table";
import type { Reversal } from "./command";

/** The reversal of an entry that gives a character's points or mythic uses back. It stands once they have paid again. */
export const GIVES_BACK = {
  ifUsed: () => "points-used",
  touches: ({ who }) => ({ changes: [pointsKey(who.id), allowanceKey(who.id)], needs: [pointsKey(who.id)] }),
} satisfies Partial<Reversal<{ who: Who }>>;
