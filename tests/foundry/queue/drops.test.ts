/** A tab loses its connection and regains it. Foundry replays nothing that it missed. */
import { describe, expect, it } from "vitest";
import { agreedState, ANN, ask, isCommit, must, newGame, ORC, outcomeOf, pass, seat, stateOn, use } from "./evening";
import type { MemoryServer } from "./memory-server";
import type { MemoryTab } from "./memory-tab";

const DEED = { type: "addMiraculous", deed: "Held the bridge" };

const writesBy = (server: MemoryServer, tab: MemoryTab) => server.writes.filter((write) => write.tab === tab);

describe.each(["noticed drop", "unnoticed drop"] as const)("after a %s", (link) => {
  async function missing(server: MemoryServer, tab: MemoryTab, play: () => Promise<unknown>) {
    server.drop(tab, link);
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
    await pass(100);
    await must(player, use("step"));
    expect(writesBy(server, other)).toEqual([]);
    expect(agreedState(server).ledger).toEqual([...ledger, "use step"]);
  });

  it("a burn and an injury stand, though the GM who missed them sees later writes and then takes over", async () => {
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
    await pass(100);
    await must(player, use("bonusAfter", roll));
    expect(agreedState(server).actors[ANN].hero).toEqual(["burn", "injury", "spend"]);
  });

  it("a laptop that slept through an evening catches up before it starts a session", async () => {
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
    await must(laptop.latest, start);
    expect(agreedState(server).ledger.slice(-3)).toEqual(["addMiraculous", "use step", "startSession"]);
  });

  it.each(["p1", "gm"])("a hit that the only GM missed is halved rightly, when %s asks", async (user) => {
    const game = newGame();
    game.hit(ANN, 2);
    const [server, gm, player] = await seat(game, "gm", "p1");
    game.hit(ANN, 16);
    await missing(server, gm, async () => void player.edit(({ actors }) => (actors[ANN] = game.actors[ANN])));
    if (user === "gm") expect(await ask(gm, use("halveDamage"))).toBe("behind");
    await must(user === "gm" ? gm.latest : player, use("halveDamage"));
    expect(agreedState(server).actors[ANN].hp).toBe(10);
  });

  it("the only GM, having missed the answer to its own commit, still applies it", async () => {
    const game = newGame();
    const roll = game.roll(ANN, 8);
    const [server, gm, player] = await seat(game, "gm", "p1");
    server.onWrite = (_tab, update, when) => {
      if (when !== "after" || !isCommit(update)) return;
      server.drop(gm, link);
      setTimeout(() => server.reconnect(gm), 200);
    };
    const asked = player.request(use("reroll", roll));
    await pass(5000);
    expect(await asked, "it is told in time").toMatchObject({ outcome: "ok" });
    expect(agreedState(server).bought).toMatchObject([[{ face: 14 }]]);
  });

  it("a player who missed a new round is told to reload, not that it is too late", async () => {
    const game = newGame().fight(ANN, ORC);
    const [server, gm, player] = await seat(game, "gm", "p1");
    const roll = game.roll(ANN, 8);
    game.next(4);
    await missing(server, player, async () => void gm.edit((documents) => (documents.encounter = game.encounter)));
    void player.edit(({ messages }) => Object.assign(messages, game.documents.messages));
    await pass(100);
    expect(await ask(player, use("reroll", roll))).toBe("behind");
    expect(player.freshness.isBehind).toBe(true);
  });

  it("a player who missed the GM's reload is told to reload within two seconds", async () => {
    const [server, gm, player] = await seat(newGame(), "gm", "p1");
    await missing(server, player, async () => void server.reload(gm));
    const asked = player.request(use("step"));
    await pass(2000);
    expect(player.freshness.isBehind).toBe(true);
    expect(await outcomeOf(player, asked)).toBe("behind");
    await must(server.reload(player), use("step"));
  });

  it("a tab that missed only the archiving of an entry knows that its ledger has a hole", async () => {
    const [server, gm, other] = await seat(newGame(), "gm", "gm2");
    server.onWrite = (_tab, update, when) => {
      if (when === "before" && Object.keys(update)[0].startsWith("entry ")) server.drop(other, link);
    };
    await must(gm, DEED);
    server.onWrite = undefined;
    server.reconnect(other);
    await must(gm, DEED);
    expect(other.freshness.isBehind).toBe(true);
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
