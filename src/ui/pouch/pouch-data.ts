import { api, refused } from "../../api";
import { knownProblems, type Problem, problemFound } from "../../foundry/storage/problems";
import { discard } from "../../foundry/storage/transfer";
import { LIMITS } from "../../rules/fields";
import { MODULE_ID } from "../../util/module-id";
import { actions } from "../render/actions";
import { refresh } from "../render/slots";
import { notify, t } from "../render/text";

/** Which record cannot be read, and why. */
export const problemText = ({ key, doc, newer, why }: Problem): string =>
  t(newer ? "problem.newer" : "problem.damaged", {
    record: t(`problem.record.${key}`, { name: doc?.name ?? doc?.uuid }),
    why,
  });

function download(json: string, name: string): void {
  foundry.utils.saveDataToFile(json, "application/json", `${MODULE_ID}-${name}.json`);
}

/** A FileReader follows a byte order mark, so it also reads the UTF-16 that Windows editors write. */
const textOf = (file: File): Promise<string> =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsText(file);
  });

async function importFile(input: HTMLInputElement): Promise<void> {
  const [file] = input.files ?? [];
  if (!file) return;
  if (file.size > LIMITS.importBytes) refused.fire("invalid:size");
  else if ((await api.importData(await textOf(file))).ok) notify("info", t("data.imported"));
  input.value = "";
}

/** Export, import, and what the GM can do about a record that cannot be read. */
export function addDataActions(): void {
  const problem = (index: string): Problem | undefined => knownProblems()[Number(index)];
  Object.assign(actions, {
    importFile,
    exportFile() {
      const json = api.exportData();
      if (json) download(json, new Date().toISOString().slice(0, 10));
      else refused.fire("damaged");
    },
    download: (index: string) => download(JSON.stringify(problem(index)?.raw), problem(index)?.key ?? ""),
    async discard(index: string) {
      const found = problem(index);
      if (found) await discard(found);
    },
  });
  const tell = (found: Problem): void => {
    if (game.user.isGM) notify("error", `${problemText(found)} ${t("problem.where")}`, true);
    refresh();
  };
  Hooks.once("ready", () => {
    knownProblems().forEach(tell);
    problemFound.on(tell);
  });
}
