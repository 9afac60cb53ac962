/** Life and death in Pathfinder 1e. The system sets no condition from hit points, so the rules' thresholds are here. */
import type { Body, Happening, Life, Marks, Step } from "../../rules/model/hit-points";

const AWAKE: Marks = { dead: 0, dying: 0, stable: 0, unconscious: 0, deathEffect: 0 };
const STABLE: Marks = { ...AWAKE, stable: 1, unconscious: 1 };
const DYING: Marks = { ...AWAKE, dying: 1, unconscious: 1 };

/** Dead at minus the Constitution score, or twice that for the mythic, who are Hard to Kill (M7); or with no score left. */
function isSlain({ hp, marks, stats: { max, con = 0, conLost, mythic } }: Body): boolean {
  // A new actor has no hit dice yet, and so 0 hit points.
  if (max <= 0) return false;
  // A creature without Constitution is destroyed at 0. Cheat Death leaves even that one stable at -1.
  const hasCheatedDeath = !!marks.stable && hp.value >= -1;
  return !!conLost || (hp.value <= -con * (mythic ? 2 : 1) && !hasCheatedDeath);
}

/** Below 0 hit points, or with more nonlethal damage than there are hit points left. */
const isOutCold = ({ hp, stats }: Body): boolean => hp.value < 0 || stats.maxBuffer - hp.buffer > hp.value + hp.temp;

function marksAfter(body: Body, happening: Happening, before: Body): Marks {
  const { hp, marks, stats } = body;
  if (happening.type === "rescue") return happening.awake ? AWAKE : STABLE;
  const isLethal = happening.type === "loss" && hp.value < before.hp.value;
  // A death by the rules alone ends when its cause does. One that the table has marked ends only by healing.
  const isRaised = hp.value > before.hp.value || (isSlain(before) && !isSlain(body) && !!before.marks.dead);
  if (marks.dead && !isRaised) return {};
  if (hp.value < 0 && (isLethal || marks.dead)) return stats.mythic ? STABLE : DYING;
  if (happening.type === "edit" && !marks.dead) return {};
  if (hp.value < 0) return {};
  if (isOutCold(body)) return { ...AWAKE, unconscious: 1 };
  return before.life === "up" ? {} : AWAKE;
}

function lifeOf(body: Body): Life {
  const { hp, marks, stats } = body;
  if (marks.dead) return "dead";
  const isDown = stats.hpUnknown ? !!(marks.stable || marks.dying) : hp.value < 0;
  if (isDown) return marks.stable || stats.mythic ? "stable" : "dying";
  return !stats.hpUnknown && isOutCold(body) ? "stable" : "up";
}

export const step: Step = (body, happening, before) => {
  const marks = { ...body.marks, ...marksAfter(body, happening, before), ...(body.hp.value && { disabled: 0 }) };
  if (isSlain({ ...body, marks })) {
    // Only a loss of hit points is one that Cheat Death answers.
    const isByOtherMeans = !!body.stats.conLost || (happening.type !== "loss" && !isSlain(before));
    Object.assign(marks, { dead: 1, dying: 0, stable: 0, ...(isByOtherMeans && { deathEffect: 1 }) });
  }
  return { ...body, marks, life: lifeOf({ ...body, marks }) };
};
