import { expect, test } from "../harness";
import { cardFor, startCombat, startEvening } from "../module";
import * as ui from "./support";
import { button, cardIn, click, expectHand, foeRolls, hand, play, roll, total, trackerRow, undo } from "./support";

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
    await expect(badges).toHaveText(["Locked", badge]);
    await expect(hand(maren)).toContainText("Shards unlock when your next turn starts.");
    await undo(table, gm);
    await expect(badges).toHaveCount(0);
    await expectHand(gm, "Maren", shards);
  };

  await expect(hand(maren)).toHaveClass(/is-lit/);
  await use(cardIn(hand(maren), "extraAction"), /one more action this turn/, "Extra Action");
  await use(cardIn(hand(maren), "stride").filter({ hasText: "to follow" }), /follows an opponent/, "Stride");

  await gm.act("Next turn");
  await expect(hand(maren)).not.toHaveClass(/is-lit/);
  await use(cardIn(hand(maren), "step"), /takes a Step\.\s*Interrupts/, "Step");
  await use(cardIn(hand(maren), "extraAction"), /one more reaction/, "Extra reaction");

  const attack = await foeRolls(gm, "Attack", 15, "Maren");
  await click(table, await ui.folded(table, maren, attack, "stride"));
  await expect(gm.card()).toContainText("Interrupts Foe 1.");
  await click(table, button(gm.card(), "Out of range"));
  await expect(maren.card(attack)).toContainText("Maren was out of range");
  await gm.act("Next turn");
  await expect(badges).toHaveText(["Locked"]);

  await click(table, button(await ui.openPouch(table, gm, "Party"), "Unlock"));
  await expect(badges).toHaveCount(0);
});

test("S35: extra turns nest, and hand back in order", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { miraculous: 1 }, Tobrin: { miraculous: 1 } });
  await startCombat(table, gm, "Foe 1", "Maren", "Tobrin");
  const turns = (seat: typeof gm) => seat.locator(".fate-shards-extra-turn");
  const take = (seat: typeof gm) => click(table, cardIn(hand(seat), "extraTurn"), cardIn(hand(seat), "extraTurn"));

  await take(maren);
  await expect(turns(gm)).toHaveText([/Extra turn: Maren\s*Interrupts Foe 1/]);
  await undo(table, gm);
  await expect(turns(gm)).toHaveCount(0);
  await expectHand(gm, "Maren", { miraculous: 1 });

  await take(maren);
  await take(tobrin);
  await expect(turns(maren)).toHaveText([/Extra turn: Tobrin\s*Interrupts Maren/, /Extra turn: Maren/]);
  await expect(button(turns(maren), "End turn")).toHaveCount(0);
  await click(table, button(turns(tobrin), "End turn"));
  await expect(hand(maren)).toHaveClass(/is-lit/);
  await click(table, button(turns(maren), "End turn"));
  await expect(turns(gm)).toHaveCount(0);
  await expect(gm.locator("#combat .combatant.active")).toContainText("Foe 1");
});

test("S36: a granted Major effect is a free card, and lapses on time @long", async ({ openTable }) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { miraculous: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1", "Tobrin");
  const grant = cardIn(hand(maren), "grantMajor");

  await click(table, grant, grant);
  await expect(cardIn(hand(tobrin), "extraAction")).toContainText("Free");
  await undo(table, gm);
  await expect(cardIn(hand(tobrin), "extraAction")).toHaveCount(0);

  await click(table, grant, grant);
  const id = await roll(maren, "Attack", 1);
  await expect(cardFor(maren, id, "rerollBest")).toContainText("Free");
  await play(table, gm, cardFor(maren, id, "rerollBest"), 12);
  await expect(total(gm, id)).toHaveText("17");
  await expect(trackerRow(gm, "Maren")).not.toContainText("Major granted");

  await gm.act("Next turn");
  await expect(hand(tobrin)).toContainText("One free Major effect, in the next turn.");
  await gm.act("Next turn");
  await expect(cardIn(hand(tobrin), "extraAction")).toContainText("Free");
  await expect(trackerRow(gm, "Tobrin")).toContainText("Major granted");
  await gm.act("Next turn");
  await expect(trackerRow(gm, "Tobrin")).not.toContainText("Major granted");
});
