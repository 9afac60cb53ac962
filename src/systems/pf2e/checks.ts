import type { Choice, Twice } from "../../rules/world";
import type { Host } from "../adapter";
import { attempt } from "../../util/attempt";
import { MODULE_ID } from "../../util/module-id";
import { at, callAt, listAt, stringAt, stringsAt } from "../../util/unknown";
import { wrap } from "../common/wrap";
import { flagAt } from "./flags";
import { ARMED, kindOf, partiesOf, substitutionOf } from "./read";

interface CheckContext {
  options?: Iterable<string>;
  rollTwice?: string | false;
  createMessage?: boolean;
  /** The outcomes of each note that hangs on one. The system saves the context with the card. */
  fateShardsNotes?: string[][];
}

/** The system keeps only the notes of the outcome that it rolls, so which others have any is known only beforehand. */
const notedOutcomes = (context: CheckContext, options: Set<string>): string[][] =>
  listAt(context, "notes").flatMap((note) => {
    const outcomes = stringsAt(note, "outcome");
    const parent = (callAt(note, "rule.item.getRollOptions", "parent") ?? []) as string[];
    return outcomes.length && callAt(note, "predicate.test", [...options, ...parent]) !== false ? [outcomes] : [];
  });

/** Puts armed effects into each check before its dialog opens. The system has no hook for that. */
export function armChecks(host: Host): void {
  wrap("game.pf2e.Check.roll", async (wrapped, check: unknown, context?: CheckContext, ...rest: unknown[]) => {
    const roller = stringAt(context, "actor.uuid");
    // An effect is charged when its card appears, so a check that posts none would have it for free.
    if (!context || !roller || context.createMessage === false) return wrapped(check, context, ...rest);

    const options = new Set(context.options);
    context.fateShardsNotes = attempt(() => notedOutcomes(context, options));
    const has = (effect: string, keep: string): number =>
      Number(options.has(effect) || context.rollTwice === keep || at(substitutionOf(context), "effectType") === effect);
    const [fortune, misfortune] = [has("fortune", "keep-higher"), has("misfortune", "keep-lower")];
    const twice = (fortune - misfortune) as Twice;
    const pending = { roller, against: partiesOf(context, "actor.uuid"), kind: kindOf(context), twice };
    const cancelled = fortune && misfortune;
    let claim = host.claim(pending);
    // The system throws one die for such a check, whatever is added. Nothing stacks, so asking again leaves a bonus.
    if (cancelled && claim?.twice) {
      claim.release();
      claim = host.claim({ ...pending, twice: claim.twice });
    }
    if (!claim) return wrapped(check, context, ...rest);

    let roll: unknown;
    try {
      context.options = options;
      for (const id of claim.ids) options.add(ARMED + id);
      if (claim.twice && !cancelled) context.rollTwice = claim.twice > 0 ? "keep-higher" : "keep-lower";
      // With both traits the system cancels them itself, and says so on the card.
      else if (twice) options.add("fortune").add("misfortune");
      if (claim.bonus) {
        const Modifier = at(game, "pf2e.Modifier") as new (data: object) => object;
        // Choosing Assurance in the dialog throws no die, so nothing is paid and the bonus must not count.
        const predicate = listAt(context, "substitutions").map((one) => ({
          not: `substitute:${String(at(one, "slug"))}`,
        }));
        callAt(check, "push", new Modifier({ slug: MODULE_ID, label: claim.label, modifier: claim.bonus, predicate }));
      }
      return (roll = await wrapped(check, context, ...rest));
    } finally {
      if (!at(roll, "dice.length")) claim.release();
    }
  });
}

export const saves = (actor: Actor.Implementation): Choice[] =>
  ["fortitude", "reflex", "will"].flatMap((id) => {
    const label = stringAt(actor, `saves.${id}.label`);
    return label ? [{ id, label }] : [];
  });

/** Only a blind check never asks for physical dice, so the save is rolled blind and then posted in public. */
export async function rollSave(actor: Actor.Implementation, save: string, dc?: number): Promise<unknown> {
  let posted: unknown;
  await callAt(actor, `saves.${save}.roll`, {
    dc: dc === undefined ? null : { value: dc },
    skipDialog: true,
    createMessage: false,
    // The option is `rollMode` on v13 and `messageMode` on v14.
    rollMode: "blindroll",
    messageMode: "blind",
    async callback(_roll: unknown, _outcome: unknown, draft: ChatMessage.Implementation): Promise<void> {
      const data = draft.toObject();
      Object.assign(flagAt(data, "context") as object, { rollMode: "publicroll", messageMode: "public" });
      posted = await ChatMessage.create({ ...data, blind: false, whisper: [] });
    },
  });
  return posted;
}
