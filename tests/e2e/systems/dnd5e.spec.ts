import type { Locator } from "@playwright/test";
import type { Config, Game } from "../../practice-table/client/state";
import type { TableOptions } from "../../practice-table/server/index";
import type { Actor5e } from "../../practice-table/systems/dnd5e/actor";
import { otherCards } from "../../systems/dnd5e/fixtures";
import {
  expect,
  GENERATIONS,
  postSample,
  readSample,
  type Seat,
  type Table,
  longIfOlder,
  test,
  uuidsOf,
} from "../harness";
import { api, cardFor } from "../module";
import { sitDown } from "./support";

// These exist in the page.
declare const game: Game;
declare const CONFIG: Config;
declare const fromUuidSync: (uuid: string) => Actor5e;

const MAREN = uuidsOf("Maren").actor;

const lastRoll = (seat: Seat): Promise<string> =>
  seat.evaluate(() => game.messages.contents.findLast(({ isRoll }) => isRoll)?.id ?? "");

async function begin(...args: Parameters<typeof sitDown>) {
  const [table] = args;
  const seats = await sitDown(...args);
  const { gm } = seats;
  const edit = async (changes: Record<string, unknown>, statuses: string[] = []): Promise<void> => {
    await gm.evaluate(
      async ([uuid, data, ids]) => {
        await fromUuidSync(uuid).update(data);
        for (const id of ids) await fromUuidSync(uuid).toggleStatusEffect(id, { active: true });
      },
      [MAREN, changes, statuses] as const,
    );
    await table.settle();
  };
  return {
    ...seats,
    edit,
    /** The system may follow a roll with a message of its own. */
    roll: (...roll: Parameters<typeof seats.roll>) => seats.roll(...roll).then(() => lastRoll(roll[0])),
    /** Presses a button on a card, and then one in the system's dialog. */
    press: async (seat: Seat, card: string, action: string, answer: string) => {
      await seat.card(card).locator(`[data-action="${action}"]`).click();
      await seat.locator(`.roll-configuration [data-action="${answer}"]`).click();
      await expect(seat.locator(".roll-configuration")).toHaveCount(0);
      await table.settle();
      return lastRoll(seat);
    },
    body: () =>
      gm.evaluate((uuid) => {
        const { system, statuses } = fromUuidSync(uuid);
        const { hp, death } = system.attributes;
        return { hp: hp.value, temp: Number(hp.temp), ...death, statuses: [...statuses].sort() };
      }, MAREN),
  };
}

const total = (seat: Seat, id: string): Locator => seat.card(id).locator(".dice-total").first();

const stored = (table: Table, id: string) => {
  const { rolls, content, flavor, author, whisper } = table.world().ChatMessage?.find(({ _id }) => _id === id) ?? {};
  return { rolls, content, flavor, author, whisper };
};

for (const generation of GENERATIONS) {
  test.describe(`dnd5e on v${generation}`, () => {
    const options: TableOptions = { system: "dnd5e", generation };

    test(`case 14, B1, S29, B5: attacks follow a change, and a hidden AC stays hidden${longIfOlder(generation)}`, async ({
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
      await expect(total(player, missed)).toHaveClass(/critical/);
      await expect(gm.card(missed).locator(".target.hit")).toHaveCount(1);
      await player.scriptDice(3, 4);
      await player
        .card(usage)
        .locator('[data-action="rollDamage"]')
        .click({ modifiers: ["Shift"] });
      await expect(player.card()).toContainText("2d8 + 3");

      // A shifted miss and a shifted hit look the same to the player.
      for (const [face, gmSees] of [
        [9, "dice-total success"],
        [10, "dice-total critical success"],
      ] as const) {
        const attack = await roll(player, "Attack", face);
        const shift = await use("shiftResult", { message: attack });
        await expect(total(gm, attack)).toHaveClass(gmSees);
        await expect(gm.card(attack).locator(".target.hit .ac")).toHaveText("15");
        await expect(total(player, attack)).toHaveClass("dice-total");
        await expect(total(player, attack)).toHaveText(String(face + 5));
        await expect(player.card(attack)).not.toContainText(/\b(hit|miss|critical|success|failure)\b/i);
        if (face === 10) await expect(player.card(await roll(player, "Damage", 1, 1))).toContainText("Critical Hit");
        await undo(shift);
        await expect(total(gm, attack)).toHaveClass(face === 9 ? "dice-total failure" : "dice-total success");
      }

      await gm.selectToken("Foe 1");
      await gm.targetToken("Maren");
      for (const effect of ["rerollBest", "burnEnemyReroll"]) {
        const attack = await roll(gm, "Attack", 18);
        await gm.scriptDice(2);
        await use(effect, { message: attack });
        await expect(total(player, attack)).toHaveText("7");
        await expect(gm.card(attack).locator(".target.miss")).toHaveCount(1);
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

    test("case 3, B3, M6: armed effects, bonuses, initiative and turns @long", async ({ openTable }) => {
      const table = await openTable(options);
      const { gm, player, must, use, roll, press } = await begin(table, {
        minor: 1,
        moderate: 6,
        major: 1,
        miraculous: 2,
      });
      const hand = () => api(player, "hand", "@Maren");
      const formula = (id: string) => player.card(id).locator(".dice-formula");
      const usage = await player.act("Use weapon");

      await use("rollTwice");
      await press(player, usage, "rollAttack", "close");
      expect(await hand()).toMatchObject({ moderate: 6 });
      await player.scriptDice(3, 16);
      const twice = await press(player, usage, "rollAttack", "Normal");
      await expect(formula(twice)).toContainText("d20adv");
      await expect(total(player, twice)).toHaveText("21");
      expect(await hand()).toMatchObject({ moderate: 5 });

      await use("rollTwice");
      await use("bonusBefore");
      await player.scriptDice(8);
      const cancelled = await press(player, usage, "rollAttack", "Disadvantage");
      await expect(formula(cancelled)).toHaveText(/^1d20 \+ 3 \+ 2 \+ 4/);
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
      await expect(total(gm, save)).toHaveClass("dice-total success");
      await expect(total(player, save)).toHaveClass("dice-total");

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

    test(`S33, cases 17 and 18: damage is reduced before or after it lands${longIfOlder(generation)}`, async ({
      openTable,
    }) => {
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
      await cardFor(player, second, "negateDamage").click();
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
        await expect(player.card(save)).toContainText("out of date");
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

    test("real d20 cards come back unchanged from a reroll and an undo @long", async ({ openTable }) => {
      const index = readSample("index.json") as unknown as {
        file: string;
        systemVersion: string;
        expected: { d20Count: number; keptNatural: number; total: number } | null;
      }[];
      const table = await openTable(options);
      const { gm, player, use, undo } = await begin(table, {});
      const samples = index.filter(
        ({ file, systemVersion }) => file.startsWith("dnd5e/") && parseInt(systemVersion) >= 5,
      );
      expect(samples.length).toBeGreaterThan(0);
      for (const { file, expected } of samples) {
        if (!expected?.d20Count) continue;
        const id = await postSample(table, player, file);
        const before = stored(table, id);
        await gm.scriptDice(13);
        const reroll = await use("burnReroll", { message: id });
        await expect(total(player, id), file).toHaveText(String(expected.total - expected.keptNatural + 13));
        await undo(reroll);
        expect(stored(table, id), file).toEqual(before);
      }
    });
  });
}
