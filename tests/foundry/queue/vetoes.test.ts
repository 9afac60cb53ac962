/** Another module vetoes a write, or a document is deleted, while a command is being applied. */
import { expect, it } from "vitest";
import { agreedState, ANN, ask, isArchiving, isCommit, must, pass, rehearse, SCENARIOS, stage, use } from "./evening";
import type { Update } from "./records";

const touches = (word: string) => (update: Update) => Object.keys(update).some((key) => key.includes(word));
const setsStatus = touches(" state");

it.each(Object.keys(SCENARIOS))(
  "a veto of any one write of %s leaves it paid and applied, or neither",
  async (name) => {
    const { before, after, writes } = await rehearse(name);
    for (const [i, write] of writes.entries()) {
      const { server, gm, asker, command } = await stage(name);
      let count = 0;
      gm.vetoes = () => count++ === i;
      // A status is tried twice, and an entry that cannot be archived stays in the setting.
      const goesThrough = setsStatus(write) || isArchiving(write);
      expect(await ask(asker, command), `write ${i + 1}`).toBe(goesThrough ? "ok" : "vetoed");
      expect(agreedState(server), `write ${i + 1}`).toEqual(goesThrough ? after : before);
    }
  },
);

it.each(Object.keys(SCENARIOS))("a GM who is cut off while reversing %s leaves it to the next", async (name) => {
  const { before, writes } = await rehearse(name);
  const last = writes.findLast((update) => !isArchiving(update))!;
  if (isCommit(last)) return expect(writes).toHaveLength(2);
  const [kind] = Object.keys(last).at(-1)!.split(" ");
  const vetoes = (update: Update) => (kind === "card" ? touches("card ")(update) : Object.keys(last).at(-1)! in update);
  for (let nth = 1; nth <= 2 * writes.length; nth++) {
    const { server, gm, asker, command } = await stage(name);
    gm.vetoes = vetoes;
    let count = 0;
    server.onWrite = (_tab, _update, when) => {
      if (when === "after" && ++count === nth) server.reload(gm).vetoes = vetoes;
    };
    await ask(asker, command);
    expect(agreedState(server), `cut after write ${nth}`).toEqual(before);
  }
});

it("a status that another module insists on does not cost a character their way back", async () => {
  const { before, after } = await rehearse("cheatDeath");
  const { server, gm, player, command } = await stage("cheatDeath");
  gm.vetoes = setsStatus;
  await must(player, command);
  expect(agreedState(server).actors[ANN]).toEqual({ ...after.actors[ANN], state: before.actors[ANN].state });
});

it("a use whose reversal is vetoed too stays in the ledger, says so, and can be undone", async () => {
  const { server, gm, player, command } = await stage("a spent point in combat");
  const before = agreedState(server);
  let heroWrites = 0;
  gm.vetoes = (update) => touches("message")(update) || (touches(" hero")(update) && ++heroWrites > 1);
  expect(await ask(player, command)).toBe("stuck");
  expect(agreedState(server).actors[ANN].hero).toEqual(["spend"]);
  gm.vetoes = () => false;
  await must(gm, { type: "undo", id: gm.store.saved.ledger.at(-1)!.id });
  expect(agreedState(server)).toMatchObject({ actors: before.actors, bought: before.bought, clocks: before.clocks });
});

it("a roll deleted just after the commit costs nothing, and a combat ended then takes only the lock", async () => {
  for (const record of ["message", "encounter"]) {
    const { server, gm, player, command } = await stage("a spent point in combat");
    const key = [...server.records.keys()].find((one) => one.startsWith(record))!;
    gm.vetoes = (update) => {
      if (isCommit(update) && server.records.has(key)) void server.write(gm, { [key]: null }, false);
      return false;
    };
    expect(await ask(player, command)).toBe(record === "message" ? "gone" : "ok");
    expect(agreedState(server).actors[ANN].hero).toEqual(record === "message" ? [] : ["spend"]);
  }
});

it("entries stay in the setting until they are in the archive, and only until then", async () => {
  const { server, gm, player } = await stage("a reroll");
  const kept = () => server.records.get("table").ledger.length;
  gm.vetoes = isArchiving;
  for (let i = 0; i < 3; i++) await must(player, use("step"));
  expect(kept()).toBe(3);
  gm.vetoes = () => false;
  await must(player, use("step"));
  await must(player, use("stride"));
  expect(kept()).toBe(1);
  expect(agreedState(server).ledger.filter((line) => line.startsWith("use"))).toHaveLength(5);
});

it("a card that is deleted once its entry is finished is not posted again by the next tab", async () => {
  const { server, gm, player } = await stage("a reroll");
  await must(player, use("step"));
  void server.write(gm, { [`card ${player.finished[0]}`]: null }, false);
  await pass(100);
  server.reload(gm);
  await pass();
  expect(agreedState(server).cards).toBe(0);
});
