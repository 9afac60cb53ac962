/** Behind a caching proxy a page can get the old script after an update. The parts that it names are gone by then. */
import { expect, type Seat, type Table, test } from "../harness";
import { api, cardFor, must } from "../module";
import { startSolo } from "../ui/support";
import { noticesOf, rejoin, servingUser, stateOf } from "./support";

const loseParts = (seat: Seat) => seat.route(/\/parts\/(?!start-)/, (route) => route.fulfill({ status: 404 }));
const toldToReload = async (seat: Seat) => (await noticesOf(seat)).filter((text) => /updated\. Reload/.test(text));

/** Far longer than a page needs to become ready when nothing holds it up. */
const SLOW_MS = 3000;

/** Loads a page again, and holds its adapter back until the page is ready without it or has clearly waited for it. */
async function rejoinWithSlowAdapter(table: Table, seat: Seat, system: string) {
  let arrive;
  const first = new Promise((resolve) => (arrive = resolve));
  await seat.route(`**/parts/${system}-*`, async (route) => {
    setTimeout(arrive, SLOW_MS, "adapter");
    await first;
    await route.continue();
  });
  await rejoin(table, seat);
  arrive("ready");
  expect(await first).toBe("adapter");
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
  test(`a page whose ${system} adapter is slow waits for it, and has its cards @long`, async ({ openTable }) => {
    const table = await openTable({ system });
    const { maren } = await startSolo(table, { Maren: { minor: 1 } });
    await maren.applyDamage(1);
    await maren.targetToken("Foe 1");
    await maren.scriptDice(3);
    const message = await maren.act("Attack");
    await rejoinWithSlowAdapter(table, maren, system);
    await expect(maren.card(message)).toBeVisible();
    await cardFor(maren, message, "reroll").click();
    await expect.poll(async () => (await api(maren, "hand", "@Maren")).minor).toBe(0);
  });
}

test("a page whose adapter is slow shows a halved hit as it was taken @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { maren } = await startSolo(table, { Maren: { minor: 1 } });
  await maren.applyDamage(8);
  await must(maren, "use", "@Maren", "halveDamage");
  await rejoinWithSlowAdapter(table, maren, "pf2e");
  await expect(maren.locator("#chat .damage-taken .statements")).toContainText("4");
});

test("a page whose adapter is slow keeps the system's own hero points out of the chat's menu", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren } = await startSolo(table, { Maren: { minor: 1 } });
  await gm.evaluate('game.settings.set("fate-shards", "hideOwnHeroPoints", true)');
  await rejoinWithSlowAdapter(table, maren, "pf2e");
  const skill = await maren.act("Skill");
  await maren.card(skill).locator(".message-header").click({ button: "right" });
  await expect(maren.getByText("Reroll, and keep the new result")).toBeVisible();
  await expect(maren.getByText("Reroll with the system's Hero Point")).toHaveCount(0);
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
