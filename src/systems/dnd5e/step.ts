/** Life and death in D&D 5e. The system counts death saves, and leaves the rest for the table to mark. */
import { CRITICAL_SUCCESS, FAILURE, SUCCESS } from "../../rules/model/degrees";
import type { Body, Happening, Life, Marks, Step } from "../../rules/model/hit-points";

const AWAKE: Marks = { dead: 0, stable: 0, unconscious: 0, success: 0, failure: 0 };

/** What is left of a blow at 0 hit points kills if it reaches the maximum. Any blow to the fallen is a failed save. */
function afterLoss({ marks, stats }: Body, amount: number, critical: boolean | undefined, { hp }: Body): Marks {
  const isMassive = amount - hp.value - hp.temp >= stats.max;
  if (isMassive) return { dead: 1, stable: 0, unconscious: 1 };
  const failures = hp.value > 0 || !amount ? 0 : critical ? 2 : 1;
  return { stable: 0, unconscious: 1, failure: (marks.failure ?? 0) + failures };
}

function afterSave({ marks: { success = 0, failure = 0 }, stats }: Body, outcome: number): Marks {
  if (outcome < SUCCESS) return { failure: failure + (outcome === FAILURE ? 1 : 2) };
  if (outcome === CRITICAL_SUCCESS) return AWAKE;
  return success + 1 >= (stats.successLimit ?? 3) ? { stable: 1, success: 0, failure: 0 } : { success: success + 1 };
}

/** A table that takes a failure back, or marks someone stable, has said that they live. */
function afterEdit({ marks }: Body, before: Body): Marks {
  const change = (key: string): number => (marks[key] ?? 0) - (before.marks[key] ?? 0);
  const lives = change("stable") > 0 || (change("failure") < 0 && before.marks.failure === before.stats.failureLimit);
  return lives && change("dead") <= 0 ? { dead: 0 } : {};
}

function marksAfter(body: Body, happening: Happening, before: Body): Marks {
  const { value } = body.hp;
  switch (happening.type) {
    case "loss":
      return value > 0 || body.marks.dead ? {} : afterLoss(body, happening.amount, happening.critical, before);
    case "gain":
      return value > 0 && before.hp.value <= 0 ? AWAKE : {};
    case "deathSave":
      return afterSave(body, happening.outcome);
    case "rescue":
      // Falling unconscious brings Prone with it. Marking that too lets an undo take it off again.
      return happening.awake ? AWAKE : { ...AWAKE, prone: 1, stable: 1, unconscious: 1 };
    case "edit":
      return afterEdit(body, before);
  }
}

function lifeOf({ hp, marks, stats }: Body): Life {
  if (marks.dead) return "dead";
  if (hp.value > 0) return "up";
  return marks.stable || (marks.success ?? 0) >= (stats.successLimit ?? 3) ? "stable" : "dying";
}

export const step: Step = (body, happening, before) => {
  const { failureLimit = 3, borrowedHp } = body.stats;
  // A form that runs out of its own hit points only ends.
  if (borrowedHp) return { ...body, life: body.marks.dead ? "dead" : "up" };
  const revives = happening.type === "deathSave" && happening.outcome === CRITICAL_SUCCESS;
  const hp = revives ? { ...body.hp, value: 1 } : body.hp;
  const marks = { ...body.marks, ...marksAfter(body, happening, before) };
  if (!hp.value && (marks.failure ?? 0) >= failureLimit) Object.assign(marks, { dead: 1, failure: failureLimit });
  return { ...body, hp, marks, life: lifeOf({ ...body, hp, marks }) };
};
