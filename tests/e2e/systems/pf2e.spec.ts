/* eslint-disable @typescript-eslint/no-explicit-any -- the page's globals */
import { type Expected, lookAlikes } from "../../systems/pf2e/fixtures";
import {
  expect,
  idFor,
  postMessage,
  postSample,
  readSample,
  type Seat,
  type Table,
  longIfOlder,
  test,
} from "../harness";
import { api, cardFor } from "../module";
import { APPLY, begin, effect, result, type Seats, total } from "./pf2e-support";

declare const game: any;
declare const Combat: any;

// Starfinder 2e is the same code under another id, so it takes the turn of the second generation.
const WORLDS = [
  { system: "pf2e", generation: 13 },
  { system: "sf2e", generation: 14 },
] as const;

for (const world of WORLDS) {
  test.describe(`${world.system} on v${world.generation}`, () => {
    test(`checks follow a reroll, a bonus and a shift, and hide what the system hides${longIfOlder(world.generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable(world);
      const { gm, player, run, ask, use, undo, roll, press, set } = await begin(table);

      await test.step("a miss rerolled into a critical hit keeps its damage buttons", async () => {
        await player.targetToken("Foe 1");
        const attack = await roll(player, "Attack", 3);
        await gm.scriptDice(19);
        await press(player, attack, effect("reroll"));
        await expect(result(gm, attack)).toHaveText("Result: Critical Hit by +11");
        await expect(result(player, attack)).toHaveText("Result: Critical Hit");
        await expect(player.card(attack)).not.toContainText(/AC 15|%/);
        await expect(player.card(attack).locator(".critical-success .cue")).toBeVisible();
        await player.scriptDice(5);
        await expect(total(gm, await press(player, attack, "button.critical-success"))).toHaveText("18");
        expect(await run(player, `return game.messages.get("${attack}").isRerollable`)).toBe(false);
      });

      await test.step("B2: the system's reroll keeps a bonus, and counts as the side's one", async () => {
        const skill = await roll(player, "Skill", 6);
        await press(player, skill, effect("bonusAfter"));
        await expect(result(player, skill)).toHaveText("Result: Success by +0");
        await player.scriptDice(4);
        const again = await run(
          player,
          `await game.pf2e.Check.rerollFromMessage(game.messages.get("${skill}"), { resource: "hero-points" });
          return game.messages.contents.at(-1).id`,
        );
        await expect(total(player, again)).toHaveText(["15", "13"]);
        expect(await ask("rerollBest", again)).toMatchObject({ reason: "already-rerolled" });
        const shift = await use("shiftResult", again);
        await expect(result(player, again).locator(".adjusted")).toHaveText("Success");
        await undo(shift);
        await expect(total(player, again)).toHaveText(["15", "13"]);
      });

      await test.step("a flat check takes no bonus, and a recovery check gets its new note", async () => {
        await run(gm, `await maren.increaseCondition("dying")`);
        await player.scriptDice(4);
        const recovery = await run(player, "await maren.rollRecovery(); return game.messages.contents.at(-1).id");
        expect(await ask("bonusAfter", recovery)).toMatchObject({ ok: false });
        await gm.scriptDice(15);
        await use("burnReroll", recovery);
        await expect(player.card(recovery).locator(".notes")).toHaveText("Dying falls by 1.");
        await run(gm, `await maren.decreaseCondition("dying")`);
      });

      await test.step("B5: a foe's hidden name and result stay hidden when its rolls are rerolled", async () => {
        await set("metagame_showResults", false);
        await set("metagame_tokenSetsNameVisibility", true);
        await gm.selectToken("Foe 2");
        await gm.targetToken("Maren");
        const attack = await roll(gm, "Attack", 15, 2);
        await use("rerollBest", attack);
        const save = await roll(gm, "Save", 18, 3);
        await use("burnEnemyReroll", save);
        await expect(result(gm, attack)).toHaveText("Result: Miss by -7");
        await expect(result(gm, save)).toHaveText("Result: Failure by -7");
        for (const id of [attack, save]) expect(await player.card(id).innerHTML()).not.toMatch(/Foe 2|Miss|Failure/);
        expect(await run(player, "return JSON.stringify(api.ledger())")).not.toContain("Foe 2");
      });

      await test.step("B1: the order of initiative follows", async () => {
        await gm.evaluate(
          async (tokens) => {
            const combat = await Combat.create({ scene: game.scenes.active.id, active: true });
            await combat.createEmbeddedDocuments("Combatant", tokens);
          },
          ["Maren", "Foe 1"].map((name) => ({ tokenId: idFor("token", name) })),
        );
        await gm.scriptDice(5, 10, 17);
        const initiative = await run(
          gm,
          `await maren.initiative.roll();
          const { id } = game.messages.contents.at(-1);
          await foe.initiative.roll();
          return id`,
        );
        await press(player, initiative, effect("reroll"));
        expect(await run(player, "return game.combat.turns.map((turn) => turn.initiative)")).toEqual([21, 14]);
      });

      await test.step("moves, actions and turns are announced without moving the tracker", async () => {
        await run(gm, "await game.combat.startCombat(); await game.combat.nextTurn()");
        const cards = () => run(player, "return game.messages.size");
        for (const id of ["step", "stride", "extraAction", "extraTurn", "grantMajor"]) {
          const before = await cards();
          const entry = await use(id);
          expect([await cards(), await run(gm, "return game.combat.turn")], id).toEqual([before + 1, 1]);
          await undo(entry);
        }
      });
    });

    test("B5: a player who has a foe reroll sees totals, and only the GM the dice and odds @long", async ({
      openTable,
    }) => {
      const table = await openTable(world);
      const { gm, player, use, roll, set } = await begin(table, { dsn: "on" });
      // With the DC and the result in the open, the hidden breakdown is all that keeps the odds back.
      await set("metagame_showDC", true);
      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      const attack = await roll(gm, "Attack", 17);
      const odds = async (seat: Seat) =>
        (await api(seat, "offers", "@Maren", { message: attack })).find((offer) => offer.effect === "rerollBest").odds;
      expect([await odds(player), await odds(gm)]).toEqual([undefined, expect.any(Number)]);
      await expect(cardFor(player, attack, "rerollBest")).toBeVisible();
      await expect(player.card(attack)).not.toContainText("%");

      await gm.scriptDice(6);
      await use("rerollBest", attack);
      await expect(total(player, attack)).toHaveText("13");
      await expect(gm.card(attack).locator(".fate-shards")).toContainText(/17.*6/s);
      const seen = await player.card(attack).evaluate((card) =>
        [card, ...card.querySelectorAll("*")]
          .flatMap((part) =>
            [...part.childNodes]
              .filter((node) => node.nodeType === Node.TEXT_NODE)
              .map((node) => node.textContent)
              .concat(["title", "aria-label", "data-tooltip"].map((name) => part.getAttribute(name))),
          )
          .join(" "),
      );
      expect(seen).not.toMatch(/\b(17|6)\b|%|d20/);
      expect([await player.diceShown(), await gm.diceShown()]).toMatchObject([[], [{ total: 6 }]]);
      expect([(await api(player, "ledger")).at(-1).dice, (await api(gm, "ledger")).at(-1).dice]).toEqual([
        undefined,
        expect.anything(),
      ]);
    });

    test("temporary hit points that end with their effect are no hit @long", async ({ openTable }) => {
      const table = await openTable(world);
      const { gm, player, run } = await begin(table);
      const gone = world.generation > 13 ? "tempsource: _del" : '"-=tempsource": null';
      await run(
        gm,
        `await maren.update({ "system.attributes.hp": { temp: 5, tempsource: "rage" } });
        await maren.update({ "system.attributes.hp": { temp: 0, ${gone} } })`,
      );
      expect(await api(player, "use", "@Maren", "negateDamage")).toMatchObject({ ok: false });
    });

    test("B3: armed effects go through the system's own roll @long", async ({ openTable }) => {
      const table = await openTable(world);
      const { gm, player, run, use, roll, maren } = await begin(table);
      const formula = (id: string) => gm.card(id).locator(".dice-formula");
      const dialog = player.locator(".roll-modifiers-dialog");
      const newest = () => run(gm, "return game.messages.contents.findLast((message) => message.isRoll).id");

      await use("rollTwice");
      await use("bonusBefore");
      await run(player, `void maren.skills.athletics.roll({ dc: 15, skipDialog: false })`);
      await expect(dialog).toContainText("+4");
      await dialog.press("Escape");
      await expect(dialog).toBeHidden();
      await run(
        player,
        `await maren.skills.athletics.roll({ substitutions: [{ slug: "assurance", value: 10, selected: true, effectType: "fortune" }] })`,
      );
      await expect(total(gm, await newest())).toHaveText("17");
      expect(await maren(), "no die, no price").toMatchObject({ moderate: 4, available: 3 });

      const both = await roll(player, "Skill", 3, 12);
      await expect(formula(both)).toHaveText("2d20kh + 11");
      await expect(total(gm, both)).toHaveText("23");
      expect(await maren()).toMatchObject({ moderate: 3, available: 2 });

      await use("rollTwice");
      const lucky = await roll(player, "Skill", 3, 12);
      await expect(gm.card(lucky)).toContainText("Fortune");
      await run(gm, `await api.undo(api.ledger().findLast(({ type }) => type === "use").id)`);
      await expect(gm.card(lucky), "an undone Roll Twice leaves no tag").not.toContainText("Fortune");

      await use("rollTwice");
      await run(player, `await maren.skills.athletics.roll({ rollTwice: "keep-higher" })`);
      expect(await maren(), "it does not stack with fortune").toMatchObject({ moderate: 3 });
      await run(player, `await maren.skills.athletics.roll({ extraRollOptions: ["fortune", "misfortune"] })`);
      expect(await maren(), "nor does it undo their cancelling").toMatchObject({ moderate: 3 });
      await run(player, `await maren.skills.athletics.roll({ rollTwice: "keep-lower" })`);
      await expect(formula(await newest())).toHaveText("1d20 + 7");
      expect(await maren(), "it cancels misfortune").toMatchObject({ moderate: 2 });

      await use("bonusBefore");
      await run(player, `void maren.skills.athletics.roll({ skipDialog: false })`);
      await dialog.getByRole("checkbox").last().uncheck();
      await dialog.getByRole("button", { name: "Roll" }).click();
      await table.settle();
      await expect(formula(await newest())).toHaveText("1d20 + 7");
      expect(await maren(), "a bonus that is turned off costs nothing").toMatchObject({ available: 2 });

      await use("rollTwice", undefined, { against: true });
      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      await expect(formula(await roll(gm, "Attack", 18, 4))).toHaveText("2d20kl + 7");
      expect(await maren()).toMatchObject({ moderate: 1 });
    });

    test(`S33: reduced damage agrees with the system's own undo${longIfOlder(world.generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable(world);
      const { gm, player, run, ask, use, undo, roll, press, maren, set } = await begin(table);
      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      const claws = async (attack: number, damage: number) => {
        const card = await roll(gm, "Attack", attack, damage);
        return press(gm, card, "button.success");
      };

      await test.step("after it lands, with temporary hit points", async () => {
        await run(gm, `await maren.update({ "system.attributes.hp.temp": 3 })`);
        const damage = await claws(12, 6);
        const taken = await press(player, damage, APPLY);
        expect(await maren()).toMatchObject({ value: 13, temp: 0 });
        await undo(await use("negateDamage", taken));
        await press(player, damage, effect("halveDamage"));
        expect(await maren()).toMatchObject({ value: 18, temp: 0 });
        await run(gm, `await maren.update({ "system.attributes.hp.value": 10 })`);
        await press(player, taken, ".revert-damage");
        expect(await maren(), "as if only the later 8 had been lost").toMatchObject({ value: 15, temp: 0 });
      });

      await test.step("before it lands, past a resistance, with stamina", async () => {
        await set("staminaVariant", true);
        await run(
          gm,
          `await maren.update({ "system.attributes": { hp: { temp: 0, sp: { value: 2 } }, resistances: [{ type: "piercing", value: 2 }] } })`,
        );
        const damage = await claws(12, 6);
        await press(player, damage, effect("halveDamage"));
        const taken = await press(player, damage, APPLY);
        expect(await maren()).toMatchObject({ value: 13, stamina: 0 });
        await press(player, taken, ".revert-damage");
        expect(await maren()).toMatchObject({ value: 15, stamina: 2 });
      });

      await test.step("undoing a reduction paid beforehand owes the system's undo the whole hit again", async () => {
        const damage = await claws(12, 6);
        const paid = await use("negateDamage", damage);
        const taken = await press(player, damage, APPLY);
        await undo(paid);
        expect(await maren()).toMatchObject({ value: 9, stamina: 0 });
        await press(player, taken, ".revert-damage");
        expect(await maren()).toMatchObject({ value: 15, stamina: 2 });
      });

      await test.step("a hit that the system has undone is not given back again", async () => {
        const taken = await press(player, await claws(12, 3), APPLY);
        await press(player, taken, ".revert-damage");
        expect(await ask("negateDamage", taken)).toMatchObject({ ok: false });
        expect(await maren()).toMatchObject({ value: 15, stamina: 2 });
      });

      await test.step("S18: damage is tied to the attack whose button was pressed", async () => {
        // Only a natural 20 that the payer can see refuses the use.
        await set("metagame_showBreakdowns", true);
        const natural = await roll(gm, "Attack", 20);
        await roll(gm, "Attack", 12, 1);
        const taken = await press(player, await press(gm, natural, "button.critical-success"), APPLY);
        expect(await ask("halveDamage", taken, { pay: ["minor"] })).toMatchObject({ reason: "predestined" });
      });
    });

    test("falling, healing and conditions leave the sheet as the system expects @long", async ({ openTable }) => {
      const table = await openTable(world);
      const { gm, player, run, use, undo, maren, set } = await begin(table, { dice: "manual" });
      const hit = (amount: number) => player.applyDamage(amount);

      await test.step("overkill counts", async () => {
        await run(gm, `await maren.update({ "system.attributes.hp.value": 10 })`);
        await hit(30);
        await run(gm, `await maren.increaseCondition("dying", { value: 2 })`);
        const halved = await use("halveDamage");
        expect(await maren()).toMatchObject({ value: 0, conditions: ["Dying 2", "Unconscious"] });
        await undo(halved);
        const negated = await use("negateDamage");
        expect(await maren()).toMatchObject({ value: 10, conditions: [] });
        await undo(negated);
      });

      await test.step("S28: wardDeath wakes and wounds, and can be undone", async () => {
        const ward = await use("wardDeath");
        expect(await maren()).toMatchObject({ value: 3, conditions: ["Wounded 1"], minor: 0 });
        await undo(ward);
        expect(await maren()).toMatchObject({ value: 0, conditions: ["Dying 2", "Unconscious"], minor: 8 });
        await run(gm, `await maren.toggleCondition("dying"); await maren.update({ "system.attributes.hp.value": 1 })`);
      });

      await test.step("H7, H8: healing, and a new save with no prompt for physical dice", async () => {
        const healed = await use("recoverHp");
        expect(await maren()).toMatchObject({ value: 15 });
        await undo(healed);
        await run(gm, `await maren.increaseCondition("frightened", { value: 2 })`);
        await gm.scriptDice(16);
        await use(
          "retrySave",
          undefined,
          { save: "will", dc: 18, condition: await run(gm, `return maren.getCondition("frightened").id`) },
          gm,
        );
        await expect(player.locator("#chat .chat-message", { hasText: "Will Saving Throw" })).toContainText("Success");
        expect(await maren()).toMatchObject({ conditions: [] });
      });

      await test.step("H9: massive damage kills, and either way back clears the tracker", async () => {
        await set("automation.actorsDeadAtZero", "both");
        await run(
          gm,
          `const combat = await Combat.create({ scene: game.scenes.active.id, active: true });
          await combat.createEmbeddedDocuments("Combatant", [{ tokenId: "${idFor("token", "Maren")}" }])`,
        );
        const defeated = () => run(player, "return maren.combatant.isDefeated");
        await hit(40);
        expect([await defeated(), await maren()]).toMatchObject([true, { conditions: ["dead"] }]);
        const ward = await use("wardDeath");
        expect([await defeated(), await maren()]).toMatchObject([false, { value: 3, conditions: ["Wounded 1"] }]);
        await undo(ward);
        await use("cheatDeath");
        expect([await defeated(), await maren()]).toMatchObject([
          false,
          { value: 0, conditions: ["Unconscious", "Wounded 1"] },
        ]);
      });

      await test.step("M5: the panel is in the sheet's sidebar, and a night's rest restores mythic uses", async () => {
        await run(gm, `await game.combat.delete(); await api.adjust(maren, { mythicTier: 1 })`);
        await player.scriptDice(9);
        await gm.scriptDice(4);
        const skill = await player.act("Skill");
        await use("surge", skill);
        await expect(total(player, skill)).toHaveText("20");
        expect(await maren()).toMatchObject({ mythic: { left: 4 } });
        const sheet = await player.openSheet("Maren");
        await sheet.getByRole("button", { name: "Rest for the Night" }).click();
        await table.settle();
        expect(await maren()).toMatchObject({ mythic: { left: 5 } });
        await expect(sheet.locator('aside .sidebar > [class*="fate-shards"]')).toHaveCount(1);
      });
    });
  });
}

