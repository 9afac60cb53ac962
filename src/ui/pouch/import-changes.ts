/** What an import would change for the table as a whole: its session, its shards, its rules and its settings. */
import type { Decision } from "../../rules/model/context";
import { GM } from "../../rules/model/fields";
import type { Table } from "../../rules/model/table";
import { rulesOf } from "../../rules/model/rule-set";
import type { SettingValue } from "../../rules/model/writes";
import { handOf } from "../../rules/pouch/pouch";
import { MODULE_ID } from "../../util/module-id";
import { editorFields, type FieldView } from "../rules-editor/editor-view";
import { AS_WRITTEN_HOUSE_RULES, fieldValuesOf } from "../rules-editor/house-rules";
import { t } from "../words/text";
import { deedsInWords, shardsInWords } from "./holdings-in-words";

/** Something that has one value now, and would have another. */
export interface Comparison {
  label: string;
  now: string;
  after: string;
}

function valueInWords(value?: SettingValue): string {
  if (typeof value === "boolean") return t(value ? "import.on" : "import.off");
  return value === "" ? t("import.asWritten") : String(value);
}

const fieldInWords = ({ value, options }: FieldView): string =>
  options?.find(({ selected }) => selected)?.label ?? valueInWords(value);

/** The fields of the rules editor as they would be at a table. Those for settings are as written, at any table. */
const fieldsAt = (table: Table): FieldView[] =>
  editorFields(fieldValuesOf({ ...AS_WRITTEN_HOUSE_RULES, rules: rulesOf(table) }));

function ruleChanges(now: Table, after: Table): Comparison[] {
  const words = fieldsAt(after).map(fieldInWords);
  return fieldsAt(now).map((field, i) => ({ label: field.label, now: fieldInWords(field), after: words[i] ?? "" }));
}

/** A setting is named in Foundry's settings window, or else in the rules editor. */
function settingLabel(table: Table, key: string): string {
  const registered = [...game.settings.settings.values()].find((one) => one.namespace === MODULE_ID && one.key === key);
  if (registered?.name) return game.i18n.localize(registered.name);
  return fieldsAt(table).find(({ name }) => name === key || name === `settings.${key}`)?.label ?? key;
}

function settingChanges({ table, entry }: Decision): Comparison[] {
  return entry.writes
    .filter((write) => write.type === "settings")
    .flatMap(({ from, to }) =>
      Object.keys(to).map((key) => ({
        label: settingLabel(table, key),
        now: valueInWords(from[key]),
        after: valueInWords(to[key]),
      })),
    );
}

export function tableChanges(now: Table, plan: Decision): Comparison[] {
  const change = (label: string, inWords: (table: Table) => string): Comparison => ({
    label,
    now: inWords(now),
    after: inWords(plan.table),
  });
  return [
    change(t("import.session"), ({ session }) =>
      t(session.open ? "import.running" : "import.ended", { n: session.number }),
    ),
    change(t("import.stock"), ({ stock }) => shardsInWords(stock)),
    change(t("pouch.gmHand"), (table) => shardsInWords(handOf(table, GM))),
    change(t("import.deeds"), deedsInWords),
    ...ruleChanges(now, plan.table),
    ...settingChanges(plan),
  ].filter((one) => one.now !== one.after);
}
