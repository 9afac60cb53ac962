/** Behind a caching proxy a page can get the old script after an update. The parts that it names are gone by then. */
import { expect, type Seat, type Table, test } from "../harness";
import { api, cardFor, must } from "../module";
import { startSolo } from "../ui/support";
import { noticesOf, rejoin, servingUser, stateOf } from "./support";

const loseParts = (seat: Seat) => seat.route(/\/parts\/(?!start-)/, (route) => route.fulfill({ status: 404 }));
const toldToReload = async (seat: Seat) => (await noticesOf(seat)).filter((text) => /updated\. Reload/.test(text));

/** Loads a page again, and holds its adapter back until the returned function is called. */
async function rejoinWithoutAdapter(table: Table, seat: Seat, system: string) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await seat.route(`**/parts/${system}-*`, (route) => held.then(() => route.continue()));
  await rejoin(table, seat);
  return release;
}

test("a GM's script that cannot load its parts says to reload, and nothing is lost @long", async ({ openTable }) => {
  const table = await openTable({ users: ["Gamemaster 2"] });
  table.allow(/404.*\/parts\//);
  const { gm, maren } = await startSolo(table, { Maren: { minor: 2 } });
  const before = await stateOf(maren);
  await loseParts(gm);
  await rejoin(table, gm);
  await expect.poll(() => toldToReload(gm)).toHaveLength(1);
  await table.settle();
  // Which it is depends on whether the tab had taken over before its parts failed.
  expect(["gm-behind", "timeout"]).toContain((await api(maren, "use", "@Maren", "step")).reason);
  expect(await api(gm, "importData", "{}")).toEqual({ ok: false, reason: "behind" });
  expect(await stateOf(maren)).toEqual(before);

  await table.join("Gamemaster 2");
  await table.settle();
  await must(maren, "use", "@Maren", "step");
  expect(servingUser(table)).toBe("Gamemaster 2");
});

test("a window whose part is gone says to reload, and play goes on @long", async ({ openTable }) => {
  const table = await openTable();
  table.allow(/404.*\/parts\//);
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  await loseParts(gm);
  await api(gm, "openPouch");
  await expect.poll(() => toldToReload(gm)).toHaveLength(1);
  await must(maren, "use", "@Maren", "step");
});

for (const system of ["pf2e", "pf1"]) {
  test(`a page whose ${system} adapter comes after the chat is drawn gets its cards then @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ system });
    const { maren } = await startSolo(table, { Maren: { minor: 1 } });
    await maren.applyDamage(1);
    await maren.targetToken("Foe 1");
    await maren.scriptDice(3);
    const message = await maren.act("Attack");
    const release = await rejoinWithoutAdapter(table, maren, system);
    await expect(maren.card(message)).toBeVisible();
    await expect(cardFor(maren, message, "reroll")).toHaveCount(0);
    // The offers on her hit have the log read before the adapter is there.
    await api(maren, "offers", "@Maren");
    release();
    await cardFor(maren, message, "reroll").click();
    await expect.poll(async () => (await api(maren, "hand", "@Maren")).minor).toBe(0);
  });
}

test("a page whose adapter comes late shows a halved hit as it was taken @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { maren } = await startSolo(table, { Maren: { minor: 1 } });
  await maren.applyDamage(8);
  await must(maren, "use", "@Maren", "halveDamage");
  const release = await rejoinWithoutAdapter(table, maren, "pf2e");
  const report = maren.locator("#chat .damage-taken .statements");
  await expect(report).toContainText("8");
  release();
  await expect(report).toContainText("4");
});

test("a page whose adapter is gone says to reload, and offers no card @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  table.allow(/404.*\/parts\//);
  const { maren } = await startSolo(table, { Maren: { minor: 1 } });
  await loseParts(maren);
  await rejoin(table, maren);
  await expect.poll(() => toldToReload(maren)).toHaveLength(1);
  const message = await maren.act("Attack");
  await expect(maren.card(message).locator(".fate-shards")).toHaveCount(0);
  expect((await api(maren, "hand", "@Maren")).minor).toBe(1);
});