/** Changes each posted check, and expects an undo to leave its card exactly as it was. */
async function checkCards(table: Table, seats: Seats, cards: { name: string; message: object; expected: Expected }[]) {
  const { gm, player, run, use, undo } = seats;
  expect(cards.length).toBeGreaterThan(0);
  for (const { name, message, expected } of cards) {
    const id = await postMessage(table, player, message);
    const card = () =>
      run(
        gm,
        `const { content, flavor, rolls, flags } = game.messages.get("${id}").toObject(); return [content, flavor, rolls, flags.pf2e]`,
      );
    const before = await card();
    // A Miraculous shard rerolls a natural 1 or 20 too, but no currency rerolls what the system has rerolled.
    if (!expected.isReroll) await gm.scriptDice(10);
    const entry = expected.isReroll
      ? await use("bonusAfter", id, {}, gm)
      : await use("reroll", id, { pay: ["miraculous"] }, gm);
    const change = expected.isReroll ? 2 : 10 - expected.keptNatural;
    await expect(total(gm, id), name).toHaveText(String(expected.total + change));
    await undo(entry);
    expect(await card(), name).toEqual(before);
  }
}

test("look-alikes of pf2e's cards are rerolled, and come back unchanged from an undo @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e", generation: 14 });
  const cards = Object.entries(lookAlikes).map(([name, card]) => ({ name, ...card }));
  await checkCards(table, await begin(table), cards);
});

