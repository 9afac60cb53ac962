/** One tab takes over from another that is still alive, and whose writes are still on their way. */
import { expect, it } from "vitest";
import { agreedState, ANN, ask, BOB, isCommit, must, newGame, outcomeOf, pass, seat, until, use } from "./evening";
import type { MemoryTab } from "./memory-tab";

const GIFT = { type: "adjust", changes: [{ holder: BOB, shards: { major: 2 } }] };

/** Stalls a lane of the tab just as it sends its next commit. Returns the function that releases it. */
function stallAtCommit(tab: MemoryTab, lane: "up" | "down") {
  let release: (() => void) | undefined;
  tab.vetoes = (update) => {
    if (isCommit(update)) release ??= tab[lane].stall();
    return false;
  };
  return () => release!();
}

async function twoGms() {
  const game = newGame();
  const rolls = [game.roll(ANN, 8), game.roll(ANN, 3)];
  const [server, gm, other, player] = await seat(game, "gm", "gm2", "p1");
  return { server, gm, other, player, rolls };
}

/** Has the first GM's commit held up until the second has taken over and made two of its own. */
async function withStaleCommit() {
  const table = await twoGms();
  const release = stallAtCommit(table.gm, "up");
  const slow = table.gm.request(GIFT);
  await pass(100);
  for (const roll of table.rolls) {
    const asked = table.player.request(use("reroll", roll));
    await pass(3500);
    expect(await asked).toMatchObject({ outcome: "ok" });
  }
  expect(table.server.serving).toBe(table.other);
  return { ...table, release, slow };
}

it("a stale write of the table is accepted nowhere, is repaired, and its request is still carried out once", async () => {
  const { server, gm, player, release, slow } = await withStaleCommit();
  const revisions = [player.store.saved.rev];
  player.store.committed.on(() => revisions.push(player.store.saved.rev));
  server.writes.length = 0;
  release();
  expect(await outcomeOf(gm, slow)).toBe("ok");
  expect(server.writes[0].tab).toBe(gm);
  expect(revisions).toEqual([...new Set(revisions)].sort((a, b) => a - b));
  expect(agreedState(server).ledger.slice(-3)).toEqual(["use reroll", "use reroll", "adjust"]);
});

it.each(["the repair comes after its takeover", "the repair is lost"])(
  "a GM who loads a stale table and takes over does not make it stand, if %s",
  async (fate) => {
    const { server, gm, other, release } = await withStaleCommit();
    const thaw = stallAtCommit(other, "up");
    if (fate.endsWith("lost")) other.vetoes = isCommit;
    release();
    await until(() => server.records.get("table").by.tab === gm.id);
    server.close(gm);
    await pass(60);
    const newcomer = server.join("gm2");
    await until(() => server.serving === newcomer);
    if (fate.endsWith("lost")) other.vetoes = () => false;
    else thaw();
    await pass();
    expect(agreedState(server).ledger.filter((line) => line === "use reroll")).toHaveLength(2);
  },
);

it("a tab that thaws long after it lost its place cannot give back a point", async () => {
  const { server, gm, player, rolls } = await twoGms();
  const thaw = stallAtCommit(gm, "down");
  const frozen = gm.request(use("bonusAfter", rolls[0]));
  await pass(100);
  const asked = player.request(use("burnReroll", rolls[1]));
  await pass(4000);
  server.writes.length = 0;
  thaw();
  expect([await outcomeOf(player, asked), await outcomeOf(gm, frozen)]).toEqual(["ok", "ok"]);
  expect(server.writes[0].tab, "it did write late").toBe(gm);
  const { actors, bought } = agreedState(server);
  expect(actors[ANN].hero!.sort()).toEqual(["burn", "spend"]);
  expect(bought.map(({ length }) => length)).toEqual([1, 1]);
});

it("a tab takes back its late writes for a use that the next tab has reversed", async () => {
  const { server, gm, other, player, rolls } = await twoGms();
  const before = agreedState(server);
  other.vetoes = (update) => `message ${rolls[0].message}` in update;
  const thaw = stallAtCommit(gm, "down");
  const asked = player.request(use("bonusAfter", rolls[0]));
  await pass(4000);
  expect(await asked).toMatchObject({ outcome: "vetoed" });
  server.writes.length = 0;
  thaw();
  await pass();
  expect(server.writes[0].tab, "it did write late").toBe(gm);
  expect(agreedState(server)).toEqual(before);
});

it("a takeover that arrives after later ones stands, and a newcomer can reach that tab", async () => {
  const [server, gm] = await seat(newGame(), "gm");
  const slow = server.join("gm");
  const release = slow.up.stall();
  for (let i = 0; i < 2; i++) {
    server.reload(gm.latest);
    await pass(100);
  }
  await must(gm.latest, GIFT);
  release();
  await pass(100);
  expect(server.serving).toBe(slow);
  const player = server.join("p1");
  await must(player, use("step"));
  expect(player.freshness.isBehind).toBe(false);
});

it("a GM's second tab takes over from one that has crashed, when it has cause to check", async () => {
  const [server, first, second] = await seat(newGame(), "gm", "gm");
  first.messenger.checkOnServingTab();
  await pass();
  expect(server.serving, "a tab that replies keeps its place").toBe(second);
  server.close(second);
  first.messenger.checkOnServingTab();
  await pass(2000);
  expect(server.serving).toBe(first);
});

it("a request that timed out never starts, and its asker is told so", async () => {
  const [server, gm, player] = await seat(newGame(), "gm", "p1");
  const before = agreedState(server);
  const asked = player.request(use("step"));
  server.close(gm);
  await pass(11_000);
  expect(await asked).toMatchObject({ outcome: "timeout" });
  expect(await ask(player, use("step"))).toBe("no-gm");
  server.join("gm");
  expect(await outcomeOf(player, asked)).toBe("expired");
  expect(agreedState(server)).toEqual(before);
});

it("a request that another tab has refused does not start when the first gets its place back", async () => {
  const { server, gm, other, player } = await twoGms();
  const before = agreedState(server);
  // The first tab is busy with a job that hangs, so the request waits behind it.
  gm.queue.chore(() => new Promise(() => undefined));
  const asked = player.request(use("step"));
  await pass(100);
  other.vetoes = isCommit;
  void other.election.takeOver();
  await pass(500);
  expect(await asked).toMatchObject({ outcome: "vetoed" });
  void gm.election.takeOver();
  await pass();
  expect(server.serving).toBe(gm);
  expect(agreedState(server)).toEqual(before);
});

it("a refused request is not sent on to the next tab", async () => {
  const { server, gm, other, player } = await twoGms();
  gm.vetoes = isCommit;
  const asked = player.request(use("step"));
  await pass(15);
  const release = player.up.stall();
  await pass(200);
  void other.election.takeOver();
  await pass(200);
  release();
  expect(await outcomeOf(player, asked)).toBe("vetoed");
  expect(agreedState(server).ledger).not.toContain("use step");
});
