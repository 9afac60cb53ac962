/** What a player's page shows, and the API tells them, is the same whatever is hidden from them (B5). */
import { expect, idFor, type Seat, type Table, test } from "../harness";
import { api, must, setHands, startCombat } from "../module";
import { onBoth, rejoin, roll, setSetting } from "./support";

const GM = idFor("user", "Gamemaster");
const RICH = { minor: 4, moderate: 2, major: 2 };

/** The whole page and all that the API will say, with ids and times levelled. Everything folded is opened first. */
async function allSeenBy(table: Table, seat: Seat, since = 0) {
  await table.settle();
  await seat.evaluate(async () => {
    const folded = () => document.querySelector(".fate-shards [data-action=toggle][aria-expanded=false]");
    for (let i = 0; i < 20 && folded(); i++) {
      folded().click();
      await practiceTable.settle();
    }
  });
  // The hand shows one gem's effects at a time.
  const lists = await seat.evaluate(async () => {
    const lists = [];
    for (const { dataset } of document.querySelectorAll("[data-gem]")) {
      const toggle = () => (
        document.querySelector(`[data-gem="${dataset.gem}"]`).click(),
        new Promise((done) => setTimeout(done))
      );
      await toggle();
      lists.push(document.querySelector(".fate-shards-effect-list").innerHTML);
      await toggle();
    }
    return lists;
  });
  const seen = await seat.evaluate((since) => {
    const { api } = game.modules.get("fate-shards");
    const actor = game.user.character;
    const page = document.body.cloneNode(true);
    // Those come and go with time. The notifications, banners and texts over tokens are listed below.
    for (const node of page.querySelectorAll("#notifications, time, script, .fate-shards-stage, .scrolling-text"))
      node.remove();
    return {
      page: page.innerHTML.replace(/ ?(is|fate-shards)-fresh/g, "").split(/(?=<)/),
      offers: [undefined, ...game.messages.contents].map((message) => api.offers(actor, { message })),
      latest: api.latestRoll(actor)?.message.id,
      ledger: api
        .ledger()
        .slice(since)
        .map((line) => ({ ...line, time: 0, session: "" })),
      hands: [api.pouch(), api.hand("gm"), api.hand(actor), api.heroPoints(actor)],
      notices: practiceTable.notices.splice(0).map(({ message }) => message),
      banners: globalThis.banners?.splice(0),
      overTokens: practiceTable.textsScrolled.splice(0),
      dice: practiceTable.diceShown.splice(0),
    };
  }, since);
  return JSON.parse(JSON.stringify({ ...seen, lists }).replace(/\b[a-z0-9]{16}\b/gi, "id"));
}

async function seat(table: Table) {
  const gm = await table.join("Gamemaster");
  const player = await table.join("Player 1", { dsn: "on" });
  await must(gm, "startSession");
  await setHands(gm, { Maren: RICH, gm: { minor: 2, moderate: 1 } });
  const file = await api(gm, "exportData");
  await player.evaluate(() => {
    const seen = new WeakSet();
    globalThis.banners = [];
    new MutationObserver(() => {
      for (const banner of document.querySelectorAll(".fate-shards-banner")) {
        if (!seen.has(banner.parentElement)) banners.push(banner.textContent);
        seen.add(banner.parentElement);
      }
    }).observe(document.body, { childList: true, subtree: true });
  });
  /** Plays the same scene once for each secret, and returns what the player saw each time. */
  async function replay<T>(secrets: T[], scene: (secret: T) => Promise<unknown>) {
    const views = [];
    for (const secret of secrets) {
      await gm.evaluate(() =>
        Promise.all([ChatMessage.deleteDocuments([], { deleteAll: true }), game.combat?.delete()]).then(() => {}),
      );
      await must(gm, "importData", file);
      const since = (await api(gm, "ledger")).length;
      await table.settle();
      const answers = await scene(secret);
      views.push({ answers, ...(await allSeenBy(table, player, since)) });
    }
    for (const view of views.slice(1)) expect(view).toEqual(views[0]);
    return views[0];
  }
  return { gm, player, replay };
}

/** Tries every effect that acts on a roll, and returns the reasons. */
const tryAll = (player: Seat, message: string) =>
  player.evaluate(async (id) => {
    const { api } = game.modules.get("fate-shards");
    const effects = ["reroll", "rerollBest", "shiftResult", "bonusAfter", "halveDamage"];
    const results = effects.map((effect) => api.use(game.user.character, effect, { message: game.messages.get(id) }));
    return (await Promise.all(results)).map(({ reason }) => reason);
  }, message);

onBoth("nothing on a player's screen differs between a hidden 1, failure, success and 20", async (table) => {
  const { gm, player, replay } = await seat(table);
  const view = await replay([1, 5, 17, 20], async (face) => {
    await startCombat(table, gm, "Foe 1", "Maren");
    const blind = await roll(player, "Maren", face, { blind: true, whisper: [GM], flavor: `Save, DC ${face + 3}` });
    const whispered = await roll(gm, "Foe 1", face, { whisper: [GM] });
    await table.settle();
    const refusals = [await tryAll(player, blind), await tryAll(player, whispered)];
    // The GM uses the player's shard on the one, and their own on the other. Only a Miraculous one defies a 1 or 20.
    await setHands(gm, { Maren: { ...RICH, miraculous: 1 } });
    await gm.scriptDice(21 - face, 21 - face);
    await must(gm, "use", "@Maren", "reroll", { message: blind, pay: ["miraculous"] });
    await must(gm, "undo", await must(gm, "use", "@Foe 1", "rollTwice").then(() => must(gm, "use", "@Foe 1", "step")));
    await must(gm, "use", "@Maren", "bonusAfter", { message: blind });
    await must(gm, "endSession");
    return refusals.flat();
  });
  expect(new Set(view.answers)).toEqual(new Set(["not-allowed"]));
  expect(view.ledger[1], "that a price was paid is public").toMatchObject({ effect: "reroll", pay: ["miraculous"] });
  expect(view.dice).toEqual([]);
});

