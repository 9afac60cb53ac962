import { expect, type Seat, test } from "../../harness";
import { must, startEvening } from "../../module";
import { button, click, roll, startSolo, wound } from "../support";
import { banners, expectAccessible, floated, sounds, touch } from "../draw/support";

test("a use is told to everyone, its payer is asked for the story, and its undo is told too", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e", generation: 14 });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2 } });
  await touch(gm);
  await maren.targetToken("Foe 1");
  const message = await roll(maren, "Attack", 6);
  await maren.locator("#chat-message").click();
  await gm.scriptDice(14);
  const use = await must(maren, "use", "@Maren", "reroll", { message });

  for (const seat of [gm, maren]) {
    await expect(banners(seat)).toContainText(/Maren: Reroll\s+Miss → Hit/);
    expect([(await sounds(seat)).at(-1), await floated(seat)]).toEqual(["shard", ["Reroll"]]);
  }
  await expect(maren.locator("#chat-message")).toBeFocused();
  await expect(banners(gm).getByText("What happened?")).toHaveCount(0);
  await click(table, button(banners(maren), "Luck"));
  for (const told of [banners(gm), maren.card(message)]) await expect(told).toContainText("sheer, shameless luck");

  await must(gm, "undo", use);
  await expect(banners(maren)).toHaveText([/Undone: Maren's Reroll/]);
  expect((await sounds(maren)).at(-1)).toBe("undo");
});

test("a banner leads to its roll, keeps a story being typed, and can be turned off @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 4 } }, { theme: "light" });
  await maren.emulateMedia({ reducedMotion: "reduce" });
  await maren.clock.install();
  const message = await roll(maren, "Attack", 6);
  await must(maren, "use", "@Maren", "bonusAfter", { message });
  await expect(banners(maren)).toContainText("11 → 13");
  await expectAccessible(maren);
  expect(await floated(maren)).toEqual([]);

  await banners(maren).getByRole("textbox").fill("<i>A feint</i>");
  await gm.evaluate(() => ChatMessage.createDocuments(Array(20).fill({ content: "Chatter" })).then(Boolean));
  await maren.locator("#chat-message").click();
  await maren.clock.fastForward(60_000);
  await expect(maren.card(message)).not.toBeInViewport();
  await banners(maren)
    .getByRole("button", { name: /Show it in chat/ })
    .click();
  await expect(maren.card(message)).toBeInViewport();
  await banners(maren).getByRole("textbox").press("Enter");
  await expect(banners(gm)).toContainText("<i>A feint</i>");
  await maren.locator("#chat-message").click();
  await maren.clock.fastForward(6000);
  await expect(banners(maren)).toHaveCount(0);

  await maren.evaluate(() =>
    Promise.all(["showBanners", "playSounds"].map((key) => game.settings.set("fate-shards", key, false))),
  );
  const heard = await sounds(maren);
  await wound(gm, "Maren", 14);
  await must(maren, "use", "@Maren", "halveDamage");
  await expect(banners(gm).first()).toContainText("14 → 7 damage");
  await table.settle();
  expect([await banners(maren).count(), await sounds(maren)]).toEqual([0, heard]);
});

test("B5: no banner, sound or rising text tells a hidden roll, outcome or creature @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 2 }, gm: { minor: 1 } });
  for (const seat of [maren, tobrin]) await touch(seat);
  const noticed = async (seat: Seat) => (
    await table.settle(),
    [await banners(seat).allInnerTexts(), await sounds(seat), await floated(seat)]
  );

  await maren.scriptDice(5);
  const blind = await must(gm, "use", "@Maren", "reroll", { message: await maren.chat("/br 1d20") });
  await expect(banners(gm)).toHaveCount(1);
  await must(gm, "narrate", blind, "A secret");
  await must(gm, "undo", blind);
  for (const seat of [maren, tobrin]) expect(await noticed(seat)).toEqual([[], [], []]);

  await gm.evaluate(() => game.settings.set("pf2e", "metagame_showResults", false));
  await maren.targetToken("Foe 1");
  await gm.scriptDice(14);
  await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Attack", 6) });
  await expect(banners(gm).first()).toContainText("Miss → Hit");
  await expect(banners(tobrin)).toContainText("13 → 21");

  await gm.evaluate(() => canvas.scene.tokens.getName("Foe 1").update({ hidden: true }).then(Boolean));
  await must(gm, "use", "@Foe 1", "step");
  await expect(banners(tobrin).first()).toContainText("A creature: Step");
  expect(await floated(tobrin)).toEqual(["Reroll"]);
});

test("myth and rest are told in chat, and the recap of eight players fits half a sidebar @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  const seats = await gm.evaluate(async () => {
    const copies = [5, 6, 7, 8].map((n) => ({
      ...game.actors.getName("Quill").toObject(),
      name: `A hero of great renown ${n}`,
    }));
    await Actor.createDocuments(copies);
    return game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner).map(({ name }) => `@${name}`);
  });
  await must(gm, "adjust", "@Maren", { shards: { minor: 2, major: 1 } });
  await must(gm, "startSession", { seats });

  await must(gm, "adjust", "@Tobrin", { mythicTier: 2 });
  await expect(gm.card()).toContainText("Tobrin ascends");
  await must(gm, "use", "@Tobrin", "mythicPower");
  await must(gm, "rest", "@Tobrin");
  await expect(gm.card()).toContainText("Tobrin rests");
  await must(gm, "adjust", "@Tobrin", { mythicTier: 0 });
  await expect(gm.card()).toContainText(/Tobrin falls from myth\s+Mortal again, with 2 hero points/);

  const narration = "A very long story indeed. ".repeat(19);
  for (const effect of ["step", "bonusAfter", "burnReroll"])
    await must(gm, "use", "@Maren", effect, { byHand: true, narration });
  await must(gm, "use", "@Isolde", "cheatDeath", { byHand: true, narration });
  await must(gm, "endSession");
  await expect(gm.card().locator(".fate-shards-best").first()).toContainText("Isolde: Cheat Death");
  await expect(
    gm
      .card()
      .getByRole("row", { name: /^Maren/ })
      .getByRole("cell"),
  ).toHaveText(["3", "3", "1", "5", "1", "1"]);
  const [card, sidebar] = [await gm.card().boundingBox(), await gm.locator("#sidebar").boundingBox()];
  expect(card!.height).toBeLessThanOrEqual(sidebar!.height / 2);
  await expectAccessible(gm, ".fate-shards-recap");
});
