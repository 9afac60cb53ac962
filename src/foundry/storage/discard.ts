import { MODULE_ID } from "../../util/module-id";
import { flagPath, updateDocument } from "../documents";
import { setSetting } from "../settings";
import { forgetProblem, type Problem } from "./problems";
import { journal } from "./store";

/** At the GM's word, keeps a copy of a damaged record in the journal and starts that record afresh. */
export async function discard({ key, doc, raw }: Problem): Promise<void> {
  const flags = { discarded: JSON.stringify({ key, uuid: doc?.uuid, raw }) };
  await journal.addPages([{ name: game.i18n.localize(`${MODULE_ID}.problem.page`), content: "", flags }]);
  await (doc ? updateDocument(doc, { [flagPath(key)]: null }) : setSetting("table", { fresh: true }));
  forgetProblem(key, doc);
}
