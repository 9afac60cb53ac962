import { EFFECTS } from "../../../../src/rules/effects";
import { expect, type Seat, test } from "../../harness";
import { api, cardFor, must, setHands, startCombat } from "../../module";
import { setHp } from "../../foundry/support";
import * as ui from "../support";
import { button, cardIn, click, expectHand, gem, hand, heightOf, play, prompt, roll, total } from "../support";

const RICH = { minor: 2, moderate: 2, major: 2, miraculous: 1 };

/** The one line of the open hand that explains. */
const explanation = (seat: Seat) => hand(seat).locator(".fate-shards-explanation > :visible");

test("the hand is a strip, and a new player learns every shard from its gems", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  await expect(hand(maren)).toContainText("Click a gem to see what it does.");
  await expect(hand(gm)).not.toContainText("Click a gem");

  for (const [tier, names] of Object.entries({
    minor: ["Reroll", "Step", "Halve Damage"],
    moderate: ["Roll Twice", "Stride", "Negate Damage"],
    major: ["Best of Two", "Extra Action", "Ward Off Death"],
    miraculous: ["Shift Result", "Extra Turn", "Shared Fortune"],
  })) {
    await click(table, gem(maren, tier));
    const tiles = hand(maren).locator("[data-effect]");
    expect([...new Set(await tiles.locator(".fate-shards-name").allInnerTexts())]).toEqual(names);
    for (const tile of await tiles.all()) {
      await tile.hover();
      await expect(explanation(maren)).toHaveText(/\w+ \w+ \w+/);
      await expect(explanation(maren)).toContainText(await tile.getAttribute("aria-description"));
      await expect(explanation(maren)).toContainText((await tile.getAttribute("data-why")) ?? "");
    }
    await expect(hand(maren).getByRole("group")).toBeInViewport({ ratio: 1 });
  }
  await cardIn(hand(maren), "shiftResult").hover();
  await expect(explanation(maren)).toContainText("Its card appears under a roll in chat.");
  await click(table, gem(maren, "miraculous"));
  await expect(hand(maren).locator(".fate-shards-beside > *")).toHaveCount(0);
  for (const seat of [gm, maren]) expect(await heightOf(hand(seat))).toBeLessThanOrEqual(72);

  await test.step("a gem acts on her latest roll", async () => {
    const id = await roll(maren, "Attack", 3);
    const reroll = await ui.fromHand(table, maren, "reroll");
    await reroll.hover();
    await expect(explanation(maren)).toContainText("On Maren's 8");
    await play(table, gm, reroll, 12);
    await expect(total(gm, id)).toHaveText("17");
    await expect(gem(maren, "minor")).toHaveAttribute("aria-expanded", "false");
  });

  await test.step("at most two things are suggested, and nothing that the unconscious cannot do", async () => {
    await ui.setStatus(gm, "Maren", "prone");
    await startCombat(table, gm, "Maren", "Foe 1");
    await ui.wound(gm, "Maren", 8);
    await expect(hand(maren).locator("[data-effect]")).toHaveText([/Retry a Save[^]*Prone/, /Halve Damage[^]*8 → 4/]);
    await ui.wound(gm, "Maren", 40);
    await expect(await ui.fromHand(table, maren, "step")).toBeDisabled();
  });
});

test("the open hand says little, and what a shard costs just now (S11)", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  await startCombat(table, gm, "Maren", "Foe 1");
  await ui.wound(gm, "Maren", 8);
  const list = hand(maren).getByRole("group");
  const words = () =>
    list.evaluate((node) => {
      const texts = [...node.querySelectorAll(":not(.fate-shards-spoken, .fate-shards-explanation *)")]
        .filter((element) => element.checkVisibility())
        .flatMap((element) => [...element.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE));
      return texts.flatMap(({ data }) => data.match(/\S+/g) ?? []).length;
    });

  await click(table, gem(maren, "minor"));
  await expect(list).toContainText("Free action");
  await expect(list.locator(".fate-shards-price"), "the heading has said the price").toHaveCount(0);
  await gm.act("Next turn");
  await expect(list).toContainText("Reaction");
  for (const name of ["moderate", "major", "miraculous", "minor", "points"]) {
    await click(table, gem(maren, name));
    expect(await words(), name).toBeLessThanOrEqual(40);
    await expect(explanation(maren)).toHaveCount(1);
  }
  await expect(list.locator(".fate-shards-caption")).toHaveText(["Spend", "Burn"]);
  await expect(list).toContainText("2 of 2 hero points");
  await expect(list.locator(".fate-shards-points > .fate-shards-icon")).toHaveCount(2);

  await test.step("no tile moves when another is explained, and a focused one is explained too", async () => {
    const before = await list.boundingBox();
    await maren.keyboard.press("Tab");
    await cardIn(list, "cheatDeath").focus();
    await expect(explanation(maren)).toContainText("When damage kills you");
    expect(await list.boundingBox()).toEqual(before);
  });

  await click(table, button(list, "Rules"));
  const rules = maren.locator("#fate-shards-rules");
  await expect(rules).toContainText("a free action on your turn, and a reaction at any other time");
  const icons = await rules
    .locator("dt i")
    .evaluateAll((all) => all.map((i) => getComputedStyle(i, "::before").content));
  expect(new Set(icons).size).toBe(Object.keys(EFFECTS).length);
});

