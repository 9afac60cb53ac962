import type { Marks, Step } from "../../rules/model/hit-points";

const AWAKE: Marks = { dead: 0, unconscious: 0, stable: 0 };

/** Whoever has no hit points left is dying, until somebody marks them dead. `stable` is on no sheet. */
export const step: Step = (body, happening, before) => {
  const isDown = body.hp.value <= 0;
  const marks = { ...body.marks };
  if (happening.type === "loss" && isDown) Object.assign(marks, { unconscious: 1, stable: 0 });
  if (happening.type === "gain" && !isDown && before.hp.value <= 0) Object.assign(marks, AWAKE);
  if (happening.type === "rescue") Object.assign(marks, AWAKE, happening.awake ? {} : { unconscious: 1, stable: 1 });
  const fallen = marks.stable ? "stable" : "dying";
  return { ...body, marks, life: marks.dead ? "dead" : isDown ? fallen : "up" };
};
