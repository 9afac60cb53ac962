import { writeRecord } from "../hero/backup";
import { dateFor, eventsOf, heroOf, heroWrite } from "../hero/hero";
import type { Draft } from "../model/context";
import type { Payment } from "../model/entry";
import { entryKey } from "../model/history";
import { handKey } from "../model/keys";
import type { Offer } from "../model/offer";
import type { Creature } from "../model/world";
import type { HeroEvent } from "../model/writes";
import { giveBack, removeDeeds } from "../pouch/pouch";
import { shardsTaken } from "./price";

function chargeShards(offer: Offer, draft: Draft): Payment {
  const { table, entry } = draft;
  const { pay, grant, effect, holder } = offer;
  if (effect.emptiesHand) entry.touches.push(handKey(holder.id));
  const moves = giveBack(table, holder, shardsTaken(offer, draft));
  // Only the shards that pay for a Miraculous effect leave the game. Any other is back in the pouch.
  const destroyed = effect.tier === "miraculous" ? moves[0]?.deeds?.slice(0, pay.length) : undefined;
  removeDeeds(table, destroyed ?? []);
  if (!grant) return { pay, moves, destroyed };
  table.lastingEffects = table.lastingEffects.filter((lasting) => lasting !== grant);
  entry.touches.push(entryKey(grant.id));
  return { pay, moves, grants: [grant] };
}

/** Someone who burned out their mythic power got hero points for it. Undoing those burns must undo what these buy. */
function burnsThatEndedPower(payer: Creature): string[] {
  const power = eventsOf(payer).filter((event) => event.type === "tier" || (event.type === "burn" && event.mythic));
  return power.at(-1)?.type === "burn" ? power.map(({ id }) => entryKey(id)) : [];
}

function paymentEvent({ effect, payer, use }: Offer, draft: Draft, points: number, mythic?: true): HeroEvent {
  const { id } = draft.entry;
  const { session } = draft.table;
  if (effect.currency === "spend") return { type: "spend", id, session: session.id, points };
  if (effect.currency === "expend") return { type: "expend", id, points };
  return { type: "burn", ...dateFor(draft, payer), points, effect: use.effect, mythic };
}

function chargePoints(offer: Offer, draft: Draft): Payment {
  const { entry } = draft;
  const { effect, payer } = offer;
  const { points = 1 } = effect;
  const mythic = heroOf(draft, payer).mythic ? true : undefined;
  if (!mythic) entry.touches.push(...burnsThatEndedPower(payer));
  const events = [paymentEvent(offer, draft, points, mythic), ...(effect.alsoCosts?.(offer, entry.id) ?? [])];
  writeRecord(draft, heroWrite(payer, events));
  return { points, mythic };
}

/** Takes a use's price from the hand or from the character's record. */
export const charge = (offer: Offer, draft: Draft): Payment =>
  offer.effect.tier ? chargeShards(offer, draft) : chargePoints(offer, draft);
