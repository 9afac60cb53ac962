/** How many trips through the server each step of a use takes. On the fake clock a trip is exactly 20 ms. */
import { expect, it } from "vitest";
import { isArchiving, isCommit, must, stage } from "./evening";

it.each([
  ["a reroll", 2, 3],
  ["a spent point in combat", 2, 3],
  ["negating damage that has landed", 2, 3],
  ["cheatDeath", 2, 4],
  ["the GM's own reroll", 1, 2],
  ["an undo", 1, 2],
  ["a deal", 1, 2],
  ["a reward", 1, 2],
])("%s is committed on trip %i, and all in place after %i", async (name, commit, trips) => {
  const { server, asker, command } = await stage(name);
  const start = Date.now();
  const seen: { trips: number; isCommit: boolean }[] = [];
  server.onWrite = (_tab, update, when) => {
    // The clients hear of a write half a trip after it reaches the server.
    const trips = Math.round((Date.now() + 10 - start) / 20);
    if (when === "after" && !isArchiving(update)) seen.push({ trips, isCommit: isCommit(update) });
  };
  await must(asker, command);
  expect(seen[0]).toEqual({ trips: commit, isCommit: true });
  expect(seen.at(-1)!.trips).toBe(trips);
});
