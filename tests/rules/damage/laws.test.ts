// The laws of hit points, over random fights in every system's own step. The expected state comes from playing the
// other history, or from the sheet. LAW_RUNS sets how many histories each law is tried on.
import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isUndone } from "../../../src/rules/model/history";
import { bodyOf } from "../bodies";
import { runsOr } from "../laws/histories";
import { Fight, fights, fightsWithUndos, sequels, type Step, systems } from "./fight";

const RUNS = runsOr(400);
const LONG = { timeout: 3_600_000 };

/** What a law says of a history: what happened in it, or why there is nothing to compare it with. */
type Finding = string[] | string;

/** Checks a law, and prints how often each thing was found. A history that was not compared does not count as a run. */
function check(name: string, histories, law: (...args) => Finding) {
  const counts: Record<string, number> = {};
  const property = fc.property(systems, ...histories, (...args) => {
    const found = law(...args);
    const isCompared = Array.isArray(found);
    for (const key of isCompared ? ["compared", ...found] : [`not compared: ${found}`])
      counts[key] = (counts[key] ?? 0) + 1;
    fc.pre(isCompared);
  });
  fc.assert(property, { ...RUNS, maxSkipsPerRun: 1 });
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

const REDUCTIONS = ["halveDamage", "negateDamage"];
const REACH_BACK = [...REDUCTIONS, "reroll", "foeRerolls", "rerollDeathSave", "settle", "strideAway"];

/** A reduction is refused while it would give nothing back. It is paid again if its roll then lands once more. */
function playAgain(system, steps: Step[]): Fight {
  const other = new Fight(system, true);
  const isPutOff = (step: Step) => REDUCTIONS.includes(step.do) && other.refusals.get(step.id) === "no-effect";
  for (const step of steps) {
    other.take(step);
    if (step.do === "apply") other.play(steps.filter((one) => one.of === step.of && isPutOff(one)));
  }
  return other;
}

/**
 * Plays the other history. There is none to compare with if something could not happen in it (a death save by someone
 * who is up, say) and a later step changes a roll from before it, since that may have made it possible after all.
 */
function otherHistory(system, steps: Step[]): Fight | string {
  const other = playAgain(system, steps);
  const isSkipped = ({ id }: Step) => !other.happened.some((step) => step.id === id);
  // A loss that the GM insisted on stands, even if its roll would never have been made.
  if (steps.some((step) => step.despite && step.how === "typed and left" && isSkipped(step)))
    return "a loss typed against the card has no roll";
  const isInDoubt = steps.some((step, place) => {
    const roll = steps.findIndex(({ id }) => id === step.of);
    return REACH_BACK.includes(step.do) && steps.slice(roll + 1, place).some(isSkipped);
  });
  return isInDoubt ? "a step is impossible until the past changes" : other;
}

const FATES = [{ do: "halveDamage" }, { do: "negateDamage" }, { do: "strideAway" }, { do: "reroll", face: 4 }];
/** The id of the step that comes early or late. The steps after it count on from there. */
const PAID = 100;

const isRerollOf = (roll?: number) => (step: Step) => ["reroll", "foeRerolls"].includes(step.do) && step.of === roll;

/**
 * Damage that landed by a reroll is put to the GM when that reroll is undone. Whether a fight has such a ruling, for
 * which the other history had no button.
 */
function hasRulingOnUndo({ happened }: Fight, other: Fight): boolean {
  return happened.some((step, place) => {
    if (!["ruled", "corrected"].includes(step.how!) || other.happened.some(({ id }) => id === step.id)) return false;
    const before = happened.slice(0, place);
    const reroll = before.find(isRerollOf(step.of));
    const applied = reroll && before.find((one) => one.do === "apply" && one.of === step.of && one.id > reroll.id);
    return !!applied && before.some((one) => one.do === "undo" && one.id > applied.id);
  });
}

/** Pays for the first of these fates that is on offer: on a roll that has landed if it can, and `back` rolls ago. */
function payForOne(fight: Fight, fates: typeof FATES, back: number): Step | undefined {
  const { happened } = fight;
  const rolls = happened.filter((step) => step.do === "attack" || step.do === "area").reverse();
  const inTurn = [...rolls.slice(back), ...rolls.slice(0, back)];
  const landed = inTurn.filter(({ id }) => happened.some((step) => step.do === "apply" && step.of === id));
  for (const roll of new Set([...landed, ...inTurn])) {
    // Only an attack can be made to miss. Of two rerolls of one die the later stands, so their order is no accident.
    const canMiss = roll.do === "attack" && !happened.some(isRerollOf(roll.id));
    for (const fate of fates.filter((one) => canMiss || one.do !== "reroll")) {
      fight.take({ ...fate, id: PAID, of: roll.id });
      if (happened.at(-1)!.id === PAID) return happened.at(-1);
    }
  }
  return undefined;
}

describe("the laws of hit points", () => {
  test("B8 after an undo, a creature is as in the same history without what was undone", LONG, () => {
    const counts = check("Undo", [fightsWithUndos, fc.nat(4)], (system, steps, of) => {
      const fight = new Fight(system).play([...steps, { id: steps.length, do: "undo", of }]);
      const other = otherHistory(system, withoutUndone(fight));
      if (typeof other === "string") return other;
      if (hasRulingOnUndo(fight, other)) return "the GM ruled on what an undo left in doubt";
      assert.deepEqual(fight.body, other.body);
      const seen = [...fight.seen];
      return seen.length === 3 ? [...seen, "all three"] : seen;
    });
    expect(counts["all three"]).toBeGreaterThan(RUNS.numRuns / 25);
  });

  test("S33 S37 B1 a reduction, a miss or a Stride ends the same before the damage as after it", LONG, () => {
    const fates = fc.shuffledSubarray(FATES, { minLength: FATES.length });
    const clicked = (step: Step) => (step.how === "typed and left" ? { ...step, how: "typed" } : step);
    const counts = check("Early or late", [fights, sequels, fates, fc.nat(2)], (system, first, then, order, back) => {
      const late = new Fight(system).play(first.map(clicked));
      const paid = payForOne(late, order, back);
      if (!paid) return "nothing can be paid for";
      late.play(then.map((step) => clicked({ ...step, id: PAID + 1 + step.id })));
      const others = late.happened.filter((step) => step !== paid);
      const rolled = others.findLastIndex(
        ({ id, do: name, of }) => id === paid.of || (name === "rollDamage" && of === paid.of && id < PAID),
      );
      const early = otherHistory(system, others.toSpliced(rolled + 1, 0, paid));
      if (typeof early === "string") return early;
      if (early.refusals.get(PAID) === "cannot-act") return "too badly hurt to pay early";
      assert.deepEqual(late.body, early.body);
      const hadLanded = others.some(({ id, do: name, of }) => id < PAID && name === "apply" && of === paid.of);
      return [...late.seen, paid.do, ...(hadLanded ? ["paid after it landed"] : [])];
    });
    expect(counts["paid after it landed"]).toBeGreaterThan(RUNS.numRuns / 4);
  });

  test("a list comes to the sheet's hit points, however the maximum has moved", LONG, () => {
    const edit = fc.record({ max: fc.integer({ min: 5, max: 45 }), lost: fc.nat(4), hit: fc.nat(3) });
    check("The sheet", [fights, fc.array(edit, { minLength: 1, maxLength: 4 })], (system, steps, edits) => {
      const { game } = new Fight(system).play(steps);
      const { ann } = game.actors;
      for (const { max, lost, hit } of edits) {
        Object.assign(ann, { max, hp: { ...ann.hp, value: max - lost } });
        assert.deepEqual(bodyOf(ann).hp, ann.hp);
        if (hit) game.hit("ann", hit);
      }
      return [];
    });
  });
});
