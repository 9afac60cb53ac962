import { EFFECTS } from "../../src/rules/effects";
import { api, must, setHands } from "../e2e/module";
import { median, openTable } from "./kit";

const SYSTEMS = ["generic", "pf2e", "pf1", "dnd5e"];
/** Effects on a roll have targets to meet, so each is the median of five. */
const roundsOf = (effect) => (EFFECTS[effect].on === "roll" ? 5 : 1);

/** Notes when the page first shows the outcome, and when it has drawn the card `id` anew, or a new card. */
const watch = (seat, id) =>
  seat.evaluate((id) => {
    const seen = (globalThis.seen = {});
    const mark = (name) => (seen[name] ??= performance.timeOrigin + performance.now());
    const log = document.querySelector("#chat .chat-log");
    const current = () => (id ? log.querySelector(`[data-message-id="${id}"]`) : log.lastElementChild);
    const old = current();
    globalThis.observer?.disconnect();
    globalThis.observer = new MutationObserver(() => {
      if (current() !== old) mark("card");
      if (id && current()?.querySelector(".fate-shards-note")) mark("die");
      if (document.querySelector('.fate-shards [data-kind="armed"]')) mark("armed");
    });
    globalThis.observer.observe(document.body, { childList: true, subtree: true });
  }, id);

/** Runs `act` on the player's page at 50 ms each way, and returns how long the slowest screen took for each sight. */
async function timed({ table, seats }, id, act, argument) {
  for (const seat of seats) await watch(seat, id);
  table.network.clearLog();
  table.network.setLatency({ up: 50, down: 50 });
  const start = await seats[1].evaluate(act, argument);
  // Asking the pages anything sooner would take time from them.
  await new Promise((resolve) => setTimeout(resolve, 500));
  await table.settle();
  table.network.setLatency();
  const seen = await Promise.all(seats.map((seat) => seat.evaluate(() => globalThis.seen)));
  const slowest = (name) => Math.max(...seen.map((times) => times[name] ?? NaN)) - start;
  return { die: slowest("die"), card: slowest("card"), armed: seen[1].armed - start };
}

function bareUpdate(id) {
  const start = performance.timeOrigin + performance.now();
  void game.messages.get(id).update({ "flags.world.bench": start });
  return start;
}

