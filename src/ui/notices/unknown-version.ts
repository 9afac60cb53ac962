import { adapter } from "../../foundry/documents";
import { isServing, servingTabChanged } from "../../foundry/election/serving-tab";
import { MODULE_ID } from "../../util/module-id";
import { t } from "../words/text";

declare global {
  interface SettingConfig {
    /** The major version of the game system that the GM has been warned of. */
    "fate-shards.warnedVersion": string;
  }
}

async function warnOnce(): Promise<void> {
  const { title, version } = game.system;
  const major = String(parseInt(version));
  if (game.settings.get(MODULE_ID, "warnedVersion") === major) return;
  await game.settings.set(MODULE_ID, "warnedVersion", major);
  const paragraph = document.createElement("p");
  paragraph.textContent = t("unknownVersion", { system: title, version });
  const whisper = game.users.filter((user) => user.isGM).map(({ id }) => id);
  await ChatMessage.create({ content: paragraph.outerHTML, speaker: { alias: t("title") }, whisper });
}

/** Tells the GMs, once, that the game system is of a major version that its adapter was not written for. */
export function warnOfUnknownVersion(): void {
  game.settings.register(MODULE_ID, "warnedVersion", { scope: "world", config: false, type: String, default: "" });
  servingTabChanged.on(() => {
    if (isServing() && adapter().unknownVersion) warnOnce().catch(console.error);
  });
}
