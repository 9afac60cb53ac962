/** The GM's tab is cut off before and after each write of each command. It ends paid and applied, or neither. */
import { describe, expect, it } from "vitest";
import { agreedState, isCommit, must, outcomeOf, rehearse, SCENARIOS, stage } from "./evening";
import type { MemoryServer, Notice } from "./memory-server";
import type { MemoryTab } from "./memory-tab";

/** A GM who is told to reload does so. */
function dropBriefly(notice: Notice) {
  return (server: MemoryServer, gm: MemoryTab) => {
    server.drop(gm, notice);
    setTimeout(() => server.reconnect(gm), 500);
    gm.freshness.fellBehind.on(() => setTimeout(() => server.reload(gm), 2000));
  };
}

function closeFor(successor: string) {
  return (server: MemoryServer, gm: MemoryTab) => {
    server.close(gm);
    setTimeout(() => server.join(successor), 500);
  };
}

const CUTS = {
  "the same GM returns": closeFor("gm"),
  "another GM comes": closeFor("gm2"),
  "the connection drops": dropBriefly("at once"),
  "the connection drops, and the tab finds out late": dropBriefly("late"),
};

describe.each(Object.entries(CUTS))("%s", (_title, cut) => {
  it.each(Object.keys(SCENARIOS))("during %s", async (name) => {
    const { before, after, writes } = await rehearse(name);
    for (let nth = 1; nth <= writes.length; nth++) {
      for (const moment of ["before", "after"]) {
        const { server, gm, player, asker, command } = await stage(name);
        let count = 0;
        server.onWrite = (_tab, _update, when) => {
          if (when !== moment || ++count !== nth) return false;
          cut(server, gm);
          return true;
        };
        const asked = asker.request(command);
        const outcome = await outcomeOf(asker, asked);
        const where = `cut ${moment} write ${nth}, answered ${outcome}`;
        const isPaid = server.writes.some(({ update }) => isCommit(update));
        if (asker === player) expect(outcome, where).toBe(isPaid ? "ok" : "expired");
        else if (outcome === "ok" || outcome === "expired") expect(isPaid, where).toBe(outcome === "ok");
        expect(agreedState(server), where).toEqual(isPaid ? after : before);
        expect(player.finished, where).toEqual(isPaid ? [(await asked).id] : []);
        await must(server.serving!, { type: "addMiraculous", deed: "The table is still served" });
      }
    }
  });
});
