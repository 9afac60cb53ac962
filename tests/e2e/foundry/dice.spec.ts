/** Dice So Nice throws its dice slowly, or never lets them land. */
import { expect } from "../harness";
import { cardFor, must, setHands } from "../module";
import { loadDice, onBoth, roll, stateOf, stopClock } from "./support";

onBoth("no card gives away a natural 20 before the die lands", async (table) => {
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1", { dsn: "never" });
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 1 } });
  await table.settle();
  const ours = () => maren.locator(".fate-shards").evaluateAll((slots) => slots.map(({ innerHTML }) => innerHTML));
  await stopClock(maren);
  await maren.clock.runFor(10);
  const before = await ours();
  const message = await roll(maren, "Maren", 20);
  await maren.card(message).waitFor({ state: "attached" });
  await maren.clock.runFor(1000);
  expect(await ours()).toEqual(before);
  await maren.landDice();
  await maren.clock.runFor(10);
  await expect(cardFor(maren, message, "bonusAfter")).toBeVisible();
});

onBoth("a reroll is paid and recorded though the 3D dice never land", async (table) => {
  const [gm, maren] = [
    await table.join("Gamemaster", { dsn: "never" }),
    await table.join("Player 1", { dsn: "never" }),
  ];
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 2 } });
  await loadDice(gm);
  await must(maren, "use", "@Maren", "reroll", { message: await roll(maren, "Maren") });
  await must(maren, "use", "@Maren", "step");
  expect(await maren.diceShown()).toMatchObject([{ total: 14 }]);
  expect(await stateOf(gm)).toMatchObject({ Maren: { hand: "0 0 0 0" }, totals: [19] });
});
