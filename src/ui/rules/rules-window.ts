import { rulesJournal } from "../../foundry/packs";

/** Opens the rules at a page. */
export async function openRules(page = "BothSets000"): Promise<void> {
  const journal = await rulesJournal();
  const options = { force: true, pageId: `rules${page}` };
  // The types know only V1's signature for a document's sheet.
  await journal?.sheet?.render(options as never);
}
