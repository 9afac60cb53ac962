import { MODULE_ID } from "../util/module-id";

// The types can check a uuid only where it is a literal.
const packed = (path: string): Promise<unknown> => foundry.utils.fromUuid(`Compendium.${MODULE_ID}.${path}` as never);

/** The journal of the rules. */
export const rulesJournal = async (): Promise<JournalEntry.Implementation | null> =>
  (await packed("rules.JournalEntry.fateShardsRules0")) as JournalEntry.Implementation | null;

/** The table of injuries for a kind of damage, by the end of its id. */
export const injuryTable = async (kind: string): Promise<RollTable.Implementation | null> =>
  (await packed(`injuries.RollTable.injuries${kind}`)) as RollTable.Implementation | null;
