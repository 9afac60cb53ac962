import { api } from "../../api";
import type { Result } from "../../api-types";
import { actorAt } from "../../foundry/documents";
import type { Use } from "../../rules/model/offer";
import type { Click } from "../controls/controls";
import { refresh } from "../controls/slots";
import { notePredestined } from "./predestined";
import { askForFace, realDieOf } from "./real-dice";

/** What a card asks for. */
export type UseRequest = Omit<Use, "type">;

/**
 * Uses an effect through the public API, so that its hooks fire for a click as for a macro. A user who throws a real die
 * is asked for its face, and if they give none, nothing is sent.
 */
export async function sendUse(request: UseRequest, target: string): Promise<Result | undefined> {
  const { actor, effect, message, ally, ...rest } = request;
  const faces = realDieOf({ ...request, type: "use" });
  const face = faces && (await askForFace(effect, faces));
  if (faces && face === undefined) return undefined;
  const result = await api.use(actorAt(actor) ?? { uuid: actor }, effect, {
    ...rest,
    face,
    message: message ? (game.messages.get(message) ?? { id: message }) : undefined,
    ally: ally ? (actorAt(ally) ?? { uuid: ally }) : undefined,
  });
  if (!result.ok && result.reason === "predestined") {
    notePredestined(target);
    refresh();
  }
  return result;
}

/** The action of every card: it sends the card's request. */
export const useEffect = ({ data }: Click): Promise<Result | undefined> =>
  sendUse(JSON.parse(data.request ?? "") as UseRequest, data.target ?? "");
