import type { Patch } from "../../util/patch";
import type { Edit, MessageData } from "../adapter";

/** The patch that puts an edited roll in a message's `rolls`, and its total in a `content` that held the old one. */
export function rollsPatch(message: MessageData, position: number, { data, reading }: Edit): Patch {
  const rolls = message.rolls.with(position, JSON.stringify(data));
  return message.content.trim() === String(reading.data.total) ? { rolls, content: String(data.total) } : { rolls };
}
