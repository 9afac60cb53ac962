import { api } from "../../api";
import { adapter } from "../../foundry/documents";
import type { Snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import { rulesOf } from "../../rules/model/rule-set";
import { openRulesEditor } from "../rules-editor";
import { setSetting, setting } from "../../foundry/settings";
import { openRules } from "../rules";
import { openPouch } from "../pouch";
import type { Actions } from "../controls/controls";
import { render } from "../controls/templates";
import { t } from "../words/text";

export const RULE_SETS = ["shards", "heroPoints"] as const;

export const playWith = (rules?: string): Promise<unknown> =>
  Promise.all(RULE_SETS.map((key) => setSetting(key, rules === key || rules === "both")));

interface WelcomeView {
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
    shards,
    heroPoints,
    recommended: recommendedRules && t("ownPoints.recommended", { system, rules: t(recommendedRules) }),
    ownPoints: heroPoints && adapter().hideOwnHeroPoints ? ownPoints : undefined,
  };
}

/** The buttons under the welcome card, for a GM. */
export const drawWelcome = (context: Snapshot): string =>
  render("chat/welcome-choices", context.user.gm ? welcomeView(context) : undefined);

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
