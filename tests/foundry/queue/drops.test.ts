/** A tab loses its connection and regains it. Foundry repeats nothing that it missed. */
import { describe, expect, it } from "vitest";
import { agreedState, ANN, ask, isCommit, must, newGame, ORC, pass, seat, stateOn, use } from "./evening";
import type { MemoryServer } from "./memory-server";
import type { MemoryTab } from "./memory-tab";

const DEED = { type: "addMiraculous", deed: "Held the bridge" };

const writesBy = (server: MemoryServer, tab: MemoryTab) => server.writes.filter((write) => write.tab === tab);

describe.each(["at once", "late"] as const)("after a drop that the tab finds out about %s", (notice) => {
  async function missing(server: MemoryServer, tab: MemoryTab, play: () => Promise<unknown>) {
    server.drop(tab, notice);
    await play();
    await pass(100);
    server.reconnect(tab);
    await pass(100);
  }

  it("a second GM who missed uses does not write its table over them", async () => {
    const [server, gm, other, player] = await seat(newGame(), "gm", "gm2", "p1");
    await missing(server, other, async () => {
      await must(player, use("step"));
      await must(player, use("step"));
      await must(gm, DEED);
    });
    const { ledger } = stateOn(gm);
    server.close(gm);
    await pass();
    expect(writesBy(server, other)).toEqual([]);
    server.reload(other);
    await pass(100);
    await must(player, use("step"));
    expect(agreedState(server).ledger).toEqual([...ledger, "use step"]);
  });

  it("a burn and an injury stand, though the GM who missed them sees later writes and then reloads", async () => {
    const game = newGame();
    const roll = game.roll(ANN, 8);
    const [server, gm, other, player] = await seat(game, "gm", "gm2", "p1");
    await missing(server, other, async () => {
      await must(player, use("burnReroll", roll));
      await must(gm, { type: "injury", actor: ANN, text: "A lost eye" });
    });
    await must(gm, DEED);
    expect(other.freshness.isBehind).toBe(true);
    server.close(gm);
    server.reload(other);
    await pass(100);
    await must(player, use("bonusAfter", roll));
    expect(agreedState(server).actors[ANN].hero).toEqual(["burn", "injury", "spend"]);
  });

  it("a laptop that slept through an evening starts no session until it is reloaded", async () => {
    const [server, laptop] = await seat(newGame(), "gm");
    await missing(server, laptop, async () => {
      const desktop = server.join("gm");
      await pass(100);
      await must(desktop, DEED);
      await must(desktop, use("step"));
      server.close(desktop);
    });
    const start = { type: "startSession", seats: [ANN] };
    expect(await ask(laptop, start)).toBe("behind");
    expect(writesBy(server, laptop)).toEqual([]);
    await must(server.reload(laptop), start);
    expect(agreedState(server).ledger.slice(-3)).toEqual(["addMiraculous", "use step", "startSession"]);
  });

  it.each(["p1", "gm"])(
    "a hit that the only GM missed is halved rightly after a reload, when %s asks",
    async (user) => {
      const game = newGame();
      game.hit(ANN, 2);
      const [server, gm, player] = await seat(game, "gm", "p1");
      game.hit(ANN, 16);
      await missing(server, gm, async () => void player.edit(({ actors }) => (actors[ANN] = game.actors[ANN])));
      expect(await ask(user === "gm" ? gm : player, use("halveDamage"))).toBe(user === "gm" ? "behind" : "gm-behind");
      server.reload(gm);
      await pass(100);
      await must(user === "gm" ? gm.latest : player, use("halveDamage"));
      expect(agreedState(server).actors[ANN].hp).toBe(10);
    },
  );

  it("the only GM, having missed the answer to its own commit, applies it after a reload", async () => {
    const game = newGame();
    const roll = game.roll(ANN, 8);
    const [server, gm, player] = await seat(game, "gm", "p1");
    server.onWrite = (_tab, update, when) => {
      if (when !== "after" || !isCommit(update)) return;
      server.drop(gm, notice);
      setTimeout(() => server.reconnect(gm), 200);
    };
    const asked = player.request(use("reroll", roll));
    await pass(2000);
    expect(gm.freshness.isBehind).toBe(true);
    server.reload(gm);
    await pass(3000);
    expect(await asked, "it is told in time").toMatchObject({ outcome: "ok" });
    expect(agreedState(server).bought).toMatchObject([[{ face: 14 }]]);
  });

  it("a player who missed a new round is told to reload, and the GM's tab still judges what they ask", async () => {
    const game = newGame().fight(ANN, ORC);
    const roll = game.roll(ANN, 8);
    const [server, gm, player] = await seat(game, "gm", "p1");
    game.next(4);
    await missing(server, player, async () => void gm.edit((documents) => (documents.encounter = game.encounter)));
    expect(player.freshness.isBehind).toBe(true);
    expect(await ask(player, use("reroll", roll))).toBe("closed");
    await must(player, use("step"));
  });

  it("a player who missed the GM's reload is told to reload, and can ask the new tab meanwhile", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1");
    await missing(server, player, async () => void server.reload(gm));
    await must(player, use("step"));
    expect(player.freshness.isBehind).toBe(true);
  });

  it("a player who missed the GM's return is told to reload, not that there is no GM", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1", "p2");
    server.drop(gm, "at once");
    await pass(100);
    await missing(server, player, async () => server.reconnect(gm));
    expect(await ask(player, use("step"))).toBe("behind");
  });

  it("a tab that missed only the archiving of an entry knows that its ledger has a hole", async () => {
    const [server, gm, other] = await seat(newGame(), "gm", "gm2");
    server.onWrite = (_tab, update, when) => {
      if (when === "before" && Object.keys(update)[0].startsWith("entry ")) server.drop(other, notice);
    };
    await must(gm, DEED);
    server.onWrite = undefined;
    server.reconnect(other);
    await must(gm, DEED);
    expect(other.freshness.isBehind).toBe(true);
  });

  it("a GM whose place was taken meanwhile, and who missed nothing else, can serve again", async () => {
    const [server, gm, other, player] = await seat(newGame(), "gm", "gm2", "p1");
    await missing(server, gm, async () => void other.election.takeOver());
    await must(gm, DEED);
    server.close(other);
    await pass(100);
    await must(player, use("step"));
    expect([server.serving, gm.freshness.isBehind]).toEqual([gm, false]);
  });

  it("a GM who is behind hands over to another GM who comes later", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1");
    await missing(server, gm, async () => void player.edit(({ actors }) => void actors[ANN].hp!.value--));
    const other = server.join("gm2");
    await pass(100);
    expect(server.serving).toBe(other);
    await must(gm, DEED);
    expect(writesBy(server, gm)).toEqual([]);
  });

  it("two tabs that were both away cannot vouch for each other", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1");
    await missing(server, gm, () =>
      missing(server, player, async () => {
        const desktop = server.join("gm");
        await must(desktop, DEED);
        server.close(desktop);
      }),
    );
    await pass();
    expect([gm, player].map(({ freshness }) => freshness.isBehind)).toEqual([true, true]);
    expect(writesBy(server, gm)).toEqual([]);
  });

  it("what the GM asked for during a drop that cost nothing is carried out after it", async () => {
    const [server, gm] = await seat(newGame(), "gm", "p1");
    let asked;
    await missing(server, gm, async () => void (asked = gm.request(DEED)));
    expect(await asked).toMatchObject({ outcome: "ok" });
    expect(agreedState(server).ledger.filter((line) => line === "addMiraculous")).toHaveLength(1);
  });

  it("a GM and a player who missed nothing play on without a reload", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1");
    await missing(server, gm, () => pass(3000));
    await missing(server, player, () => pass(3000));
    await must(player, use("step"));
    await must(gm, DEED);
    expect([gm, player].map(({ freshness }) => freshness.isBehind)).toEqual([false, false]);
  });
});
