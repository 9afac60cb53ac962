import { recordMove } from "../../foundry/annotate/moves";
import { snapshot } from "../../foundry/read/snapshot";
import { distanceOf } from "../holdings/move-words";
import { showMovesFor } from "../holdings/moves";
import { speak } from "../stage/speak";
import { floatOverToken } from "../stage/token-text";

/** Counts a move, and tells whoever made it: their eyes are on the token, and their hand may be put away. */
export async function countMove(
  token: TokenDocument.Implementation,
  movement: TokenDocument.MovementOperation,
): Promise<void> {
  const walk = await recordMove(token, movement);
  if (!walk) return;
  showMovesFor(snapshot(), walk.use.effect);
  speak(distanceOf(walk));
  if (token.object) floatOverToken(token.object, distanceOf(walk));
}
