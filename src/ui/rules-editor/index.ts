import { onSetup } from "../../foundry/hold-setup";
import { loadPart } from "../../foundry/parts";
import { committed, saved } from "../../foundry/storage/store";
import { rulesOf } from "../../rules/model/rule-set";
import { addSettingsMenu } from "../controls/settings-menu";
import { refreshAll } from "../controls/slots";
import { useTableLook } from "../rules/table-look";
import { useTableWords } from "../rules/table-words";

/** Opens the rules editor, whose code is loaded only then. */
export async function openRulesEditor(): Promise<void> {
  await (await loadPart(import("./rules-editor")))?.showRulesEditor();
}

let followed: string | undefined;

/** Has the module's words and gems follow the table's rules, if those have changed. */
function followRules(): void {
  const rules = rulesOf(saved().table);
  const now = JSON.stringify(rules);
  if (now === followed) return;
  followed = now;
  useTableWords(rules);
  useTableLook(rules.tiers);
  refreshAll();
}

/** The GM edits the rules from the settings, and every user sees the result. Called during `init`. */
export function addRulesEditor(): void {
  const words = { name: "editor.title", label: "editor.open", hint: "editor.hint" };
  addSettingsMenu("rules", words, "fa-solid fa-scale-balanced", openRulesEditor);
  onSetup(followRules);
  committed.on(followRules);
}
