import { MODULE_ID } from "../../util/module-id";
import { flagPath, updateDocument } from "../documents";
import { setSetting } from "../settings";
import { addPages } from "./journal";
import { forgetProblem, type Problem } from "./problems";

/** At the GM's word, keeps a copy of a damaged record in the journal and starts that record afresh. */
export async function discard({ key, doc, raw }: Problem): Promise<void> {
  const flags = { discarded: JSON.stringify({ key, uuid: doc?.uuid, raw }) };
  await addPages([{ name: game.i18n.localize(`${MODULE_ID}.problem.page`), content: "", flags }]);
  await (doc ? updateDocument(doc, { [flagPath(key)]: null }) : setSetting("table", { fresh: true }));
  forgetProblem(key, doc);
}
