import type { Twice } from "../../rules/model/world";
import type { ArmedEffects, Services, Pending } from "../adapter";
import { releaseUnlessRolled, unattended } from "../common/rolling";
import { askersAt } from "./data";
import { kindOf } from "./read";
import type { Action, ActionUse } from "./system";

/** How long a later listener has to veto a check before its armed effects are given back. */
const VETO_MS = 1000;

/** How a formula throws its d20. Undefined for any other stand-in for the d20, which is left alone. */
function twiceIn(formula: string): Twice | undefined {
  const match = /^(?:1?d20|2d20(kh?|kl|dl?|dh)1?)(?=\[|$)/.exec(formula);
  if (!match) return undefined;
  if (!match[1]) return 0;
  return /kl|dh/.test(match[1]) ? -1 : 1;
}

/** The number of d20s and their modifiers, for a way of rolling. */
const diceFor = (twice: Twice): { number: number; modifiers: string[] } =>
  twice ? { number: 2, modifiers: [twice > 0 ? "kh" : "kl"] } : { number: 1, modifiers: [] };

const bonusPart = ({ bonus, label }: ArmedEffects): string => `${bonus}[${label}]`;

/** Takes what is armed for a roll, and notes it in the roll's options. */
function takeArmedFor(
  services: Services,
  pending: Omit<Pending, "twice">,
  die: string,
  options: object,
): ArmedEffects | undefined {
  const twice = twiceIn(die);
  const armed = twice === undefined ? undefined : services.takeArmed({ ...pending, twice });
  if (armed) Object.assign(options, { fateShards: { ids: armed.ids, bonus: armed.bonus } });
  return armed;
}

export function armChecks(services: Services): void {
  Hooks.on("pf1PreD20Roll", (roll, { speaker, chatMessage, subject, reference, fateShardsUnattended }) => {
    if (fateShardsUnattended) unattended(roll);
    const roller = speaker && ChatMessage.getSpeakerActor(speaker)?.uuid;
    if (!roller || roll.isStatic || chatMessage === false) return;
    const [die] = roll.terms;
    const against = askersAt(reference);
    const armed = takeArmedFor(services, { roller, against, kind: kindOf(subject) }, die.formula, roll.options);
    if (!armed) return;
    Object.assign(die, diceFor(armed.twice));
    roll.resetFormula();
    if (armed.bonus) roll.addBonus(bonusPart(armed));
    releaseUnlessRolled(armed, roll, VETO_MS);
  });
}

/** A use of an action that has no card yet. */
interface OpenUse {
  use: ActionUse;
  taken: ArmedEffects[];
  /** Puts back the d20 that was replaced for one attack. */
  restore?: () => void;
}

export function armAttacks(services: Services): void {
  const uses = new WeakMap<Action, OpenUse>();
  const releaseTaken = (action: Action): void => uses.get(action)?.taken.forEach((armed) => armed.release());

  Hooks.on("pf1CreateActionUse", (use) => {
    // A use that was called off after its dice were thrown fires no hook.
    releaseTaken(use.action);
    uses.set(use.action, { use, taken: [] });
  });
  Hooks.on("pf1PreAttackRoll", (action, _config, data, options, parts) => {
    const [open, roller, { d20 }] = [uses.get(action), action.actor?.uuid, data];
    if (!open || !roller) return;
    const against = (open.use.shared.targets ?? []).map((token) => token.document.uuid);
    const armed = takeArmedFor(services, { roller, against, kind: "attack" }, d20?.length ? d20 : "1d20", options);
    if (!armed) return;
    open.taken.push(armed);
    if (armed.bonus) parts.push(bonusPart(armed));
    const { number, modifiers } = diceFor(armed.twice);
    data.d20 = `${number}d20${modifiers.join("")}`;
    open.restore = () => (data.d20 = d20);
  });
  Hooks.on("pf1AttackRoll", (action) => {
    const open = uses.get(action);
    open?.restore?.();
    delete open?.restore;
  });
  Hooks.on("pf1PostActionUse", ({ action }, message) => {
    if (!message) releaseTaken(action);
    uses.delete(action);
  });
}
