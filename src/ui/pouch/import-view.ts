import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { possibleCharacters } from "../../foundry/transfer/export";
import type { ExportFile } from "../../foundry/transfer/export-file";
import { type ImportChoices, planImport } from "../../foundry/transfer/import";
import { sitesNamedBy } from "../../foundry/transfer/web-pictures";
import type { Decision } from "../../rules/model/context";
import { eventsAfter, eventsOf, heroOf, knownOf } from "../../rules/hero/hero";
import { type Character, charactersOf } from "../../rules/import/campaign";
import type { Entry } from "../../rules/model/entry";
import { allOf, isUndone } from "../../rules/model/history";
import { rulesOf } from "../../rules/model/rule-set";
import { size } from "../../rules/model/shards";
import type { Creature } from "../../rules/model/world";
import { handOf } from "../../rules/pouch/pouch";
import { render } from "../controls/templates";
import { dateOf, explainWhy, listOf, plural, t } from "../words/text";
import { holdingsOf } from "./holdings-in-words";
import { type Comparison, tableChanges } from "./import-changes";

interface CharacterRow {
  id: string;
  name: string;
  label: string;
  options: { id: string; name: string; selected: boolean }[];
  /** Absent for a character who is matched with nobody, or whom the import would not change. */
  change?: Comparison;
  /** Why their points here may not be those that they had in the file's world. */
  level?: string;
  matched: boolean;
}

const withPlayer = ({ name, player }: Character): string => (player ? t("import.withPlayer", { name, player }) : name);

/** What an import would change of a character's hand and record, if anything. */
function changeOf(context: Snapshot, { table, entry }: Decision, creature: Creature): Comparison | undefined {
  const now = holdingsOf(context, creature, eventsOf(creature));
  const after = holdingsOf({ ...context, table }, creature, eventsAfter(entry.writes, creature));
  return now === after ? undefined : { label: creature.home.name, now, after };
}

/** An import leaves levels alone, and points follow the level. An older file has no levels, but has the points. */
function levelNote(
  context: Snapshot,
  plan: Decision,
  file: ExportFile,
  inFile: Character,
  here: Creature,
): string | undefined {
  if (!here.hero || !context.settings.heroPoints) return undefined;
  const { level } = here.vitals;
  if (inFile.level !== undefined)
    return inFile.level === level ? undefined : t("import.otherLevel", { there: inFile.level, level });
  const had = knownOf(file.table, inFile.id)?.points;
  const { owned } = heroOf({ ...context, table: plan.table }, here, eventsAfter(plan.entry.writes, here));
  return had === undefined || had === owned ? undefined : plural("import.otherPoints", had, { level });
}

function warningOf({ history }: Snapshot, file: ExportFile): string | undefined {
  const isPlay = ({ id, type }: Entry): boolean => type !== "import" && type !== "undo" && !isUndone(history, id);
  const played = allOf(history).findLast(isPlay);
  const isOlder = played && played.time > (file.ledger.at(-1)?.time ?? 0);
  return isOlder ? t("import.older", { time: dateOf(played.time) }) : undefined;
}

/** What importing a file with these choices would change. */
export function drawImport(file: ExportFile, choices: ImportChoices): string {
  const context = snapshot();
  const planned = planImport(file, choices, "");
  const plan = typeof planned === "string" ? undefined : planned;
  const candidates = possibleCharacters();

  function rowOf(character: Character): CharacterRow {
    const match = choices.matches.get(character.id);
    const creature = context.world.creature(match ?? "");
    return {
      id: character.id,
      name: withPlayer(character),
      label: t("import.matchFor", { who: withPlayer(character) }),
      options: candidates.map((one) => ({ id: one.id, name: withPlayer(one), selected: one.id === match })),
      change: plan && creature && changeOf(context, plan, creature),
      level: plan && creature && levelNote(context, plan, file, character, creature),
      matched: !!creature,
    };
  }

  const matched = [...choices.matches.values()];
  const others = context.world
    .party()
    .filter(({ home, hero }) => !matched.includes(home.id) && (hero ?? size(handOf(context.table, home.id))))
    .map((creature) => ({ name: creature.home.name, change: plan && changeOf(context, plan, creature) }));
  const leftAlone = others.filter(({ change }) => !change).map(({ name }) => name);
  const sites = sitesNamedBy(rulesOf(file.table), rulesOf(context.table));
  const last = file.ledger.at(-1);
  return render("pouch/import-window", {
    summary: last ? plural("import.summary", file.ledger.length, { time: dateOf(last.time) }) : t("import.noLedger"),
    warning: warningOf(context, file),
    characters: charactersOf(file).map(rowOf),
    // These are matched with nobody, and give up what they have of one of the file's characters.
    displaced: others.flatMap(({ change }) => change ?? []),
    leftAlone: leftAlone.length ? t("import.leftAlone", { names: listOf(leftAlone) }) : undefined,
    changes: plan ? tableChanges(context.table, plan) : [],
    webPictures: sites.length ? t("webPictures.told", { sites: listOf(sites) }) : undefined,
    agreed: choices.webPictures,
    refusal: typeof planned === "string" ? explainWhy(planned) : undefined,
  });
}
