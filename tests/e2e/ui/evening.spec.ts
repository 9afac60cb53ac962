import { plainCards } from "../../systems/generic/fixtures";
import { expect, GENERATIONS, postMessage, readSample, longIfOlder, test } from "../harness";
import { cardFor, setHands, startCombat } from "../module";
import { drawPanel } from "./draw/support";
import * as ui from "./support";
import { button, click, expectHand, expectPoints, foeRolls, play, roll, total } from "./support";

/** A 20 draws the lowest shard left in the pouch, and a 1 the highest. Each deal first throws once a seat, for order. */
const lowest = (count: number) => Array<number>(count).fill(20);

for (const generation of GENERATIONS) {
  test(`an evening, from the deal to the next session, on v${generation}${longIfOlder(generation)}`, async ({
    openTable,
  }) => {
    test.slow();
    const table = await openTable({ generation });
    const gm = await table.join("Gamemaster");
    const maren = await table.join("Player 1");

    /** A player draws, and the GM's shards follow by themselves. */
    async function draw(player: typeof gm) {
      await click(table, button(drawPanel(player), "Draw all"), button(drawPanel(player), "Into my hand"));
      await expect(ui.hand(gm)).not.toContainText("Drawing");
    }

    await test.step("two clicks deal to those who are here (S2, S5)", async () => {
      await gm.scriptDice(...lowest(7));
      await click(table, button(await ui.openPouch(table, gm), "Start session"));
      await draw(maren);
      await expect(maren.card()).toContainText(/Session 1 begins\s+Maren\s+3 Minor\s+The GM\s+2 Minor/);
      await expect(ui.hand(maren)).toContainText("3 Minor");
      await expectHand(gm, "Tobrin", {});
    });

    const tobrin = await table.join("Player 2", { sheet: "v1" });

    await test.step("a latecomer is dealt in, and the GM trades a Miraculous shard (S5, S7, S8)", async () => {
      await (await ui.openPouch(table, gm)).getByLabel("The great deed").fill("Held the bridge");
      await click(table, button(ui.pouch(gm), "Add a Miraculous shard"));
      await expect(maren.card()).toContainText("Held the bridge");
      await gm.scriptDice(...lowest(5), 1);
      await click(table, button(ui.pouch(gm).locator(".fate-shards-seat", { hasText: "Tobrin" }), "Deal in"));
      await draw(tobrin);
      await expect(tobrin.card()).toContainText(
        /Tobrin joins the table\s+Tobrin\s+3 Minor\s+The GM\s+1 Miraculous[^]*On top of\s+2 Minor/,
      );
      await expect(button(tobrin.card(), "Major")).toHaveCount(0);
      await click(table, button(gm.card(), "Major"));
      await expectHand(maren, "gm", { minor: 2, major: 1 });
      await expect(ui.pouch(gm).locator('.fate-shards-pile[data-tier="miraculous"] b')).toHaveText("1");
      await ui.close(table, ui.pouch(gm));
    });

    await test.step("one click rerolls for everyone (S20)", async () => {
      const id = await roll(maren, "Attack", 3);
      await play(table, gm, cardFor(maren, id, "reroll"), 15);
      for (const seat of [gm, maren, tobrin]) await expect(total(seat, id)).toHaveText("20");
      await expect(tobrin.card(id)).toContainText(/Maren: Reroll\s+Minor\s+Dropped:3\s+Counts:15/);
      await expect(cardFor(maren, id, "reroll")).toHaveCount(0);
      await expectHand(gm, "Maren", { minor: 2 });
    });

    await test.step("a natural 1 is predestined, and the card says so (S18)", async () => {
      const id = await roll(maren, "Attack", 1);
      await expect(cardFor(maren, id, "reroll")).toHaveCount(0);
      await expect(await ui.folded(table, maren, id, "reroll")).toBeDisabled();
      await cardFor(maren, id, "reroll").click({ force: true });
      await ui.expectNotice(maren, "A natural 1 or 20 is predestined");
      await expectHand(gm, "Maren", { minor: 2 });
    });

    await test.step("a pair helps an ally (S16)", async () => {
      const id = await roll(maren, "Skill", 4);
      await expect(cardFor(tobrin, id, "reroll")).toHaveCount(0);
      const card = await ui.folded(table, tobrin, id, "reroll");
      await expect(card).toContainText("Minor + Minor");
      await play(table, gm, card, 12);
      await expect(total(maren, id)).toHaveText("15");
      await expect(maren.card(id)).toContainText("Tobrin: Reroll for Maren");
      await expectHand(gm, "Tobrin", { minor: 1 });
    });

    await test.step("a foe is made to reroll, and the GM pays for one (S14, S15)", async () => {
      const forced = await foeRolls(gm, "Attack", 18, "Maren");
      await play(table, gm, cardFor(maren, forced, "reroll"), 2);
      await expect(total(gm, forced)).toHaveText("7");
      const own = await foeRolls(gm, "Attack", 6, "Maren");
      await play(table, gm, await ui.fromTray(table, gm, own, "rerollBest"), 17);
      await expect(total(maren, own)).toHaveText("22");
      await expectHand(maren, "gm", { minor: 2 });
    });

    await test.step("a higher shard stands in, or is chosen (S17, S26)", async () => {
      await setHands(gm, { Maren: { moderate: 1, major: 3 } });
      const first = await roll(maren, "Attack", 5);
      await expect(await ui.folded(table, maren, first, "reroll")).toContainText("Moderate");
      await maren.card(first).getByLabel("Pay with").selectOption("Pay Major");
      await expect(cardFor(maren, first, "reroll")).toContainText("Major");
      await play(table, gm, cardFor(maren, first, "reroll"), 9);
      await expectHand(gm, "Maren", { moderate: 1, major: 2 });
      const second = await roll(maren, "Attack", 11);
      await expect(await ui.fromTray(table, maren, second, "reroll")).toContainText("Moderate");
      await play(table, gm, cardFor(maren, second, "rerollBest"), 4);
      await expect(maren.card(second)).toContainText(/Dropped:4\s+Counts:11/);
      await expect(total(gm, second)).toHaveText("16");
    });

    await test.step("in combat a use locks until the next turn (S12, S13)", async () => {
      await startCombat(table, gm, "Maren", "Foe 1");
      await play(table, gm, await ui.fromTray(table, maren, await roll(maren, "Attack", 5), "reroll"), 9);
      await expect(ui.trackerRow(tobrin, "Maren")).toContainText("Shard used");
      await gm.act("Next turn");
      const id = await foeRolls(gm, "Attack", 15, "Maren");
      await expect(ui.tray(maren, id)).toHaveText("Fate");
      await expect(ui.hand(maren)).toContainText("No more shards until your next turn.");
      await expect(await ui.folded(table, maren, id, "reroll")).toBeDisabled();
      await expect(maren.card(id)).toContainText("No more shards until your next turn.");
      await gm.act("Next turn");
      await expect(cardFor(maren, id, "reroll")).toBeEnabled();
      await expect(ui.trackerRow(tobrin, "Maren")).not.toContainText("Shard used");
      await gm.evaluate(() => game.combat.delete().then(Boolean));
    });

    const { panel: v2, sheet } = await ui.openPanel(maren, "Maren");

    await test.step("a point is spent and one burned, as V2 and V1 sheets show (H3, H6, H10)", async () => {
      await expect(v2).toContainText("2 of 2 hero points");
      await expect(v2).toContainText("1 Major");
      const spent = await maren.chat("/r 1d20 + 1");
      const before = Number(await total(maren, spent).textContent());
      await click(table, await ui.fromTray(table, maren, spent, "bonusAfter"));
      await expect(total(gm, spent)).toHaveText(String(before + 2));
      await expect(v2).toContainText("1 of 2 hero points");

      const burned = await roll(tobrin, "Attack", 1);
      const card = await ui.folded(table, tobrin, burned, "burnReroll");
      await click(table, card);
      await expect(card).toContainText("Burn for good? Click again.");
      await expectPoints(gm, "Tobrin", { owned: 2 });
      await play(table, gm, card, 14);
      await expect(total(gm, burned)).toHaveText("19");
      const { panel: v1 } = await ui.openPanel(tobrin, "Tobrin");
      await expect(tobrin.locator(".window-app .fate-shards-panel")).toHaveCount(1);
      await expect(v1).toContainText("1 of 1 hero point");
      await click(table, button(v1, "1 burned"));
      await expect(v1).toContainText("1 point burned on Heroic Reroll");
    });

    await test.step("the session ends with a recap (S4)", async () => {
      await click(table, button(await ui.openPouch(table, gm), "End session"));
      const recap = maren.card();
      await recap.getByText("Who drew and used what").click();
      await expect(recap.locator("thead tr").last().locator("th")).toHaveText([
        "Drew",
        "±",
        "Used",
        "Left",
        "Spent",
        "Burned",
      ]);
      await expect(recap.getByRole("row", { name: /^Maren/ }).getByRole("cell")).toHaveText([
        "3",
        "+3",
        "5",
        "1",
        "1",
        "0",
      ]);
      await expect(recap.getByText("± is what the GM gave or took by hand.")).toBeVisible();
      await expect(recap.locator(".fate-shards-best")).toContainText(["Tobrin: Heroic Reroll 6 → 19", "Maren: "]);
      await expectHand(gm, "gm", {});
    });

    await test.step("saved shards stay, an absent player's too, and spent points return (S3, S5, H3)", async () => {
      await table.leave(tobrin);
      await expect(ui.pouch(gm)).toContainText("Player 2, away");
      await gm.scriptDice(...lowest(7));
      await click(table, button(ui.pouch(gm), "Start session"));
      await expectHand(gm, "Maren", { minor: 3, major: 1 });
      await expectHand(gm, "Tobrin", { minor: 1 });
      await expect(v2).toContainText("2 of 2 hero points");
      await expectPoints(gm, "Tobrin", { owned: 1, available: 1 });
      await ui.close(table, sheet);
    });

    await test.step("the GM is warned of a short pouch (S6)", async () => {
      await click(table, button(await ui.openPouch(table, gm), "End session"), button(ui.pouch(gm), "Manage"));
      for (const [tier, count] of Object.entries({ Minor: 6, Moderate: 0, Major: 1, Miraculous: 0 })) {
        await ui.pouch(gm).getByLabel(tier).fill(String(count));
      }
      await click(table, button(ui.pouch(gm), "Save changes"), button(ui.pouch(gm), "Party"));
      await expect(ui.pouch(gm).getByRole("alert").first()).toContainText(
        "The pouch is 3 shards short of a full deal.",
      );
      await click(table, button(ui.pouch(gm), "Start session"), button(ui.pouch(gm), "Click again to deal short"));
      await expectHand(gm, "Maren", { minor: 5, major: 1 });
      await click(table, button(drawPanel(maren), "Draw all"));
      await expect(await ui.openPouch(table, gm)).toContainText("The pouch is empty");
    });

    await test.step("with no GM, a click says so and changes nothing", async () => {
      const id = await roll(maren, "Attack", 7);
      await table.leave(gm);
      await expect(cardFor(maren, id, "reroll")).toBeDisabled();
      await cardFor(maren, id, "reroll").click({ force: true });
      await ui.expectNotice(maren, "No GM is online");
      await expect(total(maren, id)).toHaveText("12");
      await expectHand(maren, "Maren", { minor: 5, major: 1 });
    });
  });

  for (const [kind, read] of Object.entries({
    "a look-alike of a": () => plainCards.bare,
    "a real": () => readSample("core/d20-plus-modifier-1.json"),
  })) {
    test(`${kind} Foundry roll gets its tray and is rerolled, on v${generation} @long`, async ({ openTable }) => {
      const message = read();
      const { total: before, terms } = JSON.parse(message.rolls[0]);
      const table = await openTable({ generation });
      const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1 } });
      const id = await postMessage(table, maren, message);
      await play(table, gm, cardFor(maren, id, "reroll"), 19);
      await expect(total(gm, id)).toHaveText(String(before - terms[0].results[0].result + 19));
      await ui.undo(table, gm, id);
      await expect(total(maren, id)).toHaveText(String(before));
      await expectHand(gm, "Maren", { minor: 1 });
    });
  }
}

test("S4: a second start takes a second click, but a GM back after eight hours is asked @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await table.join("Player 1");
  await click(table, button(await ui.openPouch(table, gm), "Start session"));
  const start = button(await ui.openPouch(table, gm), "Start next session");
  await click(table, start);
  await expect(ui.pouch(gm)).toContainText("Session 1 is running.");
  await click(table, button(ui.pouch(gm), "Click again to end this session and start anew"));
  await expect(await ui.openPouch(table, gm)).toContainText("Session 2 is running.");
  await expect(ui.prompt(gm)).toHaveCount(0);

  await gm.clock.setSystemTime(Date.now() + 9 * 60 * 60 * 1000);
  await gm.reload();
  await expect(ui.prompt(gm)).toContainText("quiet for eight hours");
  await click(table, button(ui.prompt(gm), "Choose players and start"), start);
  await expect(await ui.openPouch(table, gm)).toContainText("Session 3 is running.");
  await expect(ui.prompt(gm)).toHaveCount(0);
});
