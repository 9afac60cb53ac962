/* eslint-disable @typescript-eslint/no-explicit-any -- the page's globals */
import { cards, lookAlikes } from "../../systems/pf1/fixtures";
import { expect, idFor, postMessage, readSample, type Seat, type Table, test } from "../harness";
import { api, cardFor, must } from "../module";
import { fromTray } from "../ui/support";
import { sitDown } from "./support";

declare const game: any;
declare const Combat: any;

const MAREN = idFor("actor", "Maren");
const FULL_HAND = { minor: 6, moderate: 4, major: 3, miraculous: 2 };

/** A running session in which Maren holds shards of every tier and three hero points. */
async function begin(openTable: (options: object) => Promise<Table>) {
  const table = await openTable({ system: "pf1" });
  const seats = await sitDown(table, FULL_HAND);
  const { gm, player } = seats;
  await player.selectToken("Maren");
  const maren = async () => {
    await table.settle();
    return player.evaluate((id) => {
      const { api } = game.modules.get("fate-shards");
      const actor = game.actors.get(id);
      const { value, temp, nonlethal } = actor.system.attributes.hp;
      const statuses = [...actor.statuses].sort();
      return { value, temp, nonlethal, statuses, ...api.hand(actor), ...api.heroPoints(actor) };
    }, MAREN);
  };
  const onMaren = async (method: string, ...args: unknown[]) => {
    await gm.evaluate(async ([id, method, args]) => void (await game.actors.get(id)[method](...args)), [
      MAREN,
      method,
      args,
    ] as const);
    await table.settle();
  };
  return { ...seats, table, maren, onMaren };
}

const newest = (seat: Seat): Promise<string> => seat.evaluate(() => game.messages.contents.at(-1).id);
const attackTotals = (seat: Seat, id: string) => seat.card(id).locator("tr.attack .inline-roll");

test("pf1: attacks, saves and initiative follow what is bought for them", async ({ openTable }) => {
  const { table, gm, player, use, undo, maren, roll } = await begin(openTable);
  const confirmations = player.locator("#chat .flavor-text", { hasText: "Critical Confirmation" });

  await test.step("a reroll into a threat is confirmed, and the damage buttons work", async () => {
    await player.targetToken("Foe 1");
    const attack = await roll(player, "Attack", 4, 5);
    await gm.scriptDice(20, 11);
    await cardFor(player, attack, "reroll").click();
    await expect(player.card(attack).locator(".critical-threat.natural-20")).toHaveText("25");
    await expect(
      player.locator("#chat .chat-message", { has: player.locator(".flavor-text") }).locator(".dice-total"),
    ).toHaveText("16");
    await gm.selectToken("Foe 1");
    await gm.card(attack).locator('[data-action="applyDamage"]').first().click();
    await expect(gm.locator("#token-strip")).toContainText("22 / 30");
    await undo((await api(gm, "ledger")).at(-1).id);
    await expect(attackTotals(player, attack)).toHaveText(["9"]);
    await expect(confirmations).toHaveCount(0);
  });

  await test.step("H11: a foe's full attack loses its threat", async () => {
    await gm.targetToken("Maren");
    const attack = await roll(gm, "Full attack", 19, 12, 4, 4, 9, 2);
    await gm.scriptDice(3);
    await use("burnEnemyReroll", { message: attack });
    await gm.scriptDice(2);
    await use("rerollBest", { message: attack, roll: 2 });
    await expect(attackTotals(player, attack)).toHaveText(["8", "17", "2"]);
    await expect(gm.card(attack).locator('[data-type="critical"]')).toHaveCount(0);
    const offers = await api(player, "offers", "@Maren", { message: attack, roll: 1 });
    expect(offers).toContainEqual(expect.objectContaining({ effect: "reroll", reason: "closed" }));
  });

  await test.step("S15, S29: a foe's save against Maren's spell is shifted, and its total follows", async () => {
    const spell = await roll(player, "Damage", 2, 2, 2);
    await gm.scriptDice(16);
    await gm.card(spell).locator('.target [data-save="ref"]').click();
    await table.settle();
    const save = await newest(gm);
    await gm.scriptDice(14);
    await use("burnEnemyReroll", { message: save });
    await expect(gm.card(spell).locator('.target [data-save="ref"] .value')).toHaveText("16");
    await use("shiftResult", { message: save });
    await expect(player.card(save).locator(".dice-total.failure .total")).toHaveText("16");
    await expect(player.card(save)).not.toContainText("DC");
  });

  await test.step("B1: initiative keeps its tiebreaker, and the order follows", async () => {
    await gm.scriptDice(10, 9);
    await gm.evaluate(
      async (ids) => {
        const combat = await Combat.create({ scene: game.scenes.active.id, active: true });
        const tokens = ids.map((id) => game.scenes.active.tokens.get(id));
        const data = tokens.map(({ id, actorId, parent }) => ({ tokenId: id, actorId, sceneId: parent.id }));
        const combatants = await combat.createEmbeddedDocuments("Combatant", data);
        await combat.rollInitiative(combatants.map(({ id }: { id: string }) => id));
      },
      [idFor("token", "Foe 1"), idFor("token", "Maren")],
    );
    await table.settle();
    const initiative = await newest(player);
    await (await fromTray(table, player, initiative, "bonusAfter")).click();
    await expect(player.card(initiative).locator(".dice-total .total")).toHaveText("13.02");
    await table.settle();
    const order = await player.evaluate(() => game.combat.turns.map((c: any) => `${c.name} ${c.initiative}`));
    expect(order).toEqual(["Maren 13.02", "Foe 1 12.02"]);
  });

  await test.step("S37: moves, actions, turns and grants are paid for in an encounter", async () => {
    await gm.evaluate(() => game.combat.startCombat().then(() => undefined));
    const attack = await roll(gm, "Attack", 10, 1);
    for (const effect of ["stride", "step", "extraAction", "extraTurn", "grantMajor"]) {
      const entry = await use(effect, effect === "stride" ? { message: attack } : {});
      await undo(entry);
    }
  });
  expect(await maren()).toMatchObject({ minor: 6, major: 2, miraculous: 1, owned: 1, available: 0 });
});

