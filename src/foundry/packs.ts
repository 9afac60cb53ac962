import { MODULE_ID } from "../util/module-id";

/** A document from one of the module's packs, in this user's language if the pack has been translated. */
function packed(pack: string, path: string): Promise<unknown> {
  const english = `${MODULE_ID}.${pack}`;
  const translated = `${english}-${game.i18n.lang.toLowerCase()}`;
  // The types can check a uuid only where it is a literal.
  return foundry.utils.fromUuid(`Compendium.${game.packs.has(translated) ? translated : english}.${path}` as never);
}

/** The journal of the rules. */
export const rulesJournal = async (): Promise<JournalEntry.Implementation | null> =>
  (await packed("rules", "JournalEntry.fateShardsRules0")) as JournalEntry.Implementation | null;

/** The table of injuries for a kind of damage, by the end of its id. */
export const injuryTable = async (kind: string): Promise<RollTable.Implementation | null> =>
  (await packed("injuries", `RollTable.injuries${kind}`)) as RollTable.Implementation | null;
