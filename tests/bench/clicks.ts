/** From a click to every screen, as a multiple of one bare update of a message. */
import { EFFECTS } from "../../src/rules/effects";
import { api, must, setHands, startCombat } from "../e2e/module";
import { gem, hand, prompt, tray } from "../e2e/ui/support";
import { median, openTable, type Row } from "./kit";
import { bareUpdate, clickOn, repeated, timed } from "./stopwatch";

const SYSTEMS = ["generic", "pf2e", "pf1", "dnd5e"];
const HOME_UPLINK = 5_000_000;

/** Effects that need Maren mythic or down come last. */
const LAST = ["surge", "mythicPower", "wardDeath", "cheatDeath"];
const EVERY_EFFECT = [...Object.keys(EFFECTS).filter((effect) => !LAST.includes(effect)), ...LAST];
/** Those whose writes differ from one game system to the next. */
const SYSTEM_EFFECTS = ["reroll", "bonusAfter", "halveDamage", "wardDeath", "cheatDeath"];

const isOnRoll = (effect) => EFFECTS[effect].on === "roll";

async function openEvening(browser, system, users, uplink?) {
  const table = await openTable(browser, { system, users: ["Player 5"] });
  const seats = [];
  for (const user of users) seats.push(await table.join(user));
  const [gm, player] = seats;
  await must(gm, "startSession");
  const hands = Object.fromEntries(
    ["Tobrin", "Isolde", "Quill", "Oswin"].slice(0, users.length - 2).map((name) => [name, { minor: 2 }]),
  );
  await setHands(gm, { ...hands, gm: {}, Maren: { minor: 2, moderate: 2, major: 2, miraculous: 2 } });
  await gm.selectToken("Foe 1");
  await player.selectToken("Maren");
  const evening = { table, seats, gm, player, system, uplink };
  return { ...evening, baseline: await bareUpdate(evening, await player.act("Skill")) };
}

const hitPoints = (player) => player.evaluate(() => game.user.character.system.attributes.hp.value);

/** Brings the table to where Maren can use an effect, and returns the roll that it is for. */
async function prepare({ table, gm, player }, effect) {
  // The offer after a fall may cover the table's button.
  const hurt = async (amount) => {
    await player.getByLabel("Amount of damage").fill(String(amount));
    await player.locator('#table-actions [data-action="applyDamage"]').dispatchEvent("click");
    await table.settle();
  };
  const inflict = (status, condition) =>
    gm.evaluate(
      async ([status, condition]) => {
        const actor = game.actors.getName("Maren");
        await ((condition && actor.increaseCondition?.(condition)) ||
          actor.toggleStatusEffect(status, { active: true }));
      },
      [status, condition],
    );
  if (effect === "surge") await must(gm, "adjust", "@Maren", { mythicTier: 3 });
  if (effect === "wardDeath") {
    await must(gm, "adjust", "@Maren", { mythicTier: 0 });
    await must(gm, "adjust", "@Maren", { heroPoints: 3 });
  }
  if (effect === "halveDamage") await hurt(6);
  if (effect === "wardDeath") await hurt((await hitPoints(player)) + 3);
  if (effect === "cheatDeath") await hurt(99).then(() => inflict("dead"));
  if (effect === "retrySave") await inflict("prone", "frightened");
  if (!isOnRoll(effect)) return table.settle().then(() => undefined);
  const roller = effect === "burnEnemyReroll" ? gm : player;
  await roller.scriptDice(8);
  return roller.act("Save");
}

/** The usable card of an effect on a surface, which `opener` unfolds if need be. */
async function cardOn({ table }, surface, opener, effect) {
  const card = surface.locator(`button[data-effect="${effect}"]:not([aria-disabled])`).first();
  if (!(await card.count()) && (await opener.count())) {
    await opener.first().evaluate((element) => element.click());
    await table.settle();
  }
  return (await card.count()) ? clickOn(card) : undefined;
}

