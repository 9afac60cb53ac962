import { blowOf, bodiesOf, takenOf } from "../../rules/damage/play";
import { hpBy, type HpList } from "../../rules/model/hit-points";
import type { HitReport } from "../../systems/adapter";
import { step } from "./health";

/** The hits of a list as a game system is told of them, oldest first. */
export function reportsOf(list: HpList): HitReport[] {
  const bodies = bodiesOf(list, step);
  return list.items.flatMap((hit, place) => {
    if (hit.type !== "hit" || hit.reverted) return [];
    const cost = hpBy((pool) => (bodies[place]?.hp[pool] ?? 0) - (bodies[place + 1]?.hp[pool] ?? 0));
    return { id: hit.id, amount: blowOf(hit).amount, taken: takenOf(hit), cost };
  });
}