const INTERFACES = {
  async click({ effect, id }) {
    const find = () =>
      document.querySelector(`${id ? `#chat [data-message-id="${id}"]` : "body"} button[data-effect="${effect}"]`);
    if (find().hasAttribute("data-confirm")) {
      find().click();
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    const start = performance.timeOrigin + performance.now();
    find().click();
    return start;
  },
  api({ effect, id }) {
    const { api } = game.modules.get("fate-shards");
    const actor = game.user.character;
    const { conditions, saves } = api.retryChoices(actor);
    const choice = effect === "retrySave" ? { condition: conditions[0].id, save: saves[0].id } : {};
    const start = performance.timeOrigin + performance.now();
    void api.use(actor, effect, { message: game.messages.get(id), ...choice });
    return start;
  },
};

/** Brings the table to where Maren can use an effect, and returns the roll that it is for. */
async function prepare({ table, seats: [gm, player] }, effect) {
  if (effect === "surge") await must(gm, "adjust", "@Maren", { mythicTier: 3 });
  if (effect === "halveDamage" || effect === "wardDeath") {
    await player.applyDamage(
      effect === "wardDeath" ? await player.evaluate(() => game.user.character.system.attributes.hp.value + 3) : 6,
    );
  }
  if (effect === "retrySave") {
    await gm.evaluate(async () => {
      const actor = game.actors.getName("Maren");
      await (actor.increaseCondition?.("frightened") ?? actor.toggleStatusEffect("prone", { active: true }));
    });
  }
  if (EFFECTS[effect].on !== "roll") return table.settle().then(() => undefined);
  const roller = effect === "burnEnemyReroll" ? gm : player;
  await roller.scriptDice(8);
  return roller.act("Save");
}

/** Effects that leave Maren down or mythic come last. */
const LAST = ["wardDeath", "cheatDeath", "surge", "mythicPower"];
const ORDER = [...Object.keys(EFFECTS).filter((effect) => !LAST.includes(effect)), ...LAST];

async function playSystem(browser, system) {
  const table = await openTable(browser, { system });
  const seats = [await table.join("Gamemaster"), await table.join("Player 1"), await table.join("Player 2")];
  const [gm, player] = seats;
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 2, moderate: 2, major: 2, miraculous: 2 }, Tobrin: { minor: 2 }, gm: {} });
  await gm.selectToken("Foe 1");
  await player.selectToken("Maren");
  await player.locator('[data-name="more"]').click();
  const plain = await player.act("Skill");
  const results = [];
  const bare = [];
  for (const effect of ORDER) {
    const id = await prepare({ table, seats }, effect);
    bare.push((await timed({ table, seats }, plain, bareUpdate, plain)).card);
    for (const [via, act] of Object.entries(INTERFACES)) {
      const runs = [];
      for (let round = 0; round < roundsOf(effect); round++) {
        runs.push(await timed({ table, seats }, id, act, { effect, id }));
        const line = (await api(gm, "ledger")).findLast(({ type }) => type === "use" || type === "arm");
        await must(gm, line.type === "arm" ? "disarm" : "undo", line.id);
        await table.settle();
        await player.waitForTimeout(50);
      }
      const of = (sight) => median(runs.map((run) => run[sight]));
      results.push({ system, effect, via, die: of("die"), card: of(EFFECTS[effect].on === "next" ? "armed" : "card") });
    }
  }
  await table.close();
  const baseline = median(bare);
  console.error(`  ${system}: a bare update takes ${Math.round(baseline)} ms`);
  return results.map((result) => ({ ...result, baseline, die: result.die / baseline, card: result.card / baseline }));
}

function worst(what, results, sight, limit?) {
  const sorted = results.toSorted((a, b) => b[sight] - a[sight]);
  if (sorted.some((result) => Number.isNaN(result[sight]))) throw new Error(`Never seen: ${JSON.stringify(sorted)}`);
  const [top] = sorted;
  const middle = median(sorted.map((result) => result[sight])).toFixed(2);
  const result = `median ${middle}×; worst ${top[sight].toFixed(2)}× (${top.system} ${top.effect} by ${top.via})`;
  return { what, result, ...(limit && { target: `${limit}×`, met: top[sight] <= limit }) };
}

/** Every effect in every system, by click and by API, against one bare update of a message. */
export async function clicks(browser) {
  const results = [];
  for (const system of process.env.BENCH_SYSTEM?.split(",") ?? SYSTEMS)
    results.push(...(await playSystem(browser, system)));
  const shown = (value) => (Number.isNaN(value) ? "" : +value.toFixed(2));
  console.table(
    results.map(({ baseline, die, card, ...rest }) => ({
      ...rest,
      "die ×": shown(die),
      "card ×": shown(card),
      "1× ms": Math.round(baseline),
    })),
  );
  const some = (test) => results.filter(({ effect }) => test(EFFECTS[effect]));
  return [
    worst(
      "Click to the new die or bonus on every screen",
      some(({ on }) => on === "roll"),
      "die",
      2.3,
    ),
    worst(
      "Click to the rewritten card, for a shard",
      some(({ on, tier }) => on === "roll" && tier),
      "card",
      3.5,
    ),
    worst(
      "Click to the rewritten card, for a hero point",
      some(({ on, tier }) => on === "roll" && !tier),
      "card",
      4.5,
    ),
    worst(
      "Click to armed",
      some(({ on }) => on === "next"),
      "card",
    ),
    worst(
      "Click to the card of any other effect",
      some(({ on }) => on === "self" || on === "damage"),
      "card",
    ),
  ];
}