onBoth("damage from a hidden natural 20 looks like any other, and only the click is refused", async (table) => {
  const { gm, player, replay } = await seat(table);
  const attack = async (face: number) => {
    await roll(gm, "Foe 1", face, { whisper: [GM] });
    return roll(gm, "Foe 1", 5, { formula: "1d8 + 3", flavor: "Damage" });
  };
  await replay([20, 11], async (face) => void (await attack(face)));
  const halve = async (face: number) => api(player, "use", "@Maren", "halveDamage", { message: await attack(face) });
  expect(await halve(20)).toEqual({ ok: false, reason: "predestined" });
  expect(await api(player, "hand", "@Maren")).toMatchObject(RICH);
  expect(await halve(11)).toMatchObject({ ok: true });
});

onBoth("what follows from a private roll keeps its audience", async (table) => {
  const { gm, player, replay } = await seat(table);
  const tobrin = await table.join("Player 2");
  const view = await replay([3, 16], async (face) => {
    await setHands(gm, { Tobrin: { minor: 1 } });
    // A card with its own markup cannot be rewritten, so a follow-up card gives the result.
    const message = await roll(tobrin, "Tobrin", face, { whisper: [GM], content: "<p>A card</p>" });
    await gm.scriptDice(face + 1);
    const id = await must(tobrin, "use", "@Tobrin", "reroll", { message, narration: `Secret ${face}` });
    await expect(tobrin.card(id)).toContainText(String(face + 1));
    for (const card of [id, message]) await expect(tobrin.card(card)).toContainText("The total is now");
    await expect(player.card(id)).toHaveCount(0);
    await must(gm, "endSession");
  });
  expect(view.ledger[1]).toMatchObject({ effect: "reroll", who: { name: "Tobrin" } });
});

onBoth("a hidden creature's name and a hidden GM's hand stay hidden", async (table) => {
  const { gm, player, replay } = await seat(table);
  const secrets = [
    { name: "Lurker", shards: { minor: 1, moderate: 1, major: 1 } },
    { name: "Vampire", shards: { minor: 6, moderate: 3, major: 2 } },
  ];
  const view = await replay(secrets, async ({ name, shards }) => {
    await setSetting(gm, "hideGmHand", true);
    await gm.evaluate(
      async (name) => void (await canvas.scene.tokens.contents.at(-1).update({ name, hidden: true })),
      name,
    );
    await setHands(gm, { gm: shards });
    await startCombat(table, gm, name, "Maren");
    await gm.evaluate(async () => void (await game.combat.turns[0].update({ hidden: true })));
    await must(gm, "use", `@${name}`, "extraAction");
    await must(gm, "unlock", `@${name}`);
    await must(gm, "use", `@${name}`, "rollTwice");
    await must(player, "use", "@Maren", "stride", { mode: "interrupt" });
    await must(gm, "endSession");
  });
  expect(view.ledger, "the GM's hand, the unlocking and the ready effect have no line").toMatchObject([
    { effect: "extraAction", who: { id: "", name: "" } },
    { effect: "stride", who: { name: "Maren" } },
    { type: "endSession" },
  ]);
  await test.step("also after a reload", async () => {
    await rejoin(table, player);
    expect(JSON.stringify(await allSeenBy(table, player))).not.toMatch(/Lurker|Vampire/);
    expect(JSON.stringify(await api(gm, "ledger"))).toContain("Vampire");
  });
});

test("a roll whose total is shown but not its die can be rerolled, and no die is told @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, player } = await seat(table);
  for (const page of [gm, player]) {
    await page.evaluate(() => {
      const read = ({ rolls }) => ({
        d20s: rolls.map((json) => ({ kind: "attack", data: JSON.parse(json), veiled: true })),
        damage: [],
      });
      game.modules.get("fate-shards").api.registerAdapter(game.system.id, { read });
    });
  }
  const predestined = await roll(gm, "Foe 1", 20);
  expect(await api(player, "use", "@Maren", "reroll", { message: predestined })).toMatchObject({
    reason: "predestined",
  });
  const message = await roll(gm, "Foe 1", 19);
  await gm.scriptDice(7);
  await must(player, "use", "@Maren", "reroll", { message });
  await expect(player.card(message)).toContainText("The die was thrown again, and the new one stands.");
  await expect(gm.card(message).locator(".fate-shards-die")).toHaveText(["19", "7"]);
  await expect(player.locator(".fate-shards-live")).not.toContainText("7");
  await must(gm, "endSession");
  await expect(player.card()).toContainText("Maren: Reroll");
  await expect(player.locator(".fate-shards-die")).toHaveCount(0);
});
