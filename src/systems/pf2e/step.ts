/**
 * Life and death in Pathfinder 2e. The system adds no condition when a creature drops. `unconscious` is not the one that
 * Dying grants, and `slain` and `deathEffect`, for a death that came at once, are on no sheet.
 */
import type { Body, Happening, Life, Marks, Step } from "../../rules/model/hit-points";

const MOST_WOUNDED = 3;

/** What each outcome of a recovery check does to Dying. */
const RECOVERY = [2, 1, -1, -2];

const ALIVE: Marks = { dead: 0, slain: 0, deathEffect: 0 };

/** Whoever stops dying is wounded once more. */
const noLongerDying = ({ dying, wounded = 0 }: Marks): Marks => ({
  dying: 0,
  wounded: dying ? Math.min(MOST_WOUNDED, wounded + 1) : wounded,
});

/** A blow that leaves no hit points. Whoever drops is Dying 1 plus their Wounded value, and a critical hit adds one. */
function afterBlow({ marks, stats }: Body, { amount, critical, kills }: Extract<Happening, { type: "loss" }>): Marks {
  const { dying = 0, wounded = 0 } = marks;
  const isSlain = !!kills || amount >= (stats.massive ?? Infinity);
  const slain: Marks = isSlain ? { dead: 1, slain: 1, deathEffect: Number(kills === "deathEffect") } : {};
  if (stats.npc && !dying) return { dead: 1, ...slain };
  const worse = (dying && !amount ? 0 : 1) + Number(!!critical && amount > 0);
  return { dying: (dying || wounded) + worse, unconscious: 0, ...slain };
}

function afterRecovery({ marks }: Body, outcome: number): Marks {
  const dying = (marks.dying ?? 0) + (RECOVERY[outcome] ?? 0);
  return dying > 0 ? { dying } : { ...noLongerDying(marks), unconscious: 1 };
}

/** A table that changes Dying, or knocks someone out, has said that they live, unless they were killed outright. */
function afterEdit(body: Body, before: Body): Marks {
  const { hp, marks } = body;
  if (hp.value > 0) return {};
  const isUnmarked = before.life === "up" && !marks.dying && !marks.unconscious && !marks.dead;
  if (isUnmarked) return afterBlow(body, { type: "loss", amount: 0 });
  const change = (key: string): number => (marks[key] ?? 0) - (before.marks[key] ?? 0);
  if (change("dead")) return marks.dead ? {} : ALIVE;
  const knockedOut: Marks = change("unconscious") > 0 ? { dying: 0 } : {};
  return { ...knockedOut, ...((change("unconscious") > 0 || change("dying")) && !marks.slain && ALIVE) };
}

function marksAfter(body: Body, happening: Happening, before: Body): Marks {
  const awake = { ...ALIVE, ...noLongerDying(body.marks), unconscious: 0 };
  switch (happening.type) {
    case "loss":
      return body.hp.value > 0 || body.marks.dead ? {} : afterBlow(body, happening);
    case "gain":
      return body.hp.value > 0 && before.hp.value <= 0 ? awake : {};
    case "deathSave":
      return afterRecovery(body, happening.outcome);
    case "rescue":
      // Unconscious brings Prone, and leaves it behind. Marking that too lets an undo take it off again.
      return happening.awake ? awake : { ...awake, unconscious: 1, prone: 1 };
    case "edit":
      return afterEdit(body, before);
  }
}

const lifeOf = ({ hp }: Body, { dead, dying }: Marks): Life =>
  dead ? "dead" : dying ? "dying" : hp.value > 0 ? "up" : "stable";

export const step: Step = (body, happening, before) => {
  const marks = { ...body.marks, ...marksAfter(body, happening, before) };
  const { deadAt = 4 } = body.stats;
  if (marks.dying && marks.dying >= deadAt) Object.assign(marks, { dead: 1, dying: deadAt });
  return { ...body, marks, life: lifeOf(body, marks) };
};
