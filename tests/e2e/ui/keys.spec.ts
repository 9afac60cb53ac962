import { expect, test } from "../harness";
import { must } from "../module";

test("the module's keys work in D&D 5e, which takes Shift+B and Shift+E for itself @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e", generation: 14 });
  const [gm, maren] = [await table.join("Gamemaster"), await table.join("Player 1")];
  await must(gm, "startSession");
  await table.settle();
  const keys = await maren.evaluate(() =>
    [...game.keybindings.bindings.values()].flat().map((key) => JSON.stringify(key)),
  );
  expect(new Set(keys).size, "no key is bound twice").toBe(keys.length);
  await maren.keyboard.press("Shift+J");
  await expect(maren.getByLabel("Draw a shard")).toBeFocused();
});