test("pf1: a foe's new threat is confirmed with its bonus, and obscured like its attack @long", async ({
  openTable,
}) => {
  const { gm, player, use, roll } = await begin(openTable);
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await gm.evaluate(
    async (id) => {
      await game.settings.set("pf1", "obscureInlineRolls", true);
      const sword = game.scenes.active.tokens.get(id).actor.items.getName("Longsword");
      const actions = sword
        .toObject()
        .system.actions.map((one: object) => ({ ...one, critConfirmBonus: "4[Critical Focus]" }));
      await sword.update({ "system.actions": actions });
    },
    idFor("token", "Foe 1"),
  );
  const attack = await roll(gm, "Attack", 14, 1);
  await gm.scriptDice(20, 11);
  await use("burnEnemyReroll", { message: attack });
  const confirmation = (seat: Seat) => seat.locator("#chat .chat-message", { hasText: "Critical Confirmation" }).last();
  await expect(confirmation(player).locator(".inline-roll.obfuscated")).toHaveText("20");
  expect(await confirmation(player).innerHTML()).not.toContain("1d20");
  expect(await confirmation(gm).innerHTML()).toContain("1d20");
  await expect(player.card(attack).locator(".fate-shards-die")).toHaveCount(0);
});

test("pf1: a player's obscured dice are hidden from the other players, and not from her @long", async ({
  openTable,
}) => {
  const { table, gm, player, use, roll } = await begin(openTable);
  const other = await table.join("Player 2");
  await gm.evaluate(() => game.settings.set("pf1", "obscureInlineRolls", true).then(() => {}));
  const save = await roll(player, "Save", 13);
  await gm.scriptDice(7);
  await use("reroll", { message: save });
  expect((await api(player, "ledger")).at(-1).dice).toEqual({ old: 13, face: 7, kept: 7 });
  expect((await api(other, "ledger")).at(-1).dice).toBeUndefined();
  await expect(player.card(save).locator(".fate-shards").first()).toContainText(/13.*7/s);
  await expect(other.card(save).locator(".fate-shards").first()).not.toContainText(/\b(13|7)\b/);
});

test("pf1: a save's card goes by a natural 1 or 20, as its note does @long", async ({ openTable }) => {
  const { gm, player, use, undo, onMaren } = await begin(openTable);
  const label = (id: string) => player.card(id).locator(".difficulty-class label");
  const saveWith = async (face: number, dc: number) => {
    await gm.scriptDice(face);
    await onMaren("rollSavingThrow", "will", { skipDialog: true, dc });
    return newest(gm);
  };
  await expect(label(await saveWith(1, 2))).toHaveText("Failure");
  const twenty = await saveWith(20, 40);
  await expect(label(twenty)).toHaveText("Success");
  await expect(player.card(twenty).locator(".dice-total")).not.toContainClass("failure");
  await gm.scriptDice(19);
  const rerolled = await use("burnReroll", { message: twenty });
  await expect(label(twenty)).toHaveText("Failure");
  await undo(rerolled);
  await expect(label(twenty)).toHaveText("Success");
});

