import { isServing, serverChanged } from "../../foundry/queue/server";
import { setSetting, setting } from "../../foundry/settings";
import { MODULE_ID } from "../../util/module-id";
import { openPouch } from "../pouch";
import type { Actions } from "../render/controls";
import { loadTemplates, render } from "../render/templates";
import { t } from "../render/text";

async function welcome(): Promise<void> {
  await Promise.all([setSetting("welcomed", true), loadTemplates()]);
  const whisper = game.users.filter((user) => user.isGM).map(({ id }) => id);
  const flags = { [MODULE_ID]: { welcome: true } };
  await ChatMessage.create({
    content: render("chat/welcome", {}),
    speaker: { alias: t("title") },
    whisper,
    flags,
  } as never);
}

/** The first time the module runs in a world, a card asks the GM which rules the table uses. */
export function addWelcome(): void {
  serverChanged.on(() => {
    if (isServing() && !setting("welcomed")) welcome().catch(console.error);
  });
}

/** What the buttons under the welcome card do. */
export const welcomeActions: Actions = {
  openPouch: () => openPouch(),
  chooseRules: ({ data: { rules } }) =>
    Promise.all((["shards", "heroPoints"] as const).map((key) => setSetting(key, rules === key || rules === "both"))),
};
