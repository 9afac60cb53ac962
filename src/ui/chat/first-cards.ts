/** The cards that the serving tab whispers to the GMs when it first meets a world, or a version of its game system. */
import { adapter, gmIds, rawFlag } from "../../foundry/documents";
import { election } from "../../foundry/election/serving-tab";
import { isStored, setSetting, setting, settingChanged } from "../../foundry/settings";
import { saved } from "../../foundry/storage/store";
import { rulesOf } from "../../rules/model/rule-set";
import { MODULE_ID } from "../../util/module-id";
import { render } from "../controls/templates";
import { t } from "../words/text";
import { playWith, RULE_SETS } from "./welcome";

async function whisperToGms(content: string, flags = {}): Promise<void> {
  await ChatMessage.create({ content, speaker: { alias: t("title") }, whisper: gmIds(), flags });
}

const postWelcome = (): Promise<void> => whisperToGms(render("chat/welcome", {}), { [MODULE_ID]: { welcome: true } });

/** A world in which nobody has chosen or played yet begins with the rules that were written for its game system. */
async function welcomeOnce(): Promise<void> {
  if (setting("welcomed")) return;
  const { recommendedRules } = adapter();
  const isNew = !RULE_SETS.some(isStored) && !saved().table.session.number;
  const recommend = isNew && recommendedRules ? playWith(recommendedRules) : undefined;
  await Promise.all([setSetting("welcomed", true), recommend]);
  await postWelcome();
}

/** Says that the game system is of a major version that its adapter was not written for. */
async function warnOnce(): Promise<void> {
  const { title, version } = game.system;
  const major = String(parseInt(version));
  if (!adapter().unknownVersion || setting("warnedVersion") === major) return;
  await setSetting("warnedVersion", major);
  await whisperToGms(`<p>${foundry.utils.escapeHTML(t("unknownVersion", { system: title, version }))}</p>`);
}

/** Whether a sheet would show the system's hero points beside the house rule's, under the same name. */
const showsTwoKinds = (): boolean =>
  setting("heroPoints") &&
  !!adapter().hideOwnHeroPoints &&
  !setting("hideOwnHeroPoints") &&
  !rulesOf(saved().table).names.heroPoints;

function postIfServing(): void {
  if (election.isServing) Promise.all([welcomeOnce(), warnOnce()]).catch(console.error);
}

/** The welcome comes again when hero points are turned on beside the system's own, since it holds that choice too. */
export function postFirstCards(): void {
  postIfServing();
  election.changed.on(postIfServing);
  settingChanged.on((key) => {
    if (key !== "heroPoints" || !election.isServing || !showsTwoKinds()) return;
    const newest = game.messages.contents.at(-1);
    if (!newest || !rawFlag(newest, "welcome")) postWelcome().catch(console.error);
  });
}
