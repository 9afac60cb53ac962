import { describe, expect, test } from "vitest";
import { type Order, reordering } from "../../../src/rules/combat/initiative";

const orderAt = (round: number, turn: number, down = ""): Order => ({
  round,
  turn,
  rows: ["a", "b", "c", "d"].map((id, place) => ({ id, initiative: 40 - place * 10, down: down.includes(id) })),
});

/** Plays two rounds, with one change asked for in the given turn of the first, and lists who finished each turn. */
function play(askedAt: number, id: string, to: number) {
  const order = orderAt(1, 0);
  const acted: string[] = [];
  let waiting = false;
  for (let step = 0; step < 8; step++) {
    Object.assign(order, { round: 1 + Math.floor(step / 4), turn: step % 4 });
    if (step === askedAt || waiting) {
      const plan = reordering(order, id, to);
      waiting = plan === "wait";
      if (!waiting) {
        expect(plan).toEqual({ turn: order.turn });
        order.rows.find((row) => row.id === id)!.initiative = to;
        order.rows.sort((a, b) => b.initiative! - a.initiative! || b.id.localeCompare(a.id));
      }
    }
    acted.push(order.rows[order.turn].id);
  }
  return { rounds: [acted.slice(0, 4).join(""), acted.slice(4).join("")], waiting };
}

describe("B1 a changed initiative", () => {
  test("in the first turn the round goes on from the new top", () => {
    expect(play(0, "d", 45).rounds).toEqual(["dabc", "dabc"]);
    expect(play(0, "a", 5).rounds).toEqual(["bcda", "bcda"]);
  });

  test("later it waits where it would carry someone past the tracker, and only there", () => {
    expect(play(1, "d", 45).rounds).toEqual(["abcd", "dabc"]);
    expect(play(1, "a", 5).rounds).toEqual(["abcd", "bcda"]);
    expect(play(1, "d", 25).rounds).toEqual(["abdc", "abdc"]);
  });

  test("gives everyone one turn a round, whoever moves where and when, ties included", () => {
    for (const askedAt of [0, 1, 2, 3])
      for (const id of "abcd")
        for (let to = 5; to <= 45; to += 5) {
          const { rounds, waiting } = play(askedAt, id, to);
          expect([...rounds.map((round) => [...round].sort().join("")), waiting]).toEqual(["abcd", "abcd", false]);
        }
  });

  test("the first turn is the first that is not skipped", () => {
    expect(reordering(orderAt(1, 1, "a"), "d", 35)).toEqual({ turn: 1 });
    expect(reordering(orderAt(1, 1, "a"), "d", 45)).toEqual({ turn: 0 });
    expect(reordering(orderAt(1, 1, "ac"), "b", 5)).toEqual({ turn: 2 });
  });

  test("before the combat starts nothing waits", () => {
    expect(reordering(orderAt(0, 2), "d", 45)).toEqual({ turn: 2 });
  });
});
