/** Treat Wounds rolls its healing at once, on a card of its own. When the check's outcome changes, that card is replaced. */
import { CRITICAL_SUCCESS, FAILURE, SUCCESS } from "../../rules/model/degrees";
import type { Write } from "../../rules/model/writes";
import { patched } from "../../util/patch";
import { countAt } from "../../util/unknown";
import type { Caveat, Edit } from "../adapter";
import { cardLike } from "../common/documents";
import { parseRoll } from "../d20/roll-data";
import { contextOf, slugOf } from "./data";
import { degreeLabel, outcomeAt } from "./degree";
import { systemFlagAt, systemFlag } from "./flags";

type Message = ChatMessage.Implementation;

/** What the system leaves on the check so that the healing can be rolled again. It has the bonus for the DC that was tried. */
const treatmentOf = (message: unknown): unknown => systemFlagAt(message, "treatWoundsMacroFlag");

/** Other macros treat wounds too, and post healing that the adapter cannot find or work out. */
export function treatWoundsCaveats(message: unknown): Caveat[] {
  if (treatmentOf(message)) return ["healing"];
  return contextOf(message).options.includes("action:treat-wounds") ? ["announced"] : [];
}

const evaluated = { options: {}, evaluated: true };

/** A `DamageRoll` as the system stores it. Its own class could throw the dice only after an `await`. */
function rollOf(number: number, faces: number, bonus: number, flavor: string): string {
  const thrown = Array.from({ length: number }, () => new foundry.dice.terms.Die({ faces }).randomFace());
  const total = thrown.reduce((sum, face) => sum + face, bonus);
  const results = thrown.map((result) => ({ result, active: true }));
  const dice = { class: "Die", ...evaluated, number, faces, modifiers: [], results };
  const operands = [dice, { class: "NumericTerm", ...evaluated, number: bonus }];
  const term = bonus ? { class: "ArithmeticExpression", ...evaluated, operator: "+", operands } : dice;
  const formula = `(${number}d${faces}${bonus ? ` + ${bonus}` : ""})${flavor && `[${flavor}]`}`;
  const typed = { ...evaluated, options: flavor ? { flavor } : {} };
  const instance = {
    class: "DamageInstance",
    ...typed,
    formula,
    terms: [{ class: "Grouping", ...typed, term }],
    total,
  };
  const parts = { terms: [formula], modifiers: [], rolls: [instance], results: [{ result: total, active: true }] };
  const terms = [{ class: "InstancePool", ...evaluated, ...parts }];
  return JSON.stringify({ class: "DamageRoll", ...evaluated, formula: `{${formula}}`, terms, total });
}

/** The card for an outcome: 2d8 of healing for a success, 4d8 for a critical one, and 1d8 of damage for a botch. */
function healingCard(check: Message, degree: number, bonus: number): Record<string, unknown> {
  const hasMagicHands = check.speakerActor?.items.some((item) => slugOf(item) === "magic-hands");
  const heals = degree >= SUCCESS;
  const roll = heals
    ? rollOf(degree === CRITICAL_SUCCESS ? 4 : 2, hasMagicHands ? 10 : 8, bonus, "healing")
    : rollOf(1, 8, 0, "");
  const title = game.i18n.localize(`PF2E.Actions.TreatWounds.Rolls.TreatWounds${heals ? "" : "CriticalFailure"}`);
  const flavor = `<strong>${title}</strong> (${degreeLabel(degree)})`;
  return patched(
    { ...cardLike(check), flavor, rolls: [roll] },
    {
      [systemFlag("context")]: structuredClone(systemFlagAt(check, "context")),
      [systemFlag("context.outcome")]: outcomeAt(degree),
      [systemFlag("origin.messageId")]: check.id,
    },
  );
}

/** Risky Surgery's slashing damage has a card too, and is dealt whatever the outcome. */
const isResultOf = (check: Message, card: Message): boolean =>
  systemFlagAt(card, "origin.messageId") === check.id &&
  !parseRoll(card._source.rolls[0])?.formula.includes("slashing");

/** Takes away the card of the old outcome, and posts one for the new. A failure has none. */
export function followTreatWounds(check: Message, before: Edit, { degree }: Edit): Write[] {
  const treatment = treatmentOf(check);
  if (!treatment || degree === null || degree === before.degree) return [];
  const card = { type: "child", doc: "", name: "ChatMessage" } as const;
  const writes = game.messages
    .filter((other) => isResultOf(check, other))
    .map((old): Write => ({ ...card, data: { ...old.toObject() }, remove: true }));
  if (degree !== FAILURE) writes.push({ ...card, data: healingCard(check, degree, countAt(treatment, "bonus")) });
  return writes;
}
