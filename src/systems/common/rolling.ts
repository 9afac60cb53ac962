import type { ArmedEffects } from "../adapter";

/** Has a roll ask for no physical dice, where the system has no option for that. The GM's queue must not wait. */
export function unattended(roll: { evaluate: (options?: object) => unknown }): void {
  const evaluate = roll.evaluate.bind(roll);
  roll.evaluate = (options) => evaluate({ ...options, allowInteractive: false });
}

/** Gives armed effects back if the dice have not begun by then. A later listener may veto a roll, and no hook reports that. */
export function releaseUnlessRolled(armed: ArmedEffects, roll: object, delay = 0): void {
  setTimeout(() => {
    if (!("_evaluated" in roll && roll._evaluated)) armed.release();
  }, delay);
}