function runMacro([effect, id]) {
  const { api } = game.modules.get("fate-shards");
  const actor = game.user.character;
  const { conditions, saves } = api.retryChoices(actor);
  const choice = effect === "retrySave" ? { condition: conditions[0].id, save: saves[0].id } : {};
  const start = performance.timeOrigin + performance.now();
  void api.use(actor, effect, { message: game.messages.get(id), ...choice });
  return start;
}

/** Each makes ready to use an effect, and gives the act to time. */
const WAYS = {
  /** On the roll's card in chat, in the offer after a fall, or else in the hand. */
  async click(evening, effect, id) {
    const { player } = evening;
    const closedGem = gem(player, EFFECTS[effect].tier ?? "points").and(player.locator('[aria-expanded="false"]'));
    const act = id
      ? await cardOn(
          evening,
          player.card(id),
          tray(player, id).locator('.fate-shards-chip[aria-expanded="false"]'),
          effect,
        )
      : await cardOn(evening, prompt(player).or(hand(player)), closedGem, effect);
    if (!act) throw new Error(`No card offers ${effect} in ${evening.system}`);
    return act;
  },
  macro:
    ({ player }, effect, id) =>
    () =>
      player.evaluate(runMacro, [effect, id]),
};

/** Uses an effect and takes it back again, several times. Gives each sight as a multiple of the baseline. */
async function timeEffect(evening, { effect, id, way, rounds }) {
  const { gm, system, baseline } = evening;
  const times = await repeated(rounds, async () => {
    const { length } = await api(gm, "ledger");
    const run = await timed(evening, id, await WAYS[way](evening, effect, id));
    const line = (await api(gm, "ledger"))[length];
    if (!line)
      throw new Error(`${effect} was refused in ${system}: ${JSON.stringify((await evening.player.notices()).at(-1))}`);
    await must(gm, line.type === "arm" ? "disarm" : "undo", line.id);
    await evening.table.settle();
    return run;
  });
  const ratios = Object.fromEntries(Object.entries(times).map(([sight, time]) => [sight, time / baseline]));
  return { ...ratios, effect, name: `${effect} by ${way} in ${system}` };
}

function worstRow(what, results, sight, limit?): Row {
  const unseen = results.find((result) => Number.isNaN(result[sight]));
  if (unseen) throw new Error(`${unseen.name} never showed "${sight}" on every page`);
  const [worst] = results.toSorted((a, b) => b[sight] - a[sight]);
  const middle = median(results.map((result) => result[sight])).toFixed(2);
  const result =
    results.length > 1 ? `median ${middle}×; worst ${worst[sight].toFixed(2)}× (${worst.name})` : `${middle}×`;
  return { what, result, ...(limit && { target: `${limit}×`, met: worst[sight] <= limit }) };
}

const chosenSystems = (systems) => process.env.BENCH_SYSTEM?.split(",") ?? systems;

/** Every effect by click and by macro, and in each other system those that it changes. Three pages, with no limit on bytes. */
export async function clicks(browser) {
  const results = [];
  for (const system of chosenSystems(SYSTEMS)) {
    const evening = await openEvening(browser, system, ["Gamemaster", "Player 1", "Player 2"]);
    for (const effect of system === "generic" ? EVERY_EFFECT : SYSTEM_EFFECTS) {
      const id = await prepare(evening, effect);
      for (const way of system === "generic" ? Object.keys(WAYS) : ["click"])
        results.push(
          await timeEffect(evening, { effect, id, way, rounds: isOnRoll(effect) && way === "click" ? 3 : 1 }),
        );
    }
    await evening.table.close();
  }
  if (process.env.BENCH_DETAIL) console.table(results, ["name", "die", "card", "all", "banner"]);
  const on = (...kinds) => results.filter(({ effect }) => kinds.includes(EFFECTS[effect].on));
  const armed = on("next");
  return [
    worstRow("The new die or bonus", on("roll"), "die", 2.3),
    worstRow("The rewritten card, with its point", on("roll"), "all", 3.2),
    worstRow("The card of an effect on no roll", on("self", "damage"), "card", 4.2),
    worstRow("The banner of a use", on("roll", "self", "damage"), "banner"),
    ...(armed.length ? [worstRow("An effect ready for the next roll", armed, "armed")] : []),
  ];
}

