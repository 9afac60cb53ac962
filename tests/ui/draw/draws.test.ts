import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Draws, LINGER_MS, PATIENCE_MS, type Pull, shuffled } from "../../../src/ui/draw/draws";

const SHARDS: Pull[] = [{ tier: "minor" }, { tier: "moderate" }, { tier: "major" }];

function dealt(...holders: string[]) {
  const draws = new Draws(() => undefined);
  draws.begin(holders.map((holder) => ({ deal: "d", holder, name: holder, drawer: holder, shards: SHARDS })));
  return { draws, hidden: () => holders.filter((holder) => draws.unfinished(holder)) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe("the draws", () => {
  test("a hand is hidden until its last shard is out, and no pull goes backwards or past the end", () => {
    const { draws, hidden } = dealt("ann", "bob");
    for (const count of [2, 1]) draws.pullTo("ann", count);
    expect([hidden(), draws.all[0].pulled]).toEqual([["ann", "bob"], 2]);
    draws.pullTo("ann", 99);
    expect([hidden(), draws.all[0].pulled, draws.all[0].pulledBefore]).toEqual([["bob"], 3, 2]);
  });

  test("an untouched draw shows itself after half a minute, and each pull buys more time", () => {
    const { draws, hidden } = dealt("ann", "bob");
    vi.advanceTimersByTime(PATIENCE_MS - 1);
    draws.pullTo("ann", 1);
    expect(hidden()).toEqual(["ann", "bob"]);
    vi.advanceTimersByTime(1);
    expect(hidden()).toEqual(["ann"]);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect(draws.all).toEqual([]);
  });

  test("the GM draws last, and has a half minute of their own", () => {
    const { draws, hidden } = dealt("gm", "ann", "bob");
    draws.pullTo("ann", 3);
    expect(draws.awaitedBy(draws.all[0]).map(({ holder }) => holder)).toEqual(["bob"]);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect([hidden(), draws.awaitedBy(draws.all[0])]).toEqual([["gm"], []]);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect(hidden()).toEqual([]);
  });

  test("a hand's second draw waits behind its first, with a half minute of its own", () => {
    const { draws, hidden } = dealt("ann");
    const deal = (id) => draws.begin([{ deal: id, holder: "ann", name: "ann", drawer: "ann", shards: SHARDS }]);
    deal("second");
    expect(draws.all.map((draw) => draws.awaitedBy(draw).length)).toEqual([0, 1]);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect([hidden(), draws.all.map(({ deal }) => deal)]).toEqual([["ann"], ["second"]]);
    draws.pullTo("ann", 3, "d");
    expect(hidden()).toEqual(["ann"]);
    draws.pullTo("ann", 3, "second");
    deal("third");
    expect(draws.all.map(({ deal }) => deal)).toEqual(["third"]);
  });

  test("a second draw's half minute begins when the first has left the panel", () => {
    const { draws } = dealt("ann");
    draws.begin([{ deal: "second", holder: "ann", name: "ann", drawer: "ann", shards: SHARDS }]);
    draws.pullTo("ann", 3);
    draws.prolong(draws.all[0]);
    vi.advanceTimersByTime(2 * PATIENCE_MS - 1);
    expect(draws.all.map(({ deal }) => deal)).toEqual(["second"]);
    vi.advanceTimersByTime(1);
    expect(draws.all).toEqual([]);
  });

  test("a finished draw leaves by itself, but waits for a player who is reading", () => {
    const { draws } = dealt("ann", "bob");
    for (const holder of ["ann", "bob"]) draws.pullTo(holder, 3);
    draws.prolong(draws.all[1]);
    vi.advanceTimersByTime(LINGER_MS);
    expect(draws.all.map(({ holder }) => holder)).toEqual(["bob"]);
    vi.advanceTimersByTime(PATIENCE_MS);
    expect(draws.all).toEqual([]);
  });

  test("a seed gives one order, and over many deals each shard comes first about as often", () => {
    expect(shuffled(SHARDS, "a")).toEqual(shuffled(SHARDS, "a"));
    const firsts = Array.from({ length: 600 }, (_, i) => shuffled(SHARDS, `${i}deal.ann`)[0]);
    for (const shard of SHARDS) expect(firsts.filter((first) => first === shard).length).toBeGreaterThan(150);
  });
});
