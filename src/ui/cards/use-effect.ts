import { api } from "../../api";
import type { Result, UseOptions } from "../../api-types";
import { actorAt } from "../../foundry/documents";
import type { Use } from "../../rules/model/offer";
import type { Click } from "../controls/controls";
import { refresh } from "../controls/slots";
import { notePredestined } from "./predestined";

/** What a card asks for. */
export type UseRequest = Omit<Use, "type">;

/** Uses an effect through the public API, so that its hooks fire for a click as for a macro. */
export async function sendUse(request: UseRequest, target: string): Promise<Result> {
  const { actor, effect, message, ally, ...rest } = request;
  const options: UseOptions = {
    ...rest,
    message: message ? (game.messages.get(message) ?? { id: message }) : undefined,
    ally: ally ? (actorAt(ally) ?? { uuid: ally }) : undefined,
  };
  const result = await api.use(actorAt(actor) ?? { uuid: actor }, effect, options);
  if (!result.ok && result.reason === "predestined") {
    notePredestined(target);
    refresh();
  }
  return result;
}

/** The action of every card: it sends the card's request. */
export const useEffect = ({ data }: Click): Promise<Result> =>
  sendUse(JSON.parse(data.request ?? "") as UseRequest, data.target ?? "");
