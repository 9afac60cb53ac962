import { api } from "../../api";
import type { Result, UseOptions } from "../../api-types";
import { actorAt } from "../../foundry/documents";
import type { Use } from "../../rules/model/offer";
import type { Click } from "../controls/controls";
import { refresh } from "../controls/slots";
import { notePredestined } from "./predestined";
import { askForFace, realDieOf } from "./real-dice";

/** What a card asks for. */
export type UseRequest = Omit<Use, "type">;

/** Uses an effect through the public API, so that its hooks fire for a click as for a macro. */
async function send(request: UseRequest, target: string): Promise<Result> {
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

/** Sends a use, with the face of a real die where this user throws one. If they give none, nothing is sent. */
export async function sendUse(request: UseRequest, target: string): Promise<Result | undefined> {
  const use: Use = { ...request, type: "use" };
  const faces = realDieOf(use);
  if (!faces) return send(request, target);
  const face = await askForFace(use, faces);
  return face === undefined ? undefined : send({ ...request, face }, target);
}

/** The action of every card: it sends the card's request. */
export const useEffect = ({ data }: Click): Promise<Result | undefined> =>
  sendUse(JSON.parse(data.request ?? "") as UseRequest, data.target ?? "");
