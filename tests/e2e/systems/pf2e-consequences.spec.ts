/** What hangs on the outcome of a pf2e check follows when that outcome changes. */
import { expect, type Seat, test } from "../harness";
import { begin, result, total } from "./pf2e-support";

const NEWEST_CHECK = "return game.messages.contents.findLast((message) => message.isCheckRoll).id";
const cardsWith = (seat: Seat, text: string) => seat.locator("#chat .chat-message", { hasText: text });

test("pf2e: notes, adjustments, Treat Wounds and Craft follow a changed roll @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e", generation: 14 });
  const { gm, player, run, use, undo, maren } = await begin(table);
  const check = async (script: string, ...faces: number[]): Promise<string> => {
    await player.scriptDice(...faces);
    await run(player, `await ${script}`);
    return run(player, NEWEST_CHECK);
  };
  const reroll = async (message: string, ...faces: number[]) => {
    await gm.scriptDice(...faces);
    return use("reroll", message);
  };

  await test.step("a failed Trip that becomes a success gets the note for one", async () => {
    const extraRollNotes = [
      { text: "The target falls.", outcome: ["success"] },
      { text: "Nothing happens.", outcome: ["failure"] },
    ];
    const trip = await check(`maren.skills.athletics.roll(${JSON.stringify({ dc: 15, extraRollNotes })})`, 5);
    await reroll(trip, 12);
    await expect(player.card(trip).locator("ul.notes")).toHaveText("The target falls.");
    await expect(player.card(trip)).not.toContainText("Look them up");
  });

  await test.step("an adjustment that needs a 19 comes and goes with the die", async () => {
    const keen = `maren.skills.athletics.roll({ dc: 18, dosAdjustments: [{
      adjustments: { success: { label: "Keen", amount: 1 } }, predicate: new game.pf2e.Predicate(["check:total:natural:19"]) }] })`;
    const gained = await check(keen, 12);
    await reroll(gained, 19);
    await expect(result(gm, gained).locator(".adjusted")).toHaveText("Critical Success");
    const lost = await check(keen, 19);
    await reroll(lost, 12);
    await expect(result(gm, lost)).toHaveText("Result: Success by +1");
  });

  await test.step("the harm of a botched Treat Wounds gives way to healing that can be applied", async () => {
    await run(gm, `await maren.update({ "system.attributes.hp.value": 1 })`);
    const treated = await check("game.pf2e.actions.treatWounds(maren, { bonus: 10, risky: true })", 1, 2, 6);
    await gm.scriptDice(12, 3, 4);
    const bought = await use("burnReroll", treated);
    await expect(cardsWith(player, "Harm from Treat Wounds")).toHaveCount(0);
    await expect(cardsWith(player, "Risky Surgery")).toHaveCount(1);
    const healing = cardsWith(player, "Healing from Treat Wounds");
    await expect(healing.locator(".dice-total")).toHaveText("17");
    await healing.getByRole("button", { name: "Healing" }).click();
    await expect.poll(maren).toMatchObject({ value: 18 });

    await gm.scriptDice(1, 1, 1, 1);
    await use("shiftResult", treated);
    await expect(healing.locator(".dice-total")).toHaveText("14");
    await undo(bought);
    await expect(healing).toHaveCount(0);
    await expect(cardsWith(player, "Harm from Treat Wounds").locator(".dice-total")).toHaveText("6");
  });

  await test.step("Craft offers the costs of its new outcome, and of no other", async () => {
    const buttons = player.locator("#chat [data-crafting-quantity] button");
    const crafted = await check("game.pf2e.actions.craft(maren)", 5);
    await undo(await reroll(crafted, 14));
    await expect(buttons).toHaveCount(0);

    const botched = await check("game.pf2e.actions.craft(maren)", 2);
    await expect(buttons).toHaveText(["Lose materials"]);
    const bought = await reroll(botched, 14);
    await expect(total(player, botched)).toHaveText("17");
    await expect(buttons).toHaveText(["Pay for materials"]);
    await expect(cardsWith(gm, "Each further day saves 2 sp")).toContainText("Lantern");
    await undo(bought);
    await expect(buttons).toHaveText(["Lose materials"]);
    await reroll(crafted, 14);
    await expect(buttons).toHaveText(["Lose materials", "Pay for materials"]);
  });
});
