import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { planImport } from "../../foundry/transfer/import";
import { type ExportFile, possibleCharacters } from "../../foundry/transfer/export";
import type { Decision } from "../../rules/decide";
import { GM } from "../../rules/model/fields";
import { eventsAfter, eventsOf } from "../../rules/hero/hero";
import { charactersOf } from "../../rules/import/campaign";
import type { Character, Matches } from "../../rules/import/match";
import type { SettingValue } from "../../rules/model/writes";
import { handOf } from "../../rules/pouch/pouch";
import { size } from "../../rules/model/shards";
import { rulesOf } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { dateOf, explainWhy, plural, t } from "../words/text";
import { deedsInWords, holdingsOf, shardsInWords } from "./holdings-in-words";

/** Something that has one value now, and would have another. */
interface Change {
  label: string;
  now: string;
  after: string;
}

interface CharacterRow {
  id: string;
  name: string;
  label: string;
  options: { id: string; name: string; selected: boolean }[];
  /** Absent for a character who is matched with nobody, or whom the import would not change. */
  change?: Omit<Change, "label">;
  matched: boolean;
}

export interface ImportView {
  summary: string;
  warnings: string[];
  characters: CharacterRow[];
  /** Names those in this world whom the file does not mention. */
  leftAlone?: string;
  changes: Change[];
  /** Why the import cannot go ahead. */
  refusal?: string;
}

const withPlayer = ({ name, player }: Character): string => (player ? t("import.withPlayer", { name, player }) : name);

function characterRow(
  context: Snapshot,
  plan: Decision | undefined,
  character: Character,
  match: string | undefined,
  candidates: Character[],
): CharacterRow {
  const creature = context.world.creature(match ?? "");
  const now = creature && holdingsOf(context, creature, eventsOf(creature));
  const after =
    creature && plan && holdingsOf({ ...context, table: plan.table }, creature, eventsAfter(plan.entry, creature));
  return {
    id: character.id,
    name: withPlayer(character),
    label: t("import.matchFor", { who: withPlayer(character) }),
    options: candidates.map((one) => ({ id: one.id, name: withPlayer(one), selected: one.id === match })),
    change: now && after && now !== after ? { now, after } : undefined,
    matched: !!creature,
  };
}

function settingLabel(key: string): string {
  const shown = [...game.settings.settings.values()].find(
    (one) => one.namespace === MODULE_ID && one.key === key,
  )?.name;
  if (shown) return game.i18n.localize(shown);
  const switches: Partial<Record<string, string>> = { immediateLock: "immediateLock", hideOwnHeroPoints: "hideOwn" };
  return switches[key] ? t(`editor.switch.${switches[key]}.name`) : t(`editor.deal.${key}`);
}

const valueInWords = (value?: SettingValue): string =>
  typeof value === "boolean" ? t(value ? "import.on" : "import.off") : String(value);

/** What would change for the table as a whole. */
function tableChanges({ table: now }: Snapshot, { table: after, entry }: Decision): Change[] {
  const session = ({ number, open }: typeof now.session): string =>
    t(open ? "import.running" : "import.ended", { n: number });
  const rules = (table: typeof now, own: string): string => t(table.rules ? own : "import.asWritten");
  const sameRules = JSON.stringify(rulesOf(now)) === JSON.stringify(rulesOf(after));
  const settings = entry.writes
    .filter((write) => write.type === "settings")
    .flatMap(({ from, to }) =>
      Object.keys(to).map((key) => ({
        label: settingLabel(key),
        now: valueInWords(from[key]),
        after: valueInWords(to[key]),
      })),
    );
  return [
    { label: t("import.session"), now: session(now.session), after: session(after.session) },
    { label: t("import.stock"), now: shardsInWords(now.stock), after: shardsInWords(after.stock) },
    { label: t("pouch.gmHand"), now: shardsInWords(handOf(now, GM)), after: shardsInWords(handOf(after, GM)) },
    { label: t("import.deeds"), now: deedsInWords(now), after: deedsInWords(after) },
    ...(sameRules
      ? []
      : [{ label: t("import.rules"), now: rules(now, "import.yours"), after: rules(after, "import.files") }]),
    ...settings,
  ].filter((change) => change.now !== change.after);
}

function warningsOf({ history }: Snapshot, file: ExportFile): string[] {
  const [latest] = history.newest();
  const isOlder = latest && latest.time > (file.ledger.at(-1)?.time ?? 0);
  return isOlder ? [t("import.older", { time: dateOf(latest.time) })] : [];
}

/** What importing a file with these matches would change. */
export function importView(file: ExportFile, matches: Matches): ImportView {
  const context = snapshot();
  // The ledger makes no difference to the outcome, and can be long.
  const planned = planImport({ ...file, ledger: [] }, matches, "");
  const plan = typeof planned === "string" ? undefined : planned.decision;
  const candidates = possibleCharacters();
  const matched = [...matches.values()];
  const holders = context.table.hands.filter(({ shards }) => size(shards)).map(({ who }) => who.id);
  const others = context.world
    .party()
    .filter(({ home, hero }) => !matched.includes(home.id) && (hero ?? holders.includes(home.id)));
  const last = file.ledger.at(-1);
  return {
    summary: last ? plural("import.summary", file.ledger.length, { time: dateOf(last.time) }) : t("import.noLedger"),
    warnings: warningsOf(context, file),
    characters: charactersOf(file).map((one) => characterRow(context, plan, one, matches.get(one.id), candidates)),
    leftAlone: others.length
      ? t("import.leftAlone", { names: game.i18n.getListFormatter().format(others.map(({ home }) => home.name)) })
      : undefined,
    changes: plan ? tableChanges(context, plan) : [],
    refusal: typeof planned === "string" ? explainWhy(planned) : undefined,
  };
}
