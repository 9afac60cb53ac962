import fc from "fast-check";
import { expect, test } from "vitest";
import { afterDamage } from "../documents";
import { playing } from "../game";

test("S33 paid before or after, and in any order, hit points end as if the smaller amounts had been dealt", () => {
  const blow = fc.record({
    amount: fc.integer({ min: 1, max: 25 }),
    effect: fc.constantFrom(undefined, "halveDamage", "negateDamage"),
    /** How many hits land before it is paid for: none means before its own. */
    wait: fc.nat(4),
  });
  const pools = fc.record({ value: fc.integer({ min: 1, max: 40 }), temp: fc.nat(8), buffer: fc.nat(4) });
  const ends = (hp, floor, blows) => {
    const game = playing({ ann: "moderate ".repeat(5) });
    Object.assign(game.actors.ann, { hp, floor, max: 200 });
    const sources = blows.map(() => game.damage("orc"));
    const pay = (isDue) =>
      blows.forEach(({ effect, wait }, i) => effect && isDue(i, wait) && game.use("ann", effect, sources[i]));
    blows.forEach(({ amount }, now) => {
      pay((i, wait) => !wait && i === now);
      game.land("ann", amount, sources[now]);
      pay((i, wait) => wait && Math.min(i + wait, blows.length) === now + 1);
    });
    const smaller = blows.map(({ amount, effect }) => (effect ? (effect === "halveDamage" ? amount >> 1 : 0) : amount));
    const expected = smaller.reduce((left, amount) => afterDamage(left, amount, floor), hp);
    expect(game.actors.ann.hp).toEqual(expected);
    expect(game.actors.ann.state.dying > 0).toBe(expected.value < (floor ? 1 : 0));
  };
  fc.assert(fc.property(pools, fc.boolean(), fc.array(blow, { minLength: 1, maxLength: 5 }), ends), {
    seed: 33,
    numRuns: 300,
  });
});
