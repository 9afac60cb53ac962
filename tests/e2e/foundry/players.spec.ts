import { expect, type Seat, test } from "../harness";
import { api, cardFor, must, setHands, startCombat } from "../module";

const unassign = (gm: Seat) =>
  gm.evaluate(async () => void (await game.users.getName("Player 1").update({ character: null })));

/** Gives Player 1 a second character. */
const addWren = (gm: Seat) =>
  gm.evaluate(async () => void (await Actor.create({ ...game.actors.getName("Maren").toObject(), name: "Wren" })));

async function plainRoll(seat: Seat) {
  await seat.scriptDice(5);
  return seat.chat("/r 1d20");
}

const hasLatestRoll = (seat: Seat, name: string) =>
  seat.evaluate((name) => !!game.modules.get("fate-shards").api.latestRoll(game.actors.getName(name)), name);

test("a player's only character is theirs though never assigned: it is dealt in, and their plain roll is its own", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await unassign(gm);
  const maren = await table.join("Player 1");
  await must(gm, "startSession");
  expect(Object.values(await api(gm, "hand", "@Maren")).reduce((a, b) => a + b)).toBe(3);
  await setHands(gm, { Maren: { minor: 2 } });
  await startCombat(table, gm, "Maren", "Foe 1");

  await must(maren, "use", "@Maren", "bonusBefore");
  const message = await plainRoll(maren);
  await expect(maren.card(message).locator(".dice-total")).toHaveText("9");
  await cardFor(maren, message, "reroll").click();
  await table.settle();
  const reroll = (await api(gm, "ledger")).at(-1);
  expect([reroll.effect, reroll.who.name, reroll.against]).toEqual(["reroll", "Maren", undefined]);

  const next = await plainRoll(maren);
  for (let turn = 0; turn < 2; turn++) await gm.act("Next turn");
  expect(await api(maren, "use", "@Maren", "reroll", { message: next })).toMatchObject({ reason: "closed" });
});

test("of a player's two characters, the assigned one is theirs, or else the one that has their seat @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await unassign(gm);
  await addWren(gm);
  const player = await table.join("Player 1");
  const rollsFor = async () => [await hasLatestRoll(player, "Maren"), await hasLatestRoll(player, "Wren")];
  await plainRoll(player);
  expect(await rollsFor()).toEqual([false, false]);

  await must(gm, "startSession", { seats: ["@Wren"] });
  await plainRoll(player);
  expect(await rollsFor()).toEqual([false, true]);
  expect(await api(gm, "dealIn", "@Maren")).toMatchObject({ reason: "already-seated" });

  await gm.evaluate(async () => {
    await game.users.getName("Player 1").update({ character: game.actors.getName("Maren").id });
  });
  await plainRoll(player);
  expect(await rollsFor()).toEqual([true, false]);
});

test("the GM is offered to carry shards over to a new character that was never assigned @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  await table.join("Player 1");
  await must(gm, "startSession");
  await unassign(gm);
  await addWren(gm);
  await gm.evaluate(async () => {
    await game.actors.getName("Maren").update({ [`ownership.${game.users.getName("Player 1").id}`]: 0 });
  });
  await gm.evaluate(async () => void (await game.modules.get("fate-shards").api.openPouch()));
  await expect(gm.getByRole("button", { name: /Maren's shards/ })).toBeVisible();
});