test("the hand follows core's interface scale, and can be put away @long", async ({ openTable }) => {
  const table = await openTable();
  const { maren } = await ui.startSolo(table, { Maren: RICH });
  const height = await heightOf(hand(maren));
  await maren.evaluate(() => game.settings.set("core", "uiConfig", { uiScale: 1.5 }));
  await expect.poll(() => heightOf(hand(maren))).toBeCloseTo(height * 1.5, 0);
  await click(table, gem(maren, "points"));
  for (const part of [hand(maren), hand(maren).getByRole("group")]) await expect(part).toBeInViewport({ ratio: 1 });

  await click(table, button(hand(maren), "Put the hand away"));
  await maren.reload();
  await expect(hand(maren).getByRole("button")).toHaveCount(1);
  await click(table, button(hand(maren), "Take the hand out"));
  await expect(gem(maren, "minor")).toBeVisible();
  await click(table, button(hand(maren), "Put the hand away"));
  await maren.keyboard.press("Shift+H");
  await expect(gem(maren, "minor")).toBeFocused();
});

test("the hand is moved by pointer or keys, stays on the screen, and is remembered with no write @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH });
  const grip = button(hand(maren), /^Move the hand/);
  const spot = async (seat = maren) => {
    const { x, y } = await hand(seat).boundingBox();
    return [Math.round(x), Math.round(y)];
  };
  const [home, gms] = [await spot(), await spot(gm)];
  table.network.clearLog();

  await grip.hover();
  await maren.mouse.down();
  await maren.mouse.move(1270, -50, { steps: 3 });
  await maren.mouse.up();
  await expect(hand(maren)).toBeInViewport({ ratio: 1 });
  await click(table, gem(maren, "points"));
  await expect(hand(maren).getByRole("group")).toBeInViewport({ ratio: 1 });
  const [x, y] = await spot();
  expect(y).toBe(0);

  await grip.focus();
  await maren.keyboard.press("ArrowDown");
  await maren.keyboard.press("ArrowLeft");
  await expect.poll(spot).toEqual([x - 24, 24]);
  await maren.reload();
  await expect.poll(spot).toEqual([x - 24, 24]);
  await expect(hand(maren)).not.toContainText("Click a gem");
  await maren.setViewportSize({ width: 1024, height: 600 });
  await expect(hand(maren)).toBeInViewport({ ratio: 1 });
  await maren.setViewportSize({ width: 1280, height: 800 });
  await grip.press("Home");
  await expect.poll(spot).toEqual(home);
  expect(await spot(gm)).toEqual(gms);
  expect(table.network.writes).toEqual([]);
});

test("a player is told when a readied effect will not happen @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 1, moderate: 1 } });
  await ui.useFromHand(table, maren, "rollTwice");
  const step = await ui.fromHand(table, maren, "step");
  await expect(hand(maren)).toContainText("Using one of these cancels Roll Twice");
  await click(table, step);
  await ui.expectNotice(maren, "Maren's Roll Twice is no longer ready");
  expect(await gm.notices()).toEqual([]);

  await ui.useFromHand(table, maren, "rollTwice");
  await table.leave(gm);
  await expect(hand(maren)).toContainText("Maren's Roll Twice is on hold until a GM is online.");
  await expect(hand(maren)).not.toContainText("is ready");
  await expect(total(maren, await roll(maren, "Attack", 5))).toHaveText("10");
  await ui.expectNotice(maren, "Roll Twice did not go into that roll");
  await expectHand(maren, "Maren", { moderate: 1 });
});

test("a fall lists every rescue, cheapest first, with what it leaves and when a locked one is free @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2, moderate: 1, major: 1 } });
  const cards = prompt(maren).locator("[data-effect]");
  await ui.wound(gm, "Maren", 39);
  await expect(cards).toHaveText([
    /Halve Damage\s+Minor\s+Damage 39 → 19/,
    /Negate Damage\s+Moderate\s+Damage 39 → 0/,
    /Ward Off Death\s+Whole hand \(4\)\s+Wake with 3 HP/,
  ]);
  await expect(prompt(maren).locator(".fate-shards-leaves")).toHaveText(["1 / 20 HP", "20 / 20 HP", "3 / 20 HP"]);
  await cards.first().hover();
  await expect(maren.locator("#tooltip")).toBeVisible();
  const layer = (selector: string) => maren.locator(selector).evaluate((node) => Number(getComputedStyle(node).zIndex));
  for (const id of ["#tooltip", "#notifications"])
    expect(await layer(".fate-shards-prompt")).toBeLessThan(await layer(id));
  await click(table, cards.first());
  await expect(prompt(maren)).toHaveCount(0);

  await test.step("a lock leaves one line that says so, and no card", async () => {
    await setHp(gm, "Maren", 4);
    await startCombat(table, gm, "Maren", "Foe 1");
    await must(maren, "use", "@Maren", "step");
    await ui.wound(gm, "Maren", 10);
    await expect(prompt(maren)).toHaveText(/Maren is down\s+No more shards until your next turn\.\s*$/);
    await expect(cards).toHaveCount(0);
  });
});

