/* eslint-disable @typescript-eslint/no-explicit-any -- the page's globals */
import { type Seat, type Table, uuidsOf } from "../harness";
import { api } from "../module";
import { sitDown } from "./support";

declare const game: any;

const MAREN = uuidsOf("Maren").actor;
const FOE = uuidsOf("Foe 1").actor;
const HAND = { minor: 8, moderate: 4, major: 3, miraculous: 1 };

/** A running session in which Maren holds shards of every tier and three hero points. */
export async function begin(table: Table, joinAs = {}) {
  const seats = await sitDown(table, HAND, joinAs);
  const { gm, player } = seats;

  /** Runs a script on a page, with `maren`, `foe` and `api` at hand, and waits for all that follows from it. */
  const run = async (seat: Seat, script: string): Promise<any> => {
    const result = await seat.evaluate(`(async (maren, foe, api) => { ${script} })(
      fromUuidSync("${MAREN}"), fromUuidSync("${FOE}"), game.modules.get("fate-shards").api)`);
    await table.settle();
    return result;
  };

  return {
    ...seats,
    run,
    ask: (effect: string, message: string, options = {}) =>
      api(player, "use", "@Maren", effect, { message, ...options }),
    use: (effect: string, message?: string, options = {}, seat = player) =>
      seats.use(effect, { message, ...options }, seat),
    /** Presses something on a card, and returns the newest message's id. */
    async press(seat: Seat, message: string, selector: string): Promise<string> {
      await seat.card(message).locator(selector).first().click();
      await table.settle();
      return seat.evaluate(() => game.messages.contents.at(-1).id);
    },
    maren: () =>
      run(
        player,
        `const { value, temp, sp } = maren.system.attributes.hp;
        const conditions = [...maren.conditions.map(({ name }) => name), ...maren.statuses];
        return { value, temp, stamina: sp?.value, ...api.hand(maren), ...api.heroPoints(maren),
          conditions: conditions.filter((name) => !/Blinded|Prone/.test(name)).sort() }`,
      ),
    set: (key: string, value: unknown) =>
      run(gm, `await game.settings.set(game.system.id, "${key}", ${JSON.stringify(value)})`),
  };
}

export const total = (seat: Seat, id: string) => seat.card(id).locator(".dice-total");
export const result = (seat: Seat, id: string) => seat.card(id).locator(".result.degree-of-success");
export const effect = (id: string) => `button[data-effect="${id}"]`;
export const APPLY = '[data-action="applyDamage"][data-multiplier="1"]';

export type Seats = Awaited<ReturnType<typeof begin>>;
