import { expect, it, vi } from "vitest";
import { Application } from "../../../src/foundry/queue/apply-entry";

/** A rescue whose writes each end only when the test says so. `sent` lists those that have begun. */
function rescue() {
  const writes = ["hp", "life", "card"].map((type) => ({ type, doc: type === "card" ? "" : "Actor.ann" }));
  const ends = new Map();
  const send = (name) => new Promise((resolve) => ends.set(name, resolve));
  const documents = { isDone: () => false, apply: ({ write }) => send(write.type), beginEarly: () => send("statuses") };
  const over = vi.fn();
  void new Application({ id: "use", type: "use", writes }, documents, false).run(() => true).then(over);
  async function end(name, failure?) {
    ends.get(name)(failure);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { sent: () => [...ends.keys()], end, over };
}

it("posts a card once the hit points are in place, while the statuses are still changing", async () => {
  const { sent, end, over } = rescue();
  expect(sent()).toEqual(["statuses", "hp"]);
  await end("hp");
  expect(sent()).toEqual(["statuses", "hp", "card"]);
  await end("card");
  await end("statuses");
  expect(over).not.toHaveBeenCalled();
  await end("life");
  expect(over).toHaveBeenCalledWith(undefined);
});

it("posts no card if the hit points fail, and lets the statuses arrive before anything is taken back", async () => {
  const { sent, end, over } = rescue();
  await end("hp", "vetoed");
  expect(over).not.toHaveBeenCalled();
  await end("statuses");
  expect(over).toHaveBeenCalledWith("vetoed");
  expect(sent()).toEqual(["statuses", "hp"]);
});
