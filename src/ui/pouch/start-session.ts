import { api } from "../../api";
import type { Result } from "../../api-types";
import { snapshot } from "../../foundry/read/snapshot";
import { t } from "../words/text";
import { tickedCharacters, warningsBeforeStart } from "./next-deal";

/** Starts a session for the connected players. Where Start session would take a second click, it asks first. */
export async function askToStartSession(): Promise<Result | undefined> {
  const context = snapshot();
  const warnings = game.user.isGM ? warningsBeforeStart(context, new Map()) : [];
  if (!warnings.length) return api.startSession();
  const { number } = context.table.session;
  const sentences = [...warnings.map((warning) => t(`pouch.ask.${warning}`, { n: number })), t("pouch.ask.start")];
  const seats = tickedCharacters(context, new Map()).map(({ home }) => ({ uuid: home.id }));
  const agreed = await foundry.applications.api.DialogV2.confirm({
    id: "fate-shards-start",
    window: { title: t("pouch.start") },
    content: `<p>${foundry.utils.escapeHTML(sentences.join(" "))}</p>`,
  });
  // The answer was about that session. If another has begun meanwhile, it stands.
  const isSameSession = snapshot().table.session.id === context.table.session.id;
  return agreed && isSameSession ? api.startSession({ seats }) : undefined;
}
