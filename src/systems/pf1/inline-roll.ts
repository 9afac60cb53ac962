import type { RollData } from "../d20/roll-data";

/** A roll as the `data-roll` of an inline roll. */
// eslint-disable-next-line @typescript-eslint/no-deprecated -- Foundry reads this back with `unescape`.
export const packed = (data: RollData): string => escape(JSON.stringify(data));

/** A roll as a link that shows its total. The system can obscure such a roll, but not a card that core draws. */
export const inlineRoll = (data: RollData): string =>
  `<a class="inline-roll inline-result inline-dsn-hidden" data-roll="${packed(data)}">${data.total}</a>`;
