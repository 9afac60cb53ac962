import type { Config, Game } from "../../practice-table/client/state";
import type { TableOptions } from "../../practice-table/server/index";
import type { Actor5e } from "../../practice-table/systems/dnd5e/actor";
import { otherCards } from "../../systems/dnd5e/fixtures";
import { lookAlikes } from "../../systems/look-alikes";
import { expect, GENERATIONS, longIfOlder, postMessage, readSample, test } from "../harness";
import { api, cardFor, startCombat } from "../module";
import { fromTray } from "../ui/support";
import { begin, drawn, expectMarks, formulas, MAREN, stored, targetsMarked, total } from "./dnd5e-support";

// These exist in the page.
declare const game: Game;
declare const CONFIG: Config;
declare const fromUuidSync: (uuid: string) => Actor5e;

for (const generation of GENERATIONS) {
  test.describe(`dnd5e ${generation === 13 ? "5.3" : "6"} on v${generation}`, () => {
    const options: TableOptions = { system: "dnd5e", generation };

    test(`B1, S29, B5: attacks follow a change, and a hidden AC stays hidden${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
      const table = await openTable(options);
      const { gm, player, use, undo, roll, press } = await begin(table, { minor: 1, major: 1, miraculous: 1 });
      await player.targetToken("Foe 1");
      const usage = await player.act("Use weapon");

      await player.scriptDice(4);
      const missed = await press(player, usage, "rollAttack", "Normal");
      await expect(cardFor(player, missed, "reroll")).not.toContainText("%");
      await gm.scriptDice(20);
      await cardFor(player, missed, "reroll").click();
      await expectMarks(player, missed, "critical");
      await expect(targetsMarked(gm, missed, "hit")).toHaveCount(1);
      await player.scriptDice(3, 4);
      await player
        .card(usage)
        .locator('[data-action="rollDamage"]')
        .click({ modifiers: ["Shift"] });
      await expect(player.card()).toContainText("2d8 + 3");

      // A shifted miss and a shifted hit look the same to the player.
      for (const [face, gmSees] of [
        [9, "success"],
        [10, "critical success"],
      ] as const) {
        const attack = await roll(player, "Attack", face);
        const shift = await use("shiftResult", { message: attack });
        await expectMarks(gm, attack, gmSees);
        const target = targetsMarked(gm, attack, "hit");
        if (generation === 13) await expect(target.locator(".ac")).toHaveText("15");
        else await expect(target).toHaveAttribute("data-value", "15");
        await expect(targetsMarked(gm, attack, "miss")).toHaveCount(0);
        await expect(targetsMarked(player, attack, "hit")).toHaveCount(0);
        await expectMarks(player, attack, "");
        await expect(total(player, attack)).toHaveText(String(face + 5));
        await expect(player.card(attack)).not.toContainText(/\b(hit|miss|critical|success|failure)\b/i);
        if (face === 10) await expect(player.card(await roll(player, "Damage", 1, 1))).toContainText("Critical Hit");
        await undo(shift);
        await expectMarks(gm, attack, face === 9 ? "failure" : "success");
      }

      // A natural 20 shows everyone that there is nothing higher to shift to.
      const critical = await roll(player, "Attack", 20);
      expect(await api(player, "use", "@Maren", "shiftResult", { message: critical })).toMatchObject({
        reason: "no-effect",
      });

      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      for (const effect of ["rerollBest", "burnEnemyReroll"]) {
        const attack = await roll(gm, "Attack", 18);
        await gm.scriptDice(2);
        await use(effect, { message: attack });
        await expect(total(player, attack)).toHaveText("7");
        await expect(targetsMarked(gm, attack, "miss")).toHaveCount(1);
      }

      // Another module's card cannot be redrawn, so a card of ours says the result.
      const { content, rolls, flags } = otherCards.midi;
      const midi = await player.evaluate(
        async (data) => {
          const type = CONFIG.ChatMessage.documentClass;
          return (await type.create({ ...data, speaker: type.getSpeaker() }))?.id ?? "";
        },
        { content, rolls, flags },
      );
      await table.settle();
      const before = stored(table, midi);
      await gm.scriptDice(17);
      await use("burnReroll", { message: midi });
      expect(stored(table, midi)).toEqual(before);
      await expect(player.card()).not.toHaveAttribute("data-message-id", midi);
      await expect(player.card()).toContainText("17");
      await expect(player.card(midi)).toContainText("Another module has already acted");
    });

    test("B3, M6: armed effects, bonuses, initiative and turns @long", async ({ openTable }) => {
      const table = await openTable(options);
      const { gm, player, must, use, roll, press } = await begin(table, {
        minor: 1,
        moderate: 6,
        major: 1,
        miraculous: 2,
      });
      const hand = () => api(player, "hand", "@Maren");
      const usage = await player.act("Use weapon");

      await use("rollTwice");
      await press(player, usage, "rollAttack", "close");
      expect(await hand()).toMatchObject({ moderate: 6 });
      await player.scriptDice(3, 16);
      const twice = await press(player, usage, "rollAttack", "Normal");
      expect(formulas(table, twice)[0]).toContain("d20adv");
      await expect(total(player, twice)).toHaveText("21");
      expect(await hand()).toMatchObject({ moderate: 5 });

      await use("rollTwice");
      await use("bonusBefore");
      await player.scriptDice(8);
      const cancelled = await press(player, usage, "rollAttack", "Disadvantage");
      expect(formulas(table, cancelled)[0]).toMatch(/^1d20 \+ 3 \+ 2 \+ 4/);
      await expect(total(player, cancelled)).toHaveText("17");
      expect(await api(player, "heroPoints", "@Maren")).toMatchObject({ available: 2 });

      await use("rollTwice", { against: true });
      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      await expect(total(player, await roll(gm, "Attack", 19, 5))).toHaveText("10");

      // The DC of a foe's spell is hidden, so only the GM sees the save turn.
      const spell = await gm.act("Cast spell");
      await player.scriptDice(9);
      const save = await press(player, spell, "rollSave", "Normal");
      await use("bonusAfter", { message: save });
      await expectMarks(gm, save, "success");
      await expectMarks(player, save, "");

      await must(gm, "adjust", "@Maren", { mythicTier: 1 });
      const skill = await roll(player, "Skill", 10);
      await gm.scriptDice(5);
      await use("surge", { message: skill });
      await expect(total(player, skill)).toHaveText("18");
      expect(await api(player, "heroPoints", "@Maren")).toMatchObject({ mythic: { left: 4 } });
      await player.act("Long rest");
      await expect.poll(() => api(player, "heroPoints", "@Maren")).toMatchObject({ mythic: { left: 5 } });

      await gm.evaluate(async (uuid) => {
        const combat = await CONFIG.Combat.documentClass.create({ scene: game.scenes.active?.id, active: true });
        await combat?.createEmbeddedDocuments("Combatant", [{ actorId: fromUuidSync(uuid).id }]);
      }, MAREN);
      await use("rollTwice");
      await player.scriptDice(4, 11);
      await player.act("Initiative");
      await player.locator('.roll-configuration [data-action="Normal"]').click();
      const leader = () => player.evaluate(() => game.combat?.turns.map((c) => [c.name, c.initiative])[0]);
      await expect.poll(leader).toEqual(["Maren", 13]);
      await expect.poll(hand).toMatchObject({ moderate: 2 });
      await gm.evaluate(async () => void (await game.combat?.delete()));

      // Roll All passes no roll hook, so the second die is thrown afterwards.
      await use("rollTwice");
      await gm.scriptDice(2, 10, 10, 10, 10, 10, 19);
      await gm.locator(".combat-controls button").first().click();
      await expect.poll(leader).toEqual(["Maren", 21]);
      await table.settle();

      for (const effect of ["step", "stride", "extraAction", "grantMajor", "extraTurn"]) {
        await api(gm, "unlock", "@Maren");
        await use(effect);
      }
      expect(await hand()).toEqual({ minor: 0, moderate: 0, major: 0, miraculous: 0 });
    });

    test(`S33: damage is reduced before or after it lands${longIfOlder(generation)}`, async ({ openTable }) => {
      const table = await openTable(options);
      const { gm, player, use, undo, roll, edit, body } = await begin(table, { minor: 3, moderate: 1 });
      const prompts = player.locator("#chat .concentration");
      const strike = async (attack: number, ...dice: number[]) => {
        await roll(gm, "Attack", attack);
        return roll(gm, "Damage", ...dice);
      };
      const apply = async (damage: string) => {
        await gm.card(damage).locator(".apply-damage").click();
        await table.settle();
      };
      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      await edit({ "system.attributes.hp.temp": 3 }, ["concentrating"]);

      const first = await strike(15, 8);
      await apply(first);
      expect(await body()).toMatchObject({ hp: 12, temp: 0 });
      const halved = await use("halveDamage", { message: first });
      expect(await body()).toMatchObject({ hp: 18, temp: 0 });
      await undo(halved);
      expect(await body()).toMatchObject({ hp: 12 });
      await expect(prompts).toHaveCount(1);

      const second = await strike(15, 6);
      await (await fromTray(table, player, second, "negateDamage")).click();
      await table.settle();
      await apply(second);
      expect(await body()).toMatchObject({ hp: 12 });
      await expect(prompts).toHaveCount(1);

      await edit({ "system.traits.dr.value": ["slashing"] });
      const critical = await strike(20, 3, 4);
      await apply(critical);
      expect(await body()).toMatchObject({ hp: 7 });
      expect(await api(player, "use", "@Maren", "halveDamage", { message: critical })).toMatchObject({
        reason: "predestined",
      });

      await gm.applyDamage(20);
      await use("halveDamage");
      expect(await body()).toMatchObject({ hp: 0 });
    });

    test("B1, S28, H7 to H9: death saves, ways back, conditions and sheets @long", async ({ openTable }) => {
      const table = await openTable(options);
      const shards = { minor: 1, moderate: 1, major: 2, miraculous: 1 };
      // The GM rolls physical dice, for which the queue must not wait.
      const { gm, player, must, use, undo, roll, edit, body } = await begin(table, shards, { dice: "manual" });
      await player.applyDamage(25);
      await edit({ "system.attributes.death": { success: 1, failure: 2 } });
      const save = await roll(player, "Death save", 5);
      const dead = { hp: 0, temp: 0, success: 1, failure: 3, statuses: [] as string[] };
      expect(await body()).toEqual(dead);

      for (const [face, after] of [
        [12, { hp: 0, success: 2, failure: 2 }],
        [20, { hp: 1, success: 0, failure: 0 }],
      ] as const) {
        await gm.scriptDice(face);
        const reroll = await use("reroll", { message: save });
        expect(await body()).toMatchObject(after);
        if (generation === 13) await expect(player.card(save)).toContainText("out of date");
        else await expect(player.card(save).locator(".supplement")).toHaveText(face === 20 ? ["Outcome: revive"] : []);
        await undo(reroll);
        expect(await body()).toEqual(dead);
      }

      await edit({}, ["dead"]);
      const clear = { temp: 0, success: 0, failure: 0 };
      const cheated = await use("cheatDeath");
      expect(await body()).toEqual({ ...clear, hp: 0, statuses: ["incapacitated", "prone", "stable", "unconscious"] });
      await undo(cheated);
      expect(await body()).toEqual({ ...dead, statuses: ["dead"] });
      await use("wardDeath");
      expect(await body()).toEqual({ ...clear, hp: 3, statuses: [] });
      await use("recoverHp");
      expect(await body()).toMatchObject({ hp: 17 });

      await edit({}, ["poisoned", "bleeding"]);
      await gm.scriptDice(12);
      await must(gm, "use", "@Maren", "retrySave", { save: "con", dc: 14 });
      await expect.poll(body).toMatchObject({ statuses: ["bleeding"] });

      const sheet = await player.openSheet("Maren");
      await expect(sheet.locator(".sidebar > .card + * + .favorites")).toHaveCount(1);
      await expect(sheet.locator(".sidebar > .card + *")).toContainText(/hero points/i);
      await sheet.locator('[data-action="close"]').click();
      await edit({ "flags.core.sheetClass": "dnd5e.Tidy5eCharacterSheetQuadrone" });
      const slot = (await player.openSheet("Maren")).locator(".sidebar > [data-fate-shards-slot]");
      await expect(slot).toContainText(/hero points/i);
      await must(gm, "adjust", "@Maren", { mythicTier: 2 });
      await expect(slot).toContainText(/mythic/i);
    });

    test("dying, stable and dead are told apart @long", async ({ openTable }) => {
      const table = await openTable(options);
      const { gm, player, must, use, undo, roll, edit, body } = await begin(table, { minor: 1, major: 1 });
      const refusal = async (effect: string) => (await api(player, "use", "@Maren", effect)).reason;

      await player.applyDamage(39);
      expect([await refusal("cheatDeath"), await refusal("recoverHp")]).toEqual(["not-dead", "cannot-act"]);

      await edit({ "system.attributes.death.success": 2 });
      const third = await roll(player, "Death save", 15);
      expect([await refusal("wardDeath"), await refusal("recoverHp")]).toEqual(["not-dying", "cannot-act"]);
      await gm.scriptDice(3);
      const reroll = await use("reroll", { message: third });
      expect(await body()).toMatchObject({ success: 2, failure: 1 });
      expect(await refusal("cheatDeath")).toBe("not-dead");
      await undo(reroll);
      expect(await refusal("cheatDeath")).toBe("not-dying");
      await player.applyDamage(1);
      expect(await refusal("cheatDeath")).toBe("not-dead");

      // 20 to reach 0 and 20 more is massive damage. Half of it is only a fall.
      await edit({ "system.attributes.hp.value": 20 });
      await player.applyDamage(40);
      const halved = await use("halveDamage");
      expect(await refusal("cheatDeath")).toBe("not-dead");
      await undo(halved);
      await use("cheatDeath");
      expect(await body()).toMatchObject({ hp: 0, statuses: expect.arrayContaining(["stable", "unconscious"]) });
      expect([await refusal("recoverHp"), await refusal("retrySave")]).toEqual(["cannot-act", "no-condition"]);

      // The table heals her, and forgets the Stable status.
      await edit({ "system.attributes.hp.value": 5 });
      await player.applyDamage(6);
      await must(gm, "use", "@Maren", "wardDeath");
      expect(await body()).toMatchObject({ hp: 3 });
    });

    test("a concentration prompt follows a hit that is reduced @long", async ({ openTable }) => {
      const table = await openTable(options);
      const { player, use, undo, edit } = await begin(table, { minor: 1, moderate: 1 });
      await edit({ "system.attributes.hp": { value: 60, max: 60 } }, ["concentrating"]);
      const prompt = player.card(await player.applyDamage(50));
      const button = prompt.locator('[data-action="concentration"]');

      const halved = await use("halveDamage");
      await expect(button).toHaveText("DC 12 Concentration");
      await expect(button).toHaveAttribute("data-dc", "12");
      await undo(halved);
      const negated = await use("negateDamage");
      await expect(prompt).toContainText("needs no concentration save");
      await undo(negated);
      await expect(button).toHaveText("DC 25 Concentration");
    });

    for (const source of ["look-alike", "real"]) {
      test(`${source} d20 cards come back unchanged from a reroll and an undo @long`, async ({ openTable }) => {
        const entries = source === "real" ? (readSample("index.json") as unknown as typeof lookAlikes) : lookAlikes;
        const table = await openTable({ ...options, systemVersion: "5.3.3" });
        const { gm, player, use, undo } = await begin(table, {});
        const samples = entries.filter(
          ({ file, systemVersion, expected }) =>
            file.startsWith("dnd5e/") && parseInt(systemVersion) >= 5 && expected?.d20Count,
        );
        expect(samples.length).toBeGreaterThan(0);
        for (const { file, message, expected } of samples) {
          const id = await postMessage(table, player, message ?? readSample(file));
          const before = stored(table, id);
          await gm.scriptDice(13);
          const reroll = await use("burnReroll", { message: id });
          const counted = expected.countedAs ?? expected.keptNatural;
          await expect(total(player, id), file).toHaveText(String(expected.total - counted + 13));
          await undo(reroll);
          expect(stored(table, id), file).toEqual(before);
        }
      });
    }
  });
}

test("in version 6 a save inside a spell's card has a tray, and its hidden DC gives no odds", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, press } = await begin(table, { minor: 1 });
  await gm.selectToken("Foe 1");
  const spell = await gm.act("Cast spell");
  await player.scriptDice(4);
  const save = await press(player, spell, "rollSave", "Normal");
  await expect(player.card(save)).toBeHidden();

  const reroll = player.card(spell).locator('.card-summary button[data-effect="reroll"]');
  await expect(reroll).toBeVisible();
  await expect(drawn(player, save)).not.toContainText("%");
  await gm.scriptDice(16);
  await reroll.click();
  await expect(total(player, save)).toHaveText("18");
  await expectMarks(gm, save, "success");
  await expectMarks(player, save, "");
  await drawn(gm, save).getByRole("button", { name: "Undo" }).click();
  await expect(total(player, save)).toHaveText("6");
  await expect(reroll).toBeVisible();
});

test("in version 6 the damage tray halves for a save that was rerolled into a success @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, use, press, body } = await begin(table, { minor: 1 });
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const spell = await gm.act("Cast spell");
  await player.scriptDice(4);
  const save = await press(player, spell, "rollSave", "Normal");
  await gm.scriptDice(4, 4, 4);
  const damage = await press(gm, spell, "rollDamage", "Normal");

  await gm.scriptDice(16);
  await use("reroll", { message: save });
  await gm.card(damage).locator(".apply-damage").click();
  await table.settle();
  expect(await body()).toMatchObject({ hp: 14 });
});

test("version 6's own marks of a fall agree with rescues, undos and ordinary healing @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const { gm, player, use, undo, edit, body } = await begin(table, { minor: 1, major: 1 });
  await gm.evaluate(() => game.settings.set("dnd5e", "autoApplyDowned", "all").then(() => {}));
  await startCombat(table, gm, "Maren", "Foe 1");
  const state = async () => {
    const { hp, statuses } = await body();
    return [hp, ...statuses.filter((id) => id === "dead" || id === "unconscious")];
  };

  await player.applyDamage(24);
  expect(await state()).toEqual([0, "unconscious"]);
  for (const [effect, hp] of [
    ["wardDeath", 3],
    ["halveDamage", 8],
  ] as const) {
    const rescue = await use(effect);
    expect(await state(), effect).toEqual([hp]);
    await undo(rescue);
    expect(await state(), `${effect}, undone`).toEqual([0, "unconscious"]);
  }
  await player.applyDamage(-5);
  expect(await state()).toEqual([5]);
  await player.applyDamage(5);
  await player.applyDamage(-5);
  expect(await state()).toEqual([5]);

  // With three failures marked, the next change of hit points has the system mark her dead.
  await player.applyDamage(5);
  await edit({ "system.attributes.death.failure": 3, "system.attributes.hp.temp": 1 });
  expect(await state()).toEqual([0, "dead", "unconscious"]);
  const ward = await use("wardDeath");
  expect(await state()).toEqual([3]);
  await undo(ward);
  expect(await state()).toEqual([0, "dead", "unconscious"]);
  await use("cheatDeath");
  expect(await state()).toEqual([0, "unconscious"]);
});

test("a maximised critical hit that is rerolled into a plain hit deals the plain total @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, use, roll, body } = await begin(table, {});
  await gm.evaluate(() => game.settings.set("dnd5e", "criticalDamageMaxDice", true).then(() => {}));
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const attack = await roll(gm, "Attack", 20);
  const damage = await roll(gm, "Damage", 2);
  await gm.card(damage).locator(".apply-damage").click();
  await expect.poll(body).toMatchObject({ hp: 7 });
  await gm.scriptDice(15);
  await use("burnEnemyReroll", { message: attack });
  await gm.card(damage).getByRole("button", { name: "Give back 8" }).click();
  await expect.poll(body).toMatchObject({ hp: 15 });
});

test("a halfling's new die is lucky too @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, player, use, roll, edit } = await begin(table, { minor: 1 });
  await edit({ "flags.dnd5e.halflingLucky": true });
  const save = await roll(player, "Save", 5);
  await gm.scriptDice(1, 14);
  await use("reroll", { message: save });
  await expect(total(player, save)).toHaveText("16");
});
