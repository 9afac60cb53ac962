/** A lock lasts until a new turn begins. */
import { expect, test } from "../../harness";
import { api, must, startCombat } from "../../module";
import * as ui from "../support";
import { hand, roll } from "../support";

test("stepping back a turn and forward again does not unlock", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 2 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  await gm.act("Next turn");
  await ui.useFromHand(table, maren, "step");
  await gm.act("Previous turn");
  await gm.act("Next turn");
  await expect(ui.tray(maren, await roll(maren, "Attack", 5)).locator("[data-effect=reroll]")).toHaveCount(0);
  await expect(hand(maren)).toContainText("No more shards until your next turn.");
  await expect(ui.trackerRow(gm, "Maren")).toContainText("Shard used");
});

test("S13 a lock outlasts removal from the tracker and a reload, but not an undo of its use @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const { gm, maren } = await ui.startSolo(table, { Maren: { minor: 3 } });
  await startCombat(table, gm, "Foe 1", "Maren");
  const settled = async (action: Promise<unknown>) => {
    await action;
    await table.settle();
  };
  const remove = (seat) => settled(seat.evaluate(() => game.combat.turns[1].delete().then(Boolean)));
  const add = (seat) =>
    settled(
      seat.evaluate(() => {
        const { id: tokenId, actorId } = canvas.scene.tokens.getName("Maren");
        const row = { tokenId, actorId, sceneId: canvas.scene.id, initiative: -5 };
        return game.combat.createEmbeddedDocuments("Combatant", [row]).then(Boolean);
      }),
    );
  const step = () => api(maren, "use", "@Maren", "step");
  const LOCKED = { ok: false, reason: "locked" };

  const first = await step();
  await remove(gm);
  await table.leave(gm);
  const laptop = await table.join("Gamemaster");
  await add(laptop);
  expect(await step()).toEqual(LOCKED);
  await must(laptop, "undo", first.id);

  const second = await step();
  expect(second).toMatchObject({ ok: true });
  await remove(laptop);
  await must(laptop, "undo", second.id);
  await add(laptop);
  expect(await step()).toMatchObject({ ok: true });
  expect(await step()).toEqual(LOCKED);
});