test("pf1: a foe's obscured save keeps its dice hidden, and a label follows its total @long", async ({ openTable }) => {
  const { table, gm, player, use, onMaren } = await begin(openTable);
  await test.step("a forced reroll shows the player totals alone", async () => {
    await gm.scriptDice(17);
    await gm.evaluate(
      async (id) => {
        await game.settings.set("pf1", "obscureInlineRolls", true);
        await game.scenes.active.tokens.get(id).actor.rollSavingThrow("will", { skipDialog: true, dc: 15 });
      },
      idFor("token", "Foe 1"),
    );
    await table.settle();
    const save = await newest(gm);
    await gm.scriptDice(6);
    await use("burnEnemyReroll", { message: save });
    await expect(player.card(save).locator(".roll-total")).toHaveText("8");
    await expect(player.card(save).locator(".difficulty-class")).toHaveText("Failure");
    await expect(gm.card(save).locator(".fate-shards").first()).toContainText(/17.*6/s);
    await expect(player.card(save)).not.toContainText(/\b(17|6)\b/);
    expect((await api(player, "ledger")).at(-1).dice).toBeUndefined();
  });

  await test.step("a natural 20 that failed a skill check is made to pass", async () => {
    await gm.scriptDice(20);
    await onMaren("rollSkill", "per", { skipDialog: true, dc: 25 });
    const skill = await newest(player);
    await use("bonusAfter", { message: skill });
    await expect(player.card(skill).locator(".difficulty-class")).toHaveText("Success");
  });
});

test("pf1: waking leaves Sleep and Petrified alone @long", async ({ openTable }) => {
  const { use, undo, maren, onMaren } = await begin(openTable);
  await onMaren("setConditions", { sleep: true });
  await onMaren("applyDamage", 23);
  await onMaren("setConditions", { dying: true });
  const ward = await use("wardDeath");
  expect(await maren()).toMatchObject({ value: 3, statuses: ["helpless", "sleep", "unconscious"] });
  await undo(ward);
  expect(await maren()).toMatchObject({ value: -3, statuses: ["dying", "helpless", "sleep", "unconscious"] });
});

test("pf1: armed effects cost nothing until a die is thrown, and go into one roll @long", async ({ openTable }) => {
  const { gm, player, use, maren, roll } = await begin(openTable);
  const dialog = player.locator(".roll-prompt");
  await use("rollTwice");
  await use("bonusBefore");

  for (const button of ["Attack…", "Skill…"]) {
    await player.act(button);
    await dialog.press("Escape");
    await expect(dialog).toHaveCount(0);
  }
  await player.act("Skill…");
  await dialog.getByRole("button", { name: "Take 20" }).click();
  expect(await maren()).toMatchObject({ moderate: 4, available: 3 });
  await expect(player.card().locator(".dice-total .total")).toHaveText("23");
  await expect(player.card().locator('button[data-effect="reroll"]:enabled')).toHaveCount(0);

  const attack = await roll(player, "Full attack", 3, 19, 8, 1, 1, 6, 1);
  await expect(attackTotals(player, attack)).toHaveText(["28", "13", "6"]);
  await expect.poll(maren).toMatchObject({ moderate: 3, available: 2 });

  await use("bonusBefore");
  await use("rollTwice");
  await player.act("Skill…");
  await dialog.getByLabel("Check override").fill("2d20kl");
  await player.scriptDice(10, 2);
  await dialog.getByRole("button", { name: "Normal" }).click();
  await expect(player.locator("#chat .dice-total .total").last()).toHaveText("17");
  await expect.poll(maren).toMatchObject({ moderate: 2, available: 1 });

  await use("rollTwice", { against: true });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  await expect(attackTotals(player, await roll(gm, "Attack", 18, 6, 1))).toHaveText(["11"]);
  await expect.poll(maren).toMatchObject({ moderate: 1 });
});