test("the rules fit one screen, and all of an evening can be played by touch @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await ui.startSolo(table, { Maren: RICH }, { tablet: true });
  const tap = async (...targets) => {
    for (const [i, target] of targets.entries()) {
      // Two quick taps on one spot are a double tap, which counts as one.
      const { width, height } = await target.boundingBox();
      await target.tap({ force: true, position: { x: i % 2 ? 4 : width - 4, y: height / 2 } });
      await table.settle();
      expect(await ui.smallTargets(maren)).toEqual([]);
      expect(await ui.smallText(maren)).toEqual([]);
    }
  };
  const rules = maren.locator("#fate-shards-rules");
  await tap(button(hand(maren), "Rules"));
  await expect(rules.locator("dt")).toHaveCount(Object.keys(EFFECTS).length);
  await expect(rules.getByRole("group", { name: "Moderate" }).locator("dt")).toHaveText([
    "Roll Twice",
    "Stride",
    "Negate Damage",
  ]);
  await expect(button(rules, "All the rulings")).toBeInViewport({ ratio: 1 });
  await ui.close(table, rules);

  const rollTwice = cardIn(hand(maren), "rollTwice").first();
  await tap(gem(maren, "moderate"), button(hand(maren), "More"), rollTwice);
  await expect(explanation(maren)).toHaveText(/the better of two.*Tap again to use it/, { useInnerText: true });
  await expect(hand(maren)).not.toContainText("is ready");
  await tap(cardIn(hand(maren), "negateDamage"));
  await expect(explanation(maren)).toContainText("Use it under a damage roll");
  await tap(rollTwice, rollTwice);
  await tap(button(hand(maren), "Cancel"));
  expect(await heightOf(hand(maren))).toBeLessThanOrEqual(72);
  const id = await roll(maren, "Attack", 3);
  expect(await heightOf(ui.tray(maren, id))).toBeLessThanOrEqual(48);
  await gm.scriptDice(14);
  await tap(button(maren.card(id), "More"), cardFor(maren, id, "burnReroll"), cardFor(maren, id, "burnReroll"));
  await expect(total(gm, id)).toHaveText("19");

  await ui.wound(gm, "Maren", 50);
  await tap(cardIn(prompt(maren), "wardDeath"), cardIn(prompt(maren), "wardDeath"));
  await expectHand(gm, "Maren", {});
  const { panel } = await ui.openPanel(maren, "Maren");
  await expect(panel).not.toContainText("burned on");
  await tap(button(panel, "1 burned"));
  await expect(panel).toContainText("1 point burned on Heroic Reroll");
});

test("a click leaves no focus behind for Space to press again @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await setHands(gm, { gm: { minor: 2, major: 1 } });
  const id = await ui.foeRolls(gm, "Attack", 3, "Maren");
  const card = gm.card(id);
  const lines = (await api(gm, "ledger")).length;
  const expectPause = async () => {
    const paused = await gm.evaluate(() => game.paused);
    await gm.keyboard.press("Space");
    await expect.poll(() => gm.evaluate(() => game.paused)).toBe(!paused);
  };
  for (const target of [
    card.locator("[aria-expanded]"),
    gem(gm, "minor"),
    button(hand(gm), "More"),
    hand(gm).getByText("By hand"),
    hand(gm).getByText("Minor shards"),
  ]) {
    await click(table, target);
    await expectPause();
  }
  await card.getByLabel("Pay with").click();
  await card.getByLabel("Pay with").selectOption("Pay Major");
  await expect(card.locator(":focus")).toHaveCount(0);
  expect(await api(gm, "ledger")).toHaveLength(lines);
});

test("the hand, the tray and the rules screen follow a table's own prices @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { moderate: 1 } });
  const id = await roll(maren, "Attack", 3);
  await click(table, button(hand(maren), "Rules"));
  const effects = { reroll: { tier: "moderate" }, step: { off: true }, bonusAfter: { bonus: 3, points: 2 } };
  await must(gm, "setRules", { effects, tiers: { moderate: { name: "Blue" } } });

  const rules = maren.locator("#fate-shards-rules");
  await expect(rules.getByRole("group", { name: "Minor" }).locator("dt")).toHaveText(["Halve Damage"]);
  await expect(rules.getByRole("group", { name: "Blue" }).locator("dt")).toHaveCount(4);
  await expect(rules).toContainText(/Bonus \+3\s+Spend 2 points\s+Add 3 to your d20/);
  await ui.close(table, rules);
  await click(table, gem(maren, "moderate"));
  await expect(cardIn(hand(maren), "reroll")).toContainText("Blue");
  await expect(cardFor(maren, id, "bonusAfter")).toHaveText(/Bonus \+3\s+Spend 2/);
  await click(table, cardFor(maren, id, "bonusAfter"));
  await expect(total(gm, id)).toHaveText("11");

  await must(gm, "setRules", {});
  await expect(maren.card(id)).toContainText(/Maren: Bonus \+3\s+Spend 2 points/);
});
