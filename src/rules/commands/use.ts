import { EFFECTS } from "../effects";
import type { Decided, Draft } from "../model/context";
import type { EntryOf } from "../model/entry";
import { entryKey } from "../model/history";
import {
  allowanceKey,
  dealtKey,
  LATECOMERS,
  ownedKey,
  PLAY,
  pointsKey,
  ruleKey,
  SEATS,
  SIDES,
  tiesKey,
} from "../model/keys";
import { type Offer, Use } from "../model/offer";
import { offerFor } from "../use/offer";
import { disarmDisplaced, partiesOf, perform } from "../use/perform";
import { defiesFate } from "../use/price";
import { command } from "./shared/command";
import type { Touches } from "./shared/reversal";

/** Reserves the price of an effect that waits for the next roll. */
function arm(offer: Offer, draft: Draft): Decided {
  const { entry, table, user } = draft;
  const { against, kind } = offer.use;
  const parties = partiesOf(offer);
  disarmDisplaced(offer, draft);
  // A transformed copy is deleted when it reverts, and the effect must outlast that.
  const homes = { who: offer.payer.home, ally: parties.ally && offer.beneficiary.home };
  table.armed.push({ id: entry.id, user: user.id, ...parties, ...homes, against, kind, pay: offer.pay });
  return { type: "arm", ...parties, against, mode: kind };
}

function touches({ session, effect, who, ally = who, holder, pay, grants, writes }: EntryOf<"use">): Touches {
  const records = writes.filter((write) => write.type === "hero");
  const burns = records.some(({ add }) => add.some(({ type }) => type === "burn"));
  const changesBody = writes.some(({ type }) => !["hero", "roll", "lock", "card"].includes(type));
  return {
    changes: [
      ...(grants || changesBody ? [PLAY] : []),
      ...records.map(({ doc }) => pointsKey(doc)),
      ...(burns ? records.map(({ doc }) => ownedKey(doc)) : []),
    ],
    needs: [
      ...[entryKey(session), SIDES, ruleKey("play"), ruleKey(effect)],
      ...(EFFECTS[effect].grants ? [SEATS, LATECOMERS] : []),
      ...(EFFECTS[effect].on === "damage" ? [tiesKey(ally.id)] : []),
      ...(pay ? [dealtKey(holder)] : []),
      ...records.map(({ doc }) => allowanceKey(doc)),
      ...(burns ? [ruleKey("heroPoints")] : []),
    ],
  };
}

/** Takes away what a use left on the table, and gives back the free effect that paid for it. */
function takeBack({ table }: Draft, { id, grants = [] }: EntryOf<"use">): void {
  table.lastingEffects = [...table.lastingEffects.filter((lasting) => lasting.id !== id), ...grants];
  table.pendingReductions = table.pendingReductions.filter((reduction) => reduction.id !== id);
}

/** Pays for an effect and applies it, or arms one that waits for the next roll. */
export const use = command({
  type: "use",
  fields: Use.entries,
  anyone: true,
  decide(draft, request, payer): Decided {
    const offer = offerFor(draft, payer, request);
    if (offer.refusal) return offer.refusal;
    // An offer cannot say this without giving the die away, so only the click finds out.
    if (offer.predestined === "hidden" && !defiesFate(offer.pay)) return "predestined";
    return offer.effect.on === "next" && !request.byHand ? arm(offer, draft) : perform(offer, draft);
  },
  undo: { reach: "session", touches, takeBack },
});
