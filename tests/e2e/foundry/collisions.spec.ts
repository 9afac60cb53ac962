/** Two things that happen at once, on different pages. */
import { expect, type Seat } from "../harness";
import { api, cardFor, must, NO_SHARDS, startCombat, startEvening } from "../module";
import { centralOnBoth, expectNotice, loadDice, onBoth, openPouch, packets, roll, stateOf } from "./support";

onBoth("a message deleted just as its card is clicked costs nothing, and the player is told", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const before = await stateOf(maren);
  const message = await roll(maren, "Maren");
  await cardFor(maren, message, "reroll").waitFor();
  const release = table.network.stall(maren.peer, "down");
  await expect(gm.card(message)).toBeVisible();
  await gm.evaluate(async (id) => void (await game.messages.get(id).delete()), message);
  await cardFor(maren, message, "reroll").click();
  release();
  await expectNotice(maren, /deleted.*Nothing was paid/);
  expect(await stateOf(maren)).toEqual(before);
});

onBoth("the last shard takes the other cards with it, and a click on its way is refused", async (table) => {
  const { maren } = await startEvening(table, { Maren: { minor: 1 } });
  const second = await table.join("Player 1");
  const messages = [await roll(maren, "Maren"), await roll(maren, "Maren"), await roll(maren, "Maren")];
  const cards = (seat: Seat) => seat.locator('#chat button[data-effect="reroll"]:not([aria-disabled])');
  for (const seat of [maren, second]) await expect(cards(seat)).toHaveCount(3);
  const release = table.network.stall(second.peer, "down");
  await cardFor(maren, messages[2], "reroll").click();
  await expect(cards(maren)).toHaveCount(0);
  await cardFor(second, messages[1], "reroll").click();
  release();
  await expectNotice(second, "You do not have what that costs");
  await expect(cards(second)).toHaveCount(0);
  const { Maren, ledger } = await stateOf(second);
  expect([Maren.hand, ledger.filter((line) => line === "use reroll").length]).toEqual(["0 0 0 0", 1]);
});

centralOnBoth("four uses in the same instant are four payments and four effects", async (table) => {
  const names = ["Maren", "Tobrin", "Isolde", "Quill"];
  const { gm, maren, tobrin } = await startEvening(
    table,
    Object.fromEntries(names.map((name) => [name, { minor: 1 }])),
  );
  const seats = [maren, tobrin, await table.join("Player 3"), await table.join("Player 4")];
  await loadDice(gm);
  const messages = await Promise.all(seats.map((seat, i) => roll(seat, names[i])));
  await table.settle();
  table.network.clearLog();
  const release = table.network.stall(gm.peer, "down");
  const uses = seats.map((seat, i) => must(seat, "use", `@${names[i]}`, "reroll", { message: messages[i] }));
  await expect.poll(() => new Set(table.network.emits.filter(packets("ask")).map(({ user }) => user)).size).toBe(4);
  release();
  expect(new Set(await Promise.all(uses)).size).toBe(4);
  const empty = Object.fromEntries(names.map((name) => [name, { hand: "0 0 0 0" }]));
  expect(await stateOf(gm)).toMatchObject({ ...empty, pouch: "24 12 6 0", totals: [19, 19, 19, 19] });
});

onBoth("saving the editor does not overwrite a use made while it was open", async (table) => {
  const { gm, maren } = await startEvening(table, { Maren: { minor: 2 } });
  const pouch = await openPouch(gm, "edit");
  await pouch.getByLabel("Maren: Major").fill("2");
  await must(maren, "use", "@Maren", "step");
  await pouch.getByRole("button", { name: "Save changes" }).click();
  await expect.poll(() => api(maren, "hand", "@Maren")).toEqual({ ...NO_SHARDS, minor: 1, major: 2 });
});
