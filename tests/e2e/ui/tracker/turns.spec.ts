import { expect, test } from "../../harness";
import { cardFor, setHands, startCombat, startEvening } from "../../module";
import * as ui from "../support";
import { button, cardIn, click, expectHand, foeRolls, hand, play, roll, total, trackerRow, undo } from "../support";

test("S37: moves and extra actions are announced, tracked and undone @long", async ({ openTable }) => {
  test.slow();
  const table = await openTable({ generation: 14 });
  const shards = { minor: 1, moderate: 1, major: 1 };
  const { gm, maren, tobrin } = await startEvening(table, { Maren: shards });
  await startCombat(table, gm, "Maren", "Foe 1", "Tobrin");
  const badges = trackerRow(tobrin, "Maren").locator(".fate-shards-badge");
  const use = async (card: ReturnType<typeof cardIn>, says: RegExp, badge: string) => {
    await click(table, card);
    await expect(tobrin.card()).toContainText(says);
    await expect(badges).toHaveText(["Shard used", badge]);
    await expect(hand(maren)).toContainText("No more shards until your next turn.");
    await undo(table, gm);
    await expect(badges).toHaveCount(0);
    await expectHand(gm, "Maren", shards);
  };

  await expect(hand(maren)).toHaveClass(/is-lit/);
  await use(await ui.fromHand(table, maren, "extraAction"), /one more action this turn/, "Extra Action");
  await ui.fromHand(table, maren, "stride");
  await use(cardIn(hand(maren), "stride").filter({ hasText: "Follow a foe" }), /follows an opponent/, "Stride");

  await gm.act("Next turn");
  await expect(hand(maren)).not.toHaveClass(/is-lit/);
  await use(await ui.fromHand(table, maren, "step"), /Maren: Step\s+Minor\s+Interrupts/, "Step");
  await use(await ui.fromHand(table, maren, "extraAction"), /one more reaction/, "Extra reaction");

  const attack = await foeRolls(gm, "Attack", 15, "Maren");
  await click(table, await ui.folded(table, maren, attack, "stride"));
  await expect(gm.card()).toContainText("Interrupts Foe 1.");
  await click(table, button(gm.card(), "Out of range"));
  await expect(maren.card(attack)).toContainText("Maren was out of range: a miss.");
  await gm.act("Next turn");
  await expect(badges).toHaveText(["Shard used"]);

  await click(table, button(await ui.openPouch(table, gm, "Party"), "Unlock"));
  await expect(badges).toHaveCount(0);
});

test("S35: extra turns nest, and hand back in order", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { miraculous: 1 }, Tobrin: { miraculous: 1 } });
  await startCombat(table, gm, "Foe 1", "Maren", "Tobrin");
  const turns = (seat: typeof gm) => seat.locator("#combat .fate-shards-extra-turn");
  const take = (seat: typeof gm) => ui.useFromHand(table, seat, "extraTurn");

  await take(maren);
  await expect(turns(gm)).toHaveText([/Extra turn: Maren\s*Interrupts Foe 1/]);
  await undo(table, gm);
  await expect(turns(gm)).toHaveCount(0);
  await expectHand(gm, "Maren", { miraculous: 1 });

  await take(maren);
  await take(tobrin);
  await expect(turns(maren)).toHaveText([/Extra turn: Tobrin\s*Interrupts Maren/, /Extra turn: Maren/]);
  await expect(maren.getByRole("button", { name: "End turn" })).toHaveCount(0);
  await click(table, button(hand(tobrin), "End turn"));
  await expect(hand(maren)).toHaveClass(/is-lit/);
  await click(table, button(hand(maren), "End turn"));
  await expect(turns(gm)).toHaveCount(0);
  await expect(gm.locator("#combat .combatant.active")).toContainText("Foe 1");

  await test.step("on her own turn there is still one End turn, and it ends only the extra turn", async () => {
    await setHands(gm, { Maren: { miraculous: 1 } });
    await gm.act("Next turn");
    await take(maren);
    const endTurn = maren.getByRole("button", { name: "End turn" });
    await expect(endTurn).toHaveCount(1);
    await click(table, endTurn);
    await expect(gm.locator("#combat .combatant.active")).toContainText("Maren");
    await expect(button(maren.locator("#combat"), "End turn")).toBeVisible();
  });
});

test("S36: a granted Major effect is a free card, and lapses on time @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { miraculous: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1", "Tobrin");
  await ui.fromHand(table, tobrin, "extraAction");

  await ui.useFromHand(table, maren, "grantMajor");
  await expect(cardIn(hand(tobrin), "extraAction")).toContainText("Free");
  await undo(table, gm);
  await expect(cardIn(hand(tobrin), "extraAction")).toBeDisabled();

  await ui.useFromHand(table, maren, "grantMajor");
  const id = await roll(maren, "Attack", 1);
  await expect(cardFor(maren, id, "rerollBest")).toContainText("Free");
  await play(table, gm, cardFor(maren, id, "rerollBest"), 12);
  await expect(total(gm, id)).toHaveText("17");
  await expect(trackerRow(gm, "Maren")).not.toContainText("Free Major");

  await gm.act("Next turn");
  await expect(hand(tobrin)).toContainText("One free Major effect, in your next turn.");
  await gm.act("Next turn");
  await expect(cardIn(hand(tobrin), "extraAction")).toContainText("Free");
  await expect(trackerRow(gm, "Tobrin")).toContainText("Free Major");
  await gm.act("Next turn");
  await expect(trackerRow(gm, "Tobrin")).not.toContainText("Free Major");
});
