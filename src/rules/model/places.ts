/** Where in the game something happened. */
import * as v from "valibot";
import { num, str } from "./fields";

/** A turn of an encounter. `who` is the combatant whose turn it was. */
export const TurnRef = v.object({ combat: str, round: num, turn: num, who: str });
export type TurnRef = v.InferOutput<typeof TurnRef>;

/** One of a chat message's rolls. */
export const RollRef = v.object({ message: str, index: num });
export type RollRef = v.InferOutput<typeof RollRef>;
