import { api } from "../../api";
import { adapter, rawFlag } from "../../foundry/documents";
import type { Snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import { rulesOf } from "../../rules/model/rule-set";
import { openRulesEditor } from "../rules-editor";
import { isServing, servingTabChanged } from "../../foundry/election/serving-tab";
import { isStored, setSetting, setting, settingChanged } from "../../foundry/settings";
import { MODULE_ID } from "../../util/module-id";
import { openRules } from "../rules";
import { openPouch } from "../pouch";
import type { Actions } from "../controls/controls";
import { loadTemplates, render } from "../controls/templates";
import { t } from "../words/text";

const RULE_SETS = ["shards", "heroPoints"] as const;

const playWith = (rules?: string): Promise<unknown> =>
  Promise.all(RULE_SETS.map((key) => setSetting(key, rules === key || rules === "both")));

async function postWelcome(): Promise<void> {
  await loadTemplates();
  const whisper = game.users.filter((user) => user.isGM).map(({ id }) => id);
  const flags = { [MODULE_ID]: { welcome: true } };
  await ChatMessage.create({ content: render("chat/welcome", {}), speaker: { alias: t("title") }, whisper, flags });
}

/** A world in which nobody has chosen or played yet begins with the rules that were written for its game system. */
async function welcome(): Promise<void> {
  const { recommendedRules } = adapter();
  const isNew = !RULE_SETS.some(isStored) && !saved().table.session.number;
  const recommend = isNew && recommendedRules ? playWith(recommendedRules) : undefined;
  await Promise.all([setSetting("welcomed", true), recommend]);
  await postWelcome();
}

/** Whether a sheet would show the system's hero points beside the house rule's, under the same name. */
const showsTwoKinds = (): boolean =>
  setting("heroPoints") &&
  !!adapter().hideOwnHeroPoints &&
  !setting("hideOwnHeroPoints") &&
  !rulesOf(saved().table).names.heroPoints;

/**
 * The first time the module runs in a world, a card asks the GM which rules the table uses. It comes again when hero
 * points are turned on beside the system's own, since it holds that choice too.
 */
export function addWelcome(): void {
  servingTabChanged.on(() => {
    if (isServing() && !setting("welcomed")) welcome().catch(console.error);
  });
  settingChanged.on((key) => {
    if (key !== "heroPoints" || !isServing() || !showsTwoKinds()) return;
    const newest = game.messages.contents.at(-1);
    if (!newest || !rawFlag(newest, "welcome")) postWelcome().catch(console.error);
  });
}

interface WelcomeView {
  buttons: true;
  shards: boolean;
  heroPoints: boolean;
  recommended?: string;
  /** Where the game system has hero points of its own, and the house rule's are on too: the two ways to tell them apart. */
  ownPoints?: { question: string; hidden: boolean; keep: string; renamed: boolean };
}

function welcomeView({ settings: { shards, heroPoints }, table }: Snapshot): WelcomeView {
  const { recommendedRules } = adapter();
  const system = game.system.title;
  const ownName = rulesOf(table).names.heroPoints;
  const hidden = setting("hideOwnHeroPoints");
  const ownPoints = {
    question: t("ownPoints.question", { system }),
    hidden,
    keep: t("ownPoints.keep", { name: ownName || t("ownPoints.names") }),
    renamed: !hidden && !!ownName,
  };
  return {
    buttons: true,
    shards,
    heroPoints,
    recommended: recommendedRules && t("ownPoints.recommended", { system, rules: t(recommendedRules) }),
    ownPoints: heroPoints && adapter().hideOwnHeroPoints ? ownPoints : undefined,
  };
}

/** The buttons under the welcome card, for a GM. */
export const drawWelcome = (context: Snapshot): string =>
  render("chat/welcome", context.user.gm ? welcomeView(context) : undefined);

/** The system's points show again, and the house rule's get another name unless they have one. */
async function keepBothKinds(): Promise<void> {
  const rules = rulesOf(saved().table);
  const names = { ...rules.names, heroPoints: t("ownPoints.names"), heroPoint: t("ownPoints.name") };
  if (!rules.names.heroPoints) await api.setRules({ ...rules, names });
  await setSetting("hideOwnHeroPoints", false);
}

/** What the buttons under the welcome card do. */
export const welcomeActions: Actions = {
  openPouch: () => openPouch(),
  openRules,
  openRulesEditor,
  hideOwnPoints: () => setSetting("hideOwnHeroPoints", true),
  keepBothKinds,
  chooseRules: ({ data: { rules } }) => playWith(rules),
};
