// Two laws of hit points, over random fights in every system's own step. The expected state always comes from playing
// the other history. LAW_RUNS sets how many histories each law is tried on.
import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isUndone } from "../../../src/rules/model/history";
import { runsOr } from "../laws/histories";
import { Fight, fights, fightsWithUndos, sequels, type Step, systems } from "./fight";

const RUNS = runsOr(400);
const LONG = { timeout: 3_600_000 };

/** Checks a law, which says what each history came to, and prints how often that was. */
function check(name: string, histories, law: (...args) => string[]) {
  const counts: Record<string, number> = {};
  const property = fc.property(systems, ...histories, (...args) => {
    for (const key of ["histories", ...law(...args)]) counts[key] = (counts[key] ?? 0) + 1;
  });
  fc.assert(property, RUNS);
  if (process.env.LAW_RUNS) console.log(name, counts);
  return counts;
}

/** What happened in a fight, but for its undos and what they took back. */
function withoutUndone({ happened, entries, game }: Fight): Step[] {
  const { history } = game.context();
  return happened.flatMap((step) => {
    if (!isUndone(history, entries.get(step.id)?.[0] ?? "")) return step.do === "undo" ? [] : step;
    // Of a typed loss, only the click that gave back fate's share can be undone.
    return step.do === "apply" && !step.dealt ? { ...step, how: "typed and left" } : [];
  });
}

const REACH_BACK = ["reroll", "foeRerolls", "rerollDeathSave", "settle", "halveDamage", "negateDamage", "strideAway"];

/**
 * Plays the other history. There is none to compare with if something could not happen in it (a death save by someone
 * who is up, say) and a later step changes the past, since that may have made it possible after all.
 */
function otherHistory(system, steps: Step[]) {
  const other = new Fight(system, true).play(steps);
  const isSkipped = ({ id }: Step) => !other.happened.some((step) => step.id === id);
  // A loss that the GM insisted on stands, even if its roll would never have been made.
  if (steps.some((step) => step.despite && step.how === "typed and left" && isSkipped(step))) return undefined;
  const skipped = steps.findIndex(isSkipped);
  return skipped >= 0 && steps.slice(skipped + 1).some((step) => REACH_BACK.includes(step.do)) ? undefined : other;
}

describe("the laws of hit points", () => {
  test("B8 after an undo, a creature is as in the same history without what was undone", LONG, () => {
    const counts = check("Undo", [fightsWithUndos, fc.nat(4)], (system, steps, of) => {
      const fight = new Fight(system).play([...steps, { id: steps.length, do: "undo", of }]);
      const other = otherHistory(system, withoutUndone(fight));
      if (!other) return ["no other history"];
      assert.deepEqual(fight.body, other.body);
      const seen = [...fight.seen];
      return seen.length === 3 ? [...seen, "all three"] : seen;
    });
    expect(counts["all three"]).toBeGreaterThan(RUNS.numRuns / 25);
  });

  test("S33 S37 B1 a reduction, a miss or a Stride ends the same before the damage as after it", LONG, () => {
    const fates = fc.constantFrom(
      { do: "halveDamage" },
      { do: "negateDamage" },
      { do: "strideAway" },
      { do: "reroll", face: 4 },
    );
    const counts = check("Early or late", [fights, sequels, fates, fc.nat(2)], (system, first, then, fate, of) => {
      const later = then.map((step) => ({ ...step, id: step.id + 101 }));
      const clicked = (step: Step) => (step.how === "typed and left" ? { ...step, how: "typed" } : step);
      const late = new Fight(system).play([...first, { ...fate, id: 100, of }, ...later].map(clicked));
      const paid = late.happened.find(({ id }) => id === 100);
      const isMiss = fate.do !== "reroll" || late.rollOf(paid?.of)?.step.do === "attack";
      if (!paid || !isMiss) return ["nothing to compare"];
      const others = late.happened.filter((step) => step !== paid);
      const rolled = others.findLastIndex(
        ({ id, do: name, of }) => id === paid.of || (name === "rollDamage" && of === paid.of),
      );
      const early = otherHistory(system, others.toSpliced(rolled + 1, 0, paid));
      // Of two rerolls of one die the later stands, so their order is no accident.
      const isRerolledTwice =
        fate.do === "reroll" && others.some((step) => /^(reroll|foeRerolls)$/.test(step.do) && step.of === paid.of);
      if (!early || isRerolledTwice || early.refusals.get(paid.id) === "cannot-act") return ["no other history"];
      assert.deepEqual(late.body, early.body);
      const hadLanded = others.some(({ id, do: name, of }) => id < 100 && name === "apply" && of === paid.of);
      return [...late.seen, ...(hadLanded ? ["paid after it landed"] : [])];
    });
    expect(counts["paid after it landed"]).toBeGreaterThan(RUNS.numRuns / 25);
  });
});
