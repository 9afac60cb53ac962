/** The way to `move-words.ts` for what everyone loads. That is fetched when the first Step or Stride is shown. */
import { loadPart } from "../../foundry/parts";
import type { Snapshot } from "../../foundry/read/snapshot";
import type { EffectId } from "../../rules/model/effect-ids";
import type * as Words from "./move-words";

export let moveWords: typeof Words | undefined;
let loading: Promise<unknown> | undefined;

/** Has the distances shown from now on, if this effect is a move. */
export function showMovesFor({ effects }: Snapshot, effect?: EffectId): void {
  if (!effect || !effects[effect].moves) return;
  loading ??= loadPart(import("./move-words")).then((words) => (moveWords = words)?.followTrails());
}