test("real pf2e cards are rerolled, and come back unchanged from an undo @long", async ({ openTable }) => {
  const index = (readSample("index.json") as unknown as any[]).filter((one) => one.system === "pf2e" && one.expected);
  const table = await openTable({ system: "pf2e", generation: 14 });
  const seats = await begin(table);
  const { gm, player, use } = seats;
  // The imitation has none of the system's art.
  table.allow(/404.*systems\/pf2e\/icons/);

  const attack = await postSample(table, player, "pf2e/attack-1.json");
  await gm.scriptDice(4);
  await use("reroll", attack);
  await expect(total(player, attack)).toHaveText("13");
  await expect(result(gm, attack)).toHaveText("Result: Miss by -7");
  await expect(result(player, attack)).toHaveText("Result: Miss");

  const checks = index.filter(({ expected, coreVersion }) => expected.d20Count && parseInt(coreVersion) >= 13);
  // The other cards only have to be drawn without an error.
  for (const { file } of index.filter((one) => !checks.includes(one))) await postSample(table, player, file);
  const cards = checks.map(({ file, expected }) => ({ name: file, message: readSample(file), expected }));
  await checkCards(table, seats, cards);
});

for (const world of WORLDS) {
  test(`${world.system}: the system's own hero points can be hidden, and come back @long`, async ({ openTable }) => {
    const table = await openTable(world);
    const { gm, player, run, roll } = await begin(table);
    const skill = await roll(player, "Skill", 6);
    for (const hidden of [true, false]) {
      await run(gm, `await game.settings.set("fate-shards", "hideOwnHeroPoints", ${hidden})`);
      await player.card(skill).locator(".message-header").click({ button: "right" });
      await expect(player.getByText("Reroll, and keep the new result")).toBeVisible();
      await expect(player.getByText("Reroll with the system's Hero Point")).toHaveCount(Number(!hidden));
      await player.keyboard.press("Escape");
      const sheet = await player.openSheet("Maren");
      await expect(sheet.locator('[data-resource="hero-points"]')).toHaveCount(Number(!hidden));
      await run(player, "await maren.sheet.close()");
    }
  });
}
