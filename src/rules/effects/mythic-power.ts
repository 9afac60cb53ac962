import type { Effect } from "../model/effect";

/** Expends one of the day's mythic uses on an ability that the table applies. */
export const mythicPower: Effect = {
  currency: "expend",
  on: "self",
  plan: () => ({}),
};
