import { expect, it, vi } from "vitest";
import { Application } from "../../../src/foundry/writes/apply-entry";

/** A rescue whose writes each end only when the test says so. `sent` lists those that have begun. */
function rescue({ wakesFirst = false } = {}) {
  const writes = ["hp", "life", "card"].map((type) => ({ type, doc: type === "card" ? "" : "Actor.ann" }));
  const ends = new Map();
  const send = (name) => new Promise((resolve) => ends.set(name, resolve));
  const documents = {
    isDone: () => false,
    apply: ({ write }) => send(write.type),
    beginEarly: () => send("statuses"),
    goesFirst: () => wakesFirst,
  };
  const over = vi.fn();
  void new Application({ id: "use", type: "use", writes }, documents, false).run(() => true).then(over);
  async function end(name, failure?) {
    ends.get(name)(failure);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { sent: () => [...ends.keys()], end, over };
}

it("sends the hit points, the card and the statuses together, and settles the statuses last", async () => {
  const { sent, end, over } = rescue();
  expect(sent()).toEqual(["card", "hp", "statuses"]);
  for (const name of ["card", "statuses"]) await end(name);
  expect(sent()).not.toContain("life");
  await end("hp");
  expect(over).not.toHaveBeenCalled();
  await end("life");
  expect(over).toHaveBeenCalledWith(undefined);
});

it("where the statuses must change before the hit points, nothing else waits for them", async () => {
  const { sent, end } = rescue({ wakesFirst: true });
  expect(sent()).toEqual(["card", "statuses"]);
  await end("statuses");
  expect(sent()).toEqual(["card", "statuses", "hp"]);
});

it("lets every write arrive before it tells of a failure, so that all can be taken back", async () => {
  const { sent, end, over } = rescue();
  await end("hp", "vetoed");
  await end("statuses");
  expect(over).not.toHaveBeenCalled();
  await end("card");
  expect(over).toHaveBeenCalledWith("vetoed");
  expect(sent()).not.toContain("life");
});
