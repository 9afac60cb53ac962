/** From the GM's click to a reward's card on every screen, as a multiple of one bare update of a message. */
import { api, must } from "../e2e/module";
import type { Row } from "./kit";
import { bareUpdate, clickOn, repeated, timed } from "./stopwatch";

const LIMIT = 2.2;

/** Each way of giving one does what comes before the last click, and returns that click. */
const WAYS = {
  async macro({ gm }) {
    return () =>
      gm.evaluate(() => {
        const start = performance.timeOrigin + performance.now();
        void game.modules.get("fate-shards").api.reward([game.actors.getName("Maren")], { shards: 1, points: 1 });
        return start;
      });
  },
  async window({ gm }) {
    await api(gm, "openPouch");
    await gm.locator('#fate-shards-pouch [data-value="everyone"]').dispatchEvent("click");
    return clickOn(gm.locator('#fate-shards-pouch [data-kind="shards"]'));
  },
};

async function timeReward(evening, way) {
  const { gm } = evening;
  const baseline = await bareUpdate(evening);
  const { card } = await timed(evening, undefined, await way(evening));
  if (Number.isNaN(card)) throw new Error(`A reward was not shown: ${(await gm.notices()).at(-1)?.message}`);
  await must(gm, "undo", await gm.evaluate(() => game.messages.contents.at(-1).id));
  return { ratio: card / baseline };
}

/** Rewards Maren in a world whose session is running, at 50 ms each way. */
export async function rewardRows({ table, gm, player }, where: string): Promise<Row[]> {
  const evening = { table, gm, player, seats: [gm, player], latency: 50, bare: await player.act("Skill") };
  const rows = [];
  for (const [name, way] of Object.entries(WAYS)) {
    const { ratio } = await repeated(5, () => timeReward(evening, way));
    const what = `A reward by ${name}, to its card on every screen, ${where}`;
    rows.push({ what, result: `${ratio.toFixed(2)}×`, target: `${LIMIT}×`, met: ratio <= LIMIT });
  }
  return rows;
}