/** Pathfinder 2e's own reroll with a Hero Point, as the practice table imitates it. */
async function timeSystemReroll(evening) {
  const { gm, player, baseline } = evening;
  const reroll = (id) => {
    const start = performance.timeOrigin + performance.now();
    void game.pf2e.Check.rerollFromMessage(game.messages.get(id), { resource: "hero-points" });
    return start;
  };
  const { written } = await repeated(3, async () => {
    await gm.evaluate(
      async () => void (await game.actors.getName("Maren").update({ "system.resources.heroPoints.value": 1 })),
    );
    const id = await prepare(evening, "reroll");
    return timed(evening, undefined, () => player.evaluate(reroll, id));
  });
  return { what: "For comparison, the new die by pf2e's own reroll", result: `${(written / baseline).toFixed(2)}×` };
}

/** Six clients share a home uplink, in combat. */
export async function uplink(browser) {
  const users = ["Gamemaster", ...[1, 2, 3, 4, 5].map((n) => `Player ${n}`)];
  const results = [];
  const peers = [];
  for (const system of chosenSystems(["generic", "pf2e"])) {
    const evening = await openEvening(browser, system, users, HOME_UPLINK);
    await startCombat(evening.table, evening.gm, "Foe 1", "Maren");
    if (system === "pf2e") peers.push(await timeSystemReroll(evening));
    for (const effect of ["reroll", "bonusAfter", "cheatDeath"])
      results.push(await timeEffect(evening, { effect, id: await prepare(evening, effect), way: "click", rounds: 7 }));
    await evening.table.close();
  }
  if (process.env.BENCH_DETAIL) console.table(results, ["name", "die", "card", "all", "banner"]);
  const onRolls = results.filter(({ effect }) => isOnRoll(effect));
  return [
    worstRow("The new die on every screen", onRolls, "die", 2.2),
    ...peers,
    worstRow("Card, point and lock all in place", onRolls, "all", 3.2),
    worstRow(
      "Cheat Death, to its card",
      results.filter(({ effect }) => effect === "cheatDeath"),
      "card",
      4.2,
    ),
  ];
}

/** What the GM does from the pouch window and from a card, and a player's draw. */
export async function gmClicks(browser) {
  const evening = await openEvening(browser, "generic", ["Gamemaster", "Player 1", "Player 2"]);
  const { gm, player, baseline } = evening;
  const row = (what, time) => ({ what, result: `${(time / baseline).toFixed(2)}×` });
  const undo = await repeated(3, async () => {
    const message = await prepare(evening, "reroll");
    await must(player, "use", "@Maren", "reroll", { message });
    return timed(evening, message, await clickOn(gm.card(message).locator('[data-action="undo"]')));
  });
  await api(gm, "openPouch");
  const press = (action) => clickOn(gm.locator(`#fate-shards-pouch [data-action="${action}"]`).first());
  const end = await timed(evening, undefined, await press("end"));
  const deal = await timed(evening, undefined, await press("start"));
  const pull = await player.locator('[data-action="pullOne"]').evaluate(async (button) => {
    const start = performance.now();
    button.click();
    while (!document.querySelector(".fate-shards-place[data-tier]"))
      await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
  await evening.table.close();
  return [
    row("Undo on a card, to the restored roll", undo.card),
    row("End session in the pouch window, to the recap", end.card),
    row("Start session in the pouch window, to the players' pouches", deal.draw),
    row("The same, to the deal's card", deal.card),
    { what: "Pulling a shard from the pouch, which sends nothing first", result: `${Math.round(pull)} ms` },
  ];
}
