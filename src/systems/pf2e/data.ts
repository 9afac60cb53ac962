/** The system's data, read once into typed shapes. A field that is missing or odd reads as absent. */
import { at, entriesAt, isSetAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import { systemFlagAt } from "./flags";
import type { ActorMembers, SystemApi } from "./system";

/** A change of degree: a number of steps, or the name of the outcome to jump to. */
interface Adjustment {
  label?: string;
  amount: number | string;
}

/** Adjustments by the outcome that they apply to, or by `all`. */
export type Adjustments = Partial<Record<string, Adjustment>>;

export const adjustmentsAt = (data: unknown, path: string): Adjustments =>
  Object.fromEntries(
    entriesAt(data, path).flatMap(([outcome, adjustment]) => {
      const amount = numberAt(adjustment, "amount") ?? stringAt(adjustment, "amount");
      return amount === undefined ? [] : [[outcome, { label: stringAt(adjustment, "label"), amount }]];
    }),
  );

/** A line of text under a check. With no `outcome` listed it is shown for all. */
export interface Note {
  selector: string;
  title?: string;
  text: string;
  outcome: string[];
  visibility?: string;
}

export const noteOf = (note: unknown): Note => ({
  selector: stringAt(note, "selector") ?? "all",
  title: stringAt(note, "title"),
  text: stringAt(note, "text") ?? "",
  outcome: stringsAt(note, "outcome"),
  visibility: stringAt(note, "visibility"),
});

/** A test that hangs on the die or the total: its statements, and the other roll options that it asks about. */
export interface DieTest {
  statements: unknown[];
  options: string[];
}

const whenOf = (entry: unknown): DieTest | undefined =>
  at(entry, "when")
    ? { statements: listAt(entry, "when.statements"), options: stringsAt(entry, "when.options") }
    : undefined;

/** Every note and adjustment that a check could have had. The system itself stores only those of the result it rolled. */
export interface OutcomeRules {
  notes: { note: Note; when?: DieTest }[];
  adjustments: { adjustments: Adjustments; when?: DieTest }[];
}

export function outcomeRulesOf(rules: unknown): OutcomeRules | undefined {
  if (!rules) return undefined;
  return {
    notes: listAt(rules, "notes").map((entry) => ({ note: noteOf(at(entry, "note")), when: whenOf(entry) })),
    adjustments: listAt(rules, "adjustments").map((entry) => ({
      adjustments: adjustmentsAt(entry, "adjustments"),
      when: whenOf(entry),
    })),
  };
}

export interface StoredContext {
  type?: string;
  /** The uuids of the action's origin and target. Either may be the roller: a save is rolled by the target. */
  parties: string[];
  dc: { value?: number; scope?: string };
  outcome?: string;
  options: string[];
  isReroll: boolean;
  dosAdjustments: Adjustments;
  notes: Note[];
  /** The number that stands in for the die, as Assurance's 10 does. */
  substitute?: number;
  fateShards?: OutcomeRules;
}

/** What the system keeps of a check or a damage roll, on a message or its data. */
export function contextOf(message: unknown): StoredContext {
  const context = systemFlagAt(message, "context");
  const substitution = listAt(context, "substitutions").find((one) => at(one, "selected"));
  return {
    type: stringAt(context, "type"),
    parties: ["origin.actor", "target.actor"].flatMap((path) => stringAt(context, path) ?? []),
    dc: { value: numberAt(context, "dc.value"), scope: stringAt(context, "dc.scope") },
    outcome: stringAt(context, "outcome"),
    options: stringsAt(context, "options"),
    isReroll: isSetAt(context, "isReroll"),
    dosAdjustments: adjustmentsAt(context, "dosAdjustments"),
    notes: listAt(context, "notes").map(noteOf),
    substitute: numberAt(substitution, "value"),
    fateShards: outcomeRulesOf(at(context, "fateShards")),
  };
}

/** Whether a check's fortune and misfortune have cancelled each other. */
export const hasBothTraits = (options: string[]): boolean =>
  options.includes("fortune") && options.includes("misfortune");

/** The system's name for an item, such as `dying`. */
export const slugOf = (item: Item.Implementation): string | undefined => stringAt(item, "slug");

/** Whether the world has turned on one of the system's settings, such as `metagame.dcs`. */
export const isTurnedOn = (path: string): boolean => isSetAt(game, `pf2e.settings.${path}`);

/** Whether the world keeps a token's name from players: it is not of the party, and shows them no nameplate. */
export function hidesName(actor: Actor.Implementation, token?: TokenDocument.Implementation): boolean {
  if (!isTurnedOn("tokens.nameVisibility") || at(actor, "alliance") === "party") return false;
  const { displayName } = token ?? actor.prototypeToken;
  return displayName !== CONST.TOKEN_DISPLAY_MODES.HOVER && displayName !== CONST.TOKEN_DISPLAY_MODES.ALWAYS;
}

/** `game.pf2e`, which Starfinder 2e has under the same name. The self-check looks for each member that is used. */
export const systemApi = (): SystemApi => (game as object as { pf2e: SystemApi }).pf2e;

/** An actor with the members that the system's own class gives it. */
export const asSystemActor = (actor: Actor.Implementation): ActorMembers => actor as object as ActorMembers;
