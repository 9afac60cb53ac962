/** The system has no hook before a check, so the adapter wraps the method that rolls every one. */
import type { Twice } from "../../rules/model/world";
import { attempt } from "../../util/attempt";
import { MODULE_ID } from "../../util/module-id";
import type { ArmedEffects, Services, Pending } from "../adapter";
import { wrap, type Wrapped } from "../common/wrap";
import { rememberingCrafting } from "./crafting";
import { systemApi } from "./data";
import { recordOutcomeRules } from "./outcome-rules";
import { ARMED, ARMED_BONUS, kindOf } from "./read";
import type { CheckCallback, CheckContext } from "./system";

/** The modifiers of a check. */
interface Modifiers {
  push(modifier: object): unknown;
}

/** Whether a check has fortune and misfortune of its own: from a trait, from rolling twice, or from a substitution. */
function luckOf({ options = [], rollTwice, substitutions }: CheckContext): { fortune: boolean; misfortune: boolean } {
  const traits = [...options, substitutions?.find(({ selected }) => selected)?.effectType];
  return {
    fortune: traits.includes("fortune") || rollTwice === "keep-higher",
    misfortune: traits.includes("misfortune") || rollTwice === "keep-lower",
  };
}

function ownTwice(context: CheckContext): Twice {
  const { fortune, misfortune } = luckOf(context);
  return fortune === misfortune ? 0 : fortune ? 1 : -1;
}

function pendingOf(context: CheckContext, roller: string): Pending {
  const against = [context.origin, context.target].flatMap((party) => party?.actor?.uuid ?? []);
  return { roller, against, kind: kindOf(context.type), twice: ownTwice(context) };
}

/** Takes the armed effects that go into a check. */
function takeArmedFor(services: Services, context: CheckContext): ArmedEffects | undefined {
  // An effect is charged when its card appears, so a check that posts none would have it for free.
  if (!context.actor || context.createMessage === false) return undefined;
  const { fortune, misfortune } = luckOf(context);
  const pending = pendingOf(context, context.actor.uuid);
  const armed = services.takeArmed(pending);
  if (!armed?.twice || !fortune || !misfortune) return armed;
  // With both, the system throws one die whatever is added. Asking as if it were rolled twice leaves only a bonus.
  armed.release();
  const bonusOnly = services.takeArmed({ ...pending, twice: armed.twice });
  return bonusOnly && { ...bonusOnly, twice: 0 };
}

function putIn(armed: ArmedEffects, modifiers: Modifiers, context: CheckContext): void {
  const changesDice = armed.ids.some((id) => !armed.bonusIds?.includes(id));
  // The caller may hold on to its set, and read what the system adds to it.
  const options = context.options instanceof Set ? (context.options as Set<string>) : new Set(context.options);
  context.options = options;
  for (const id of armed.ids) options.add(ARMED + id);
  for (const id of armed.bonusIds ?? []) options.add(ARMED_BONUS + id);
  if (changesDice && armed.twice) context.rollTwice = armed.twice > 0 ? "keep-higher" : "keep-lower";
  // Given both traits, the system cancels them itself, and says so on the card.
  else if (changesDice) options.add("fortune").add("misfortune");
  if (!armed.bonus) return;
  // Choosing Assurance in the dialog throws no die, so nothing is paid and the bonus must not count.
  const predicate = (context.substitutions ?? []).map(({ slug }) => ({ not: `substitute:${slug}` }));
  modifiers.push(new (systemApi().Modifier)({ slug: MODULE_ID, label: armed.label, modifier: armed.bonus, predicate }));
}

/** Records each check's other outcomes, and puts armed effects into it, before its dialog opens. */
export function armChecks(services: Services): void {
  async function rollCheck(
    wrapped: Wrapped,
    modifiers: Modifiers,
    context: CheckContext = {},
    event?: Event | null,
    callback?: CheckCallback,
  ): Promise<unknown> {
    context.fateShards = attempt(() => recordOutcomeRules(context));
    const armed = takeArmedFor(services, context);
    let roll: unknown;
    try {
      if (armed) putIn(armed, modifiers, context);
      return (roll = await wrapped(modifiers, context, event, rememberingCrafting(context, callback)));
    } finally {
      const threwDie = !!(roll as Roll | null | undefined)?.dice.length;
      if (!threwDie) armed?.release();
    }
  }
  wrap("game.pf2e.Check.roll", rollCheck);
}
