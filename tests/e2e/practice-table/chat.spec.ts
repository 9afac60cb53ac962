/** Messages and dice. */
import type { TableOptions } from "../../practice-table/server/index";
import { expect, GENERATIONS, postMessage, readSample, type Seat, test } from "../harness";
import { FIXTURE, forget, GM, MAREN, noted, setCount, update } from "./support";

for (const generation of GENERATIONS) {
  const options: TableOptions = { generation, modules: [FIXTURE] };

  test.describe(`the practice table, v${generation}`, () => {
    test("sends hidden messages to everyone, and draws a message in three places @long", async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [await table.join("Gamemaster", { floating: true }), await table.join("Player 1")];
      await gm.getByRole("button", { name: "Pop out the chat log" }).click();
      await table.settle();
      await player.scriptDice(13);
      const id = await player.chat("/br 1d20 + 2");
      const view = (seat: Seat) =>
        seat.evaluate(() => game.messages.map((m) => [m.visible, m.isContentVisible, m.rolls[0]?.total]));
      expect([await view(gm), await view(player)]).toEqual([[[true, true, 15]], [[true, false, 15]]]);
      await expect(player.card(id).locator(".dice-total")).toHaveText("?");
      await expect(gm.locator(`[data-message-id="${id}"] .dice-total`)).toHaveText(["15", "15", "15"]);
      expect((await noted(gm, "card")).flat()).toContainEqual({ attached: false, context: false, ready: true });

      await forget(gm);
      await setCount(gm, 1);
      await update(gm, MAREN, { name: "Other" });
      await table.settle();
      expect(await noted(gm, "card")).toHaveLength(0);
      await update(gm, `ChatMessage.${id}`, { flavor: "<b onclick='x()'>New</b><svg></svg>" });
      await table.settle();
      expect(await noted(gm, "card")).toHaveLength(3);
      expect(table.world().ChatMessage?.[0]?.flavor).toBe("<b>New</b>");

      await gm.card(id).click({ button: "right" });
      await gm.locator("#context-menu").getByText("Count").click();
      expect(await noted(gm, "menu")).toEqual([[id]]);
    });

    test("rolls scripted dice, and trusts what a message stores @long", async ({ openTable }) => {
      const table = await openTable(options);
      const gm = await table.join("Gamemaster", { dice: "manual" });
      for (const [formula, faces, total] of [
        ["2d20kh + 1d4[bless] - 1", [1, 14, 3], 16],
        ["2d20kl + -2", [9, 14], 7],
        ["1d20r1=1min10", [1, 7], 10],
        ["2 * (1d6 + 1) + floor(5 / 2)", [6], 16],
      ] as const) {
        await gm.scriptDice(...faces);
        const roll = await gm.evaluate(async (text) => {
          const thrown = await new Roll(text).evaluate({ allowInteractive: false });
          return [thrown.total, Roll.fromJSON(JSON.stringify(thrown))._evaluateTotal()];
        }, formula);
        expect(roll, formula).toEqual([total, total]);
      }
      await expect(gm.evaluate(() => new Roll("1d20 +"))).rejects.toThrow("Cannot parse");
      const prompt = "Promise.race([new Roll('1d20').evaluate(), new Promise((r) => setTimeout(r, 100, 'waiting'))])";
      expect(await gm.evaluate(prompt)).toBe("waiting");

      await gm.evaluate(async () => {
        const rolls = [{ ...(await new Roll("1d20").evaluate({ allowInteractive: false })).toJSON(), total: 99 }];
        await ChatMessage.createDocuments([
          { rolls, content: "1" },
          { rolls, content: "<p>old</p>" },
        ]);
      });
      await expect(gm.locator("#chat .message-content")).toHaveText([/99\s*$/, "old"]);
      expect(table.world().ChatMessage?.[0]?.rolls).toEqual([expect.any(String)]);
    });

    test("has Dice So Nice finish, or not @long", async ({ openTable }) => {
      const table = await openTable(options);
      const [gm, player] = [
        await table.join("Gamemaster", { dsn: "on" }),
        await table.join("Player 1", { dsn: "never" }),
      ];
      const id = await player.chat("/r 1d20");
      await expect(gm.card(id)).toBeVisible();
      await expect(player.card(id)).toHaveClass(/dsn-hide/);
      await player.landDice();
      await expect(player.card(id)).toBeVisible();
      expect(await gm.evaluate("game.dice3d.showForRoll(game.messages.contents[0].rolls[0], game.user, true)")).toBe(
        true,
      );
      expect(await gm.diceShown()).toMatchObject([{ formula: "1d20", userId: GM, synchronize: true }]);
    });
  });
}

const results = [
  { result: 3, active: false, discarded: true },
  { result: 8, active: true },
];
const terms = [{ class: "Die", options: {}, evaluated: true, number: 2, faces: 20, modifiers: ["kh"], results }];
const stored = { class: "BasicRoll", options: {}, formula: "2d20kh", terms, total: 8, evaluated: true };

const KEEP_HIGHEST = {
  "a look-alike of a stored": () => ({ content: "8", rolls: [JSON.stringify(stored)] }),
  "a real": () => readSample("core/keep-highest-1.json"),
};

for (const [kind, read] of Object.entries(KEEP_HIGHEST)) {
  test(`the practice table shows ${kind} message as the poster's own @long`, async ({ openTable }) => {
    const message = read();
    const table = await openTable({ modules: [] });
    const player = await table.join("Player 2");
    const id = await postMessage(table, player, message);
    await expect(player.card(id).locator(".message-sender")).toHaveText("Tobrin");
    await expect(player.card(id).locator(".dice-total")).toHaveText("8");
  });
}
