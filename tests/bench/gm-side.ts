/** Rewards, moves and real dice, from the last click to every screen, as a multiple of one bare update of a message. */
import { api, cardFor, must } from "../e2e/module";
import { openHud } from "../e2e/ui/map/support";
import type { Row } from "./kit";
import { bareUpdate, clickOn, repeated, timed } from "./stopwatch";

const REWARD_LIMIT = 2.2;

/** Calls the API for Maren, and gives the time of the call. */
const macro =
  (seat, method, ...args) =>
  () =>
    seat.evaluate(
      ([method, args]) => {
        const maren = game.actors.getName("Maren");
        const start = performance.timeOrigin + performance.now();
        void game.modules.get("fate-shards").api[method](method === "reward" ? [maren] : maren, ...args);
        return start;
      },
      [method, args],
    );

async function rollSave({ table, player }) {
  await player.scriptDice(8);
  const message = await player.act("Save");
  await table.settle();
  return message;
}

/** Each does what comes before the last click, and returns that click, with the roll that it changes if there is one. */
const WAYS = {
  "A reward by macro": async ({ gm }) => ({
    click: macro(gm, "reward", { shards: 1, points: 1 }),
    limit: REWARD_LIMIT,
  }),
  async "A reward by window"({ gm }) {
    await api(gm, "openPouch");
    await gm.locator('#fate-shards-pouch [data-value="everyone"]').dispatchEvent("click");
    return { click: await clickOn(gm.locator('#fate-shards-pouch [data-kind="shards"]')), limit: REWARD_LIMIT };
  },
  "A player's Step by macro": async ({ player }) => ({ click: macro(player, "use", "step") }),
  async "A player's Step by the token's HUD"({ table, player }) {
    if (!(await player.locator("#token-hud").isVisible())) await openHud(table, player, "Maren");
    return { click: await clickOn(player.locator('#token-hud button[data-effect="step"]').first()) };
  },
  async "A player's real die by macro"(evening) {
    const message = await rollSave(evening);
    return { message, click: macro(evening.player, "use", "reroll", { message, face: 17 }) };
  },
  async "A player's real die by card"(evening) {
    const { player } = evening;
    const message = await rollSave(evening);
    await player.evaluate("practiceTable.manualDice.on = true");
    await cardFor(player, message, "reroll").dispatchEvent("click");
    await player.getByLabel("Throw a d20").fill("17");
    await player.evaluate("practiceTable.manualDice.on = false");
    return { message, click: await clickOn(player.locator('.fate-shards-real-die [data-action="use"]')) };
  },
};

async function timeOnce(evening, name) {
  const { gm } = evening;
  const baseline = await bareUpdate(evening);
  const { click, message, limit } = await WAYS[name](evening);
  const time = (await timed(evening, message, click))[message ? "die" : "card"];
  if (Number.isNaN(time)) throw new Error(`${name} was not shown on every page`);
  await must(gm, "undo", await gm.evaluate(() => game.modules.get("fate-shards").api.ledger().at(-1).id));
  return { ratio: time / baseline, limit };
}

/** Plays each way in a usual world and a large one, whose sessions are running, at 50 ms each way. */
export async function gmSide(worlds): Promise<Row[]> {
  const evenings = [];
  for (const { table, gm, player } of worlds) {
    // Foundry lets a trusted player roll by hand.
    await gm.evaluate(() => game.users.getName("Player 1").update({ role: 2 }).then(Boolean));
    evenings.push({ table, gm, player, seats: [gm, player], latency: 50, bare: await player.act("Skill") });
  }
  const rows = [];
  for (const name of Object.keys(WAYS)) {
    const results = [];
    for (const evening of evenings) results.push(await repeated(13, () => timeOnce(evening, name)));
    const [{ limit }] = results;
    rows.push({
      what: `${name}, to every screen: a usual world, and one of 10× the size`,
      result: results.map(({ ratio }) => `${ratio.toFixed(2)}×`).join(" and "),
      ...(limit && { target: `${limit}×`, met: results.every(({ ratio }) => ratio <= limit) }),
    });
  }
  return rows;
}