test("pf1: hit points, conditions and the sheet", async ({ openTable }) => {
  const { table, gm, player, use, undo, maren, roll, onMaren } = await begin(openTable);
  const apply = (id: string, row = 0) =>
    player.card(id).locator(`.chat-attack[data-index="${row}"] [data-action="applyDamage"]`).first().click();
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");

  await test.step("S33: a hit is reduced before or after it lands, nonlethal too", async () => {
    await onMaren("update", { "system.attributes.hp.temp": 3 });
    const attack = await roll(gm, "Full attack", 10, 7, 11, 5);
    await use("negateDamage", { message: attack, roll: 1 });
    await apply(attack, 0);
    expect(await maren()).toMatchObject({ value: 13, temp: 0 });
    await apply(attack, 1);
    expect(await maren()).toMatchObject({ value: 13, temp: 0 });
    await use("halveDamage", { message: attack, roll: 0 });
    expect(await maren()).toMatchObject({ value: 18, temp: 0 });

    await apply(await roll(gm, "Sap", 10, 5));
    await table.settle();
    await use("halveDamage");
    expect(await maren()).toMatchObject({ value: 18, nonlethal: 4 });
  });

  await test.step("S28, H9: the ways back from dying and from death", async () => {
    await onMaren("applyDamage", 23);
    await onMaren("setConditions", { dying: true, unconscious: true });
    const ward = await use("wardDeath");
    expect(await maren()).toMatchObject({ value: 3, statuses: [], minor: 0 });
    await undo(ward);
    expect(await maren()).toMatchObject({ value: -5, statuses: ["dying", "helpless", "unconscious"] });

    await onMaren("applyDamage", 12);
    await onMaren("setConditions", { dead: true });
    await use("cheatDeath");
    expect(await maren()).toMatchObject({ value: -1, statuses: ["helpless", "stable", "unconscious"], owned: 1 });
  });

  await test.step("H7, H8: healing, and a new save that needs no physical dice", async () => {
    // Recover is a move action, so she must be awake first. Her nonlethal damage would keep her down.
    await onMaren("update", { "system.attributes.hp": { value: 1, nonlethal: 0 } });
    await onMaren("setConditions", { stable: false, unconscious: false, shaken: true });
    const healed = await use("recoverHp");
    expect(await maren()).toMatchObject({ value: 15 });
    await undo(healed);
    await gm.evaluate("practiceTable.manualDice.on = true");
    await gm.scriptDice(15);
    await use("retrySave", { save: "will", dc: 15 }, gm);
    await expect.poll(maren).toMatchObject({ statuses: [], available: 0 });
  });

  await test.step("M5, M6: mythic power surges, and returns with a rest", async () => {
    await gm.evaluate("practiceTable.manualDice.on = false");
    await must(gm, "adjust", "@Maren", { mythicTier: 1 });
    const skill = await roll(player, "Skill", 7);
    await gm.scriptDice(6, 15);
    await use("surge", { message: skill });
    await use("burnReroll", { message: skill });
    await expect(player.card(skill).locator(".dice-total .total")).toHaveText("24");
    await player.act("Rest");
    await expect.poll(maren).toMatchObject({ mythic: { perDay: 4, left: 4 } });
  });

  const sheet = await player.openSheet("Maren");
  await onMaren("applyDamage", -1);
  await expect(sheet.locator('.summary-header + [class*="fate-shards"]')).toHaveCount(1);
  await expect(sheet.locator('[class*="fate-shards"] [name]')).toHaveCount(0);
});

/** Rerolls each d20 of a posted card and undoes that. Returns what became of each. */
function rerollAndUndo(gm: Seat, id: string, count: number): Promise<string[]> {
  return gm.evaluate(
    async ([actorId, id, count]) => {
      const { api } = game.modules.get("fate-shards");
      const message = game.messages.get(id);
      const card = () => JSON.stringify(["content", "rolls", "system"].map((key) => message._source[key]));
      const before = card();
      const outcomes = [];
      for (let roll = 0; roll < count; roll++) {
        (globalThis as any).practiceTable.scriptDice([roll % 2 ? 14 : 20]);
        const used = await api.use(game.actors.get(actorId), "burnReroll", { message, roll });
        const changed = card() !== before;
        if (used.ok) await api.undo(used.id);
        outcomes.push(used.reason ?? (changed && card() === before ? "restored" : "wrong"));
      }
      return outcomes;
    },
    [MAREN, id, count] as const,
  );
}

/** Posts each card as Maren's, and expects every thrown d20 to come back unchanged. */
async function checkCards(table: Table, cards: { name: string; message: object; d20Count: number }[]) {
  const gm = await table.join("Gamemaster");
  await must(gm, "adjust", "@Maren", { heroPoints: 1 });
  expect(cards.length).toBeGreaterThan(0);
  for (const { name, message, d20Count } of cards) {
    const id = await postMessage(table, gm, message, { speaker: "Maren" });
    const thrown = !/staticRoll\\?":\d/.test(JSON.stringify(message));
    expect(await rerollAndUndo(gm, id, d20Count), name).toEqual(Array(d20Count).fill(thrown ? "restored" : "no-die"));
  }
}

test("pf1: every d20 of a look-alike comes back unchanged from a reroll and an undo @long", async ({ openTable }) => {
  const all = Object.entries({ ...lookAlikes, take20: { message: cards.take20, totals: [25] } });
  await checkCards(
    await openTable({ system: "pf1" }),
    all.map(([name, { message, totals }]) => ({ name, message, d20Count: totals.length })),
  );
});

test("pf1: every d20 of a real card comes back unchanged from a reroll and an undo @long", async ({ openTable }) => {
  const index = readSample("index.json") as unknown as any[];
  const samples = index.filter((e) => e.system === "pf1" && parseInt(e.systemVersion) >= 11 && e.expected?.d20Count);
  const table = await openTable({ system: "pf1" });
  // Real cards name the system's own images.
  table.allow(/404.*\.(jpg|png|svg|webp)/i);
  await checkCards(
    table,
    samples.map(({ file, expected }) => ({ name: file, message: readSample(file), d20Count: expected.d20Count })),
  );
});
