import { api } from "../../api";
import type { Result } from "../../api-types";
import { snapshot } from "../../foundry/read/snapshot";
import { t } from "../render/text";
import { questionBeforeStart, tickedCharacters } from "./session-tab";

/** Starts a session for the connected players. Where Start session would take a second click, it asks first. */
export async function askToStartSession(): Promise<Result | undefined> {
  const context = snapshot();
  const question = game.user.isGM && questionBeforeStart(context, new Map());
  if (!question) return api.startSession();
  const seats = tickedCharacters(context, new Map()).map(({ home }) => ({ uuid: home.id }));
  const agreed = await foundry.applications.api.DialogV2.confirm({
    id: "fate-shards-start",
    window: { title: t("pouch.start") },
    content: `<p>${foundry.utils.escapeHTML(t(`pouch.ask.${question}`, { n: context.table.session.number }))}</p>`,
  });
  // The answer was about that session. If another has begun meanwhile, it stands.
  const isSameSession = snapshot().table.session.id === context.table.session.id;
  return agreed && isSameSession ? api.startSession({ seats }) : undefined;
}
