import { expect, type Seat, test } from "../../harness";
import { must, startEvening } from "../../module";
import { button, click, foeRolls, roll, startSolo, wound } from "../support";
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
  await expect(banners(gm).locator("img.fate-shards-portrait, .fate-shards-glyph")).toHaveCount(2);
  expect((await banners(gm).boundingBox()).height).toBeLessThanOrEqual(56);
  await expect(banners(gm).getByRole("textbox")).toHaveCount(0);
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
  await gm.scriptDice(8);
  await must(maren, "use", "@Maren", "reroll", { message });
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
  await expect(banners(gm)).toContainText(/11 → 13\s+<i>A feint<\/i>/);
  // The pointer and the focus are both still on the banner.
  await table.settle();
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

test("a story is asked for once the outcome is known, and is shown with it however late it comes @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1, moderate: 1 } });
  await gm.clock.install();
  await maren.targetToken("Foe 1");
  await gm.scriptDice(14);
  const reroll = await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Attack", 6) });
  await expect(banners(gm)).toContainText("Miss → Hit");
  await gm.clock.runFor(6000);
  await expect(banners(gm)).toHaveCount(0);
  await must(maren, "narrate", reroll, "The blade turns.");
  await expect(banners(gm)).toContainText(/Miss → Hit\s+The blade turns\./);

  const message = await foeRolls(gm, "Attack", 15, "Maren");
  const stride = await must(maren, "use", "@Maren", "stride", { message });
  const strideBanner = banners(maren).filter({ hasText: "Stride" });
  await expect(strideBanner).toBeVisible();
  await expect(strideBanner.getByRole("textbox")).toHaveCount(0);
  await must(gm, "outOfRange", stride);
  await expect(strideBanner).toContainText("Maren was out of range");
  await strideBanner.getByRole("textbox").press("Escape");
  await expect(strideBanner).toHaveCount(0);
});

test("one story is asked for at a time, and the question goes when play moves on @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 4, moderate: 1 } });
  await maren.clock.install();
  const asking = banners(maren).filter({ has: maren.getByRole("textbox") });
  const step = () => must(maren, "use", "@Maren", "step");

  const stride = await must(maren, "use", "@Maren", "stride", { message: await foeRolls(gm, "Attack", 15, "Maren") });
  await step();
  await expect(asking).toHaveText([/Step/]);
  await must(gm, "outOfRange", stride);
  await expect(asking).toHaveText([/Stride/]);
  await roll(maren, "Attack", 6);
  await expect(asking).toHaveCount(0, { timeout: 2000 });

  await step();
  await asking.hover();
  await maren.clock.runFor(11_000);
  await expect(asking, "a resting pointer does not hold it").toHaveCount(0, { timeout: 2000 });

  await step();
  await asking.getByRole("textbox").fill("She ducks");
  await step();
  await expect(banners(maren)).toHaveCount(2);
  await expect(asking.getByRole("textbox")).toHaveValue("She ducks");
});

test("a ceremony keeps clear of the panel of a fall @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1, moderate: 1, major: 1 } });
  await maren.emulateMedia({ reducedMotion: "reduce" });
  await wound(gm, "Maren", 44);
  for (const width of [1024, 390]) {
    await maren.setViewportSize({ width, height: 720 });
    await must(gm, "addMiraculous", `Held bridge ${width}`);
    const ceremony = await maren.locator(".fate-shards-ceremony", { hasText: String(width) }).boundingBox();
    const panel = await maren.locator(".fate-shards-fall.is-open").boundingBox();
    expect(panel.y + panel.height, `at ${width} px`).toBeLessThanOrEqual(ceremony.y);
  }
});

test("each feat takes the stage for a moment, with its own art and sound, and blocks no click @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { miraculous: 1, major: 1 } });
  await touch(maren);
  await maren.emulateMedia({ reducedMotion: "reduce" });
  await maren.clock.install();
  const ceremony = maren.locator(".fate-shards-ceremony");
  const loaded = () =>
    maren.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => /ceremony[-/]/.test(name)).length,
    );
  expect(await loaded()).toBe(0);

  async function expectCeremony(art: string, sound: string, words: RegExp) {
    await expect(ceremony).toContainText(words);
    await expect(banners(maren).filter({ hasNot: maren.getByRole("textbox") })).toHaveCount(0);
    await expect(ceremony.locator(`img[src$="/${art}.svg"]`)).toHaveJSProperty("naturalWidth", 360);
    expect((await sounds(maren)).at(-1)).toBe(sound);
    const { x, y, width, height } = await ceremony.boundingBox();
    const catchesClick = (at: number[]) => !!document.elementFromPoint(at[0], at[1])?.closest(".fate-shards-stage");
    for (const share of [0.3, 0.8])
      expect(await maren.evaluate(catchesClick, [x + width / 2, y + height * share])).toBe(false);
    await maren.clock.runFor(5000);
    await expect(ceremony).toHaveCount(0);
  }

  await must(gm, "addMiraculous", "<b>Held</b> the bridge");
  await expectCeremony("deed", "deed", /A great deed\s+<b>Held<\/b> the bridge/);
  await must(maren, "use", "@Maren", "shiftResult", { byHand: true });
  await expectCeremony("miracle", "miraculous", /A miracle\s+Maren: /);
  await expect(banners(maren).getByRole("textbox")).toBeVisible();
  await wound(gm, "Maren", 20);
  await must(maren, "use", "@Maren", "wardDeath");
  await expectCeremony("rescue", "rescue", /Maren lives\s+Saved by Ward Off Death/);
  await must(gm, "adjust", "@Maren", { mythicTier: 2 });
  await expect(ceremony).toBeVisible();
  await expectAccessible(maren);
  await expectCeremony("ascension", "ascension", /Maren ascends/);
  await must(gm, "adjust", "@Maren", { mythicTier: 0 });
  await expectCeremony("fall", "fall", /Maren falls from myth/);

  const deed = await must(gm, "addMiraculous", "A slip of the hand");
  await expect(ceremony).toBeVisible();
  await must(gm, "undo", deed);
  await expect(ceremony).toHaveCount(0, { timeout: 2000 });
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
  await expect(banners(tobrin).first().locator("img")).toHaveCount(0);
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
  await expect(gm.card()).toContainText(/Tobrin falls from myth\s+Mortal again, starting afresh with 2 hero points/);

  const narration = "A very long story indeed. ".repeat(19);
  for (const effect of ["step", "bonusAfter", "burnReroll"])
    await must(gm, "use", "@Maren", effect, { byHand: true, narration });
  await must(gm, "use", "@Isolde", "cheatDeath", { byHand: true, narration });
  await must(gm, "endSession");
  await expect(gm.card().locator(".fate-shards-best").first()).toContainText("Isolde lives");
  await expect(gm.card().locator(".fate-shards-best img")).toHaveCount(4);
  await expect(gm.card().getByRole("table")).toBeHidden();
  const [card, sidebar] = [await gm.card().boundingBox(), await gm.locator("#sidebar").boundingBox()];
  expect(card!.height).toBeLessThanOrEqual(sidebar!.height / 2);
  await gm.card().getByText("Who drew and used what").click();
  await expect(
    gm
      .card()
      .getByRole("row", { name: /^Maren/ })
      .getByRole("cell"),
  ).toHaveText(["3", "3", "1", "5", "1", "1"]);
  await expectAccessible(gm, ".fate-shards-recap");
});
