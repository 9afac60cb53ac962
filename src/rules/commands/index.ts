import type { Entry } from "../model/entry";
import { addMiraculous } from "./add-miraculous";
import { adjust } from "./adjust";
import { confirmDeath } from "./confirm-death";
import { dealIn } from "./deal-in";
import { dealShards } from "./deal-shards";
import { disarm } from "./disarm";
import { endSession } from "./end-session";
import { endTurn } from "./end-turn";
import { fire } from "./fire";
import { importReversal } from "./import";
import { injury } from "./injury";
import { judge } from "./judge";
import { landed } from "./landed";
import { milestone } from "./milestone";
import { moveHand } from "./move-hand";
import { narrate } from "./narrate";
import { outOfRange } from "./out-of-range";
import { removeDeed } from "./remove-deed";
import { renameDeed } from "./rename-deed";
import { rest } from "./rest";
import { restore } from "./restore";
import { returnPoint } from "./return-point";
import { reward } from "./reward";
import { rollDeleted } from "./roll-deleted";
import { setRules } from "./set-rules";
import { setStock } from "./set-stock";
import { settleDamage } from "./settle-damage";
import type { Reversal } from "./shared/command";
import { startSession } from "./start-session";
import { swapMiraculous } from "./swap-miraculous";
import { unlock } from "./unlock";
import { use } from "./use";

/** Every command but `undo`, which stands above them. */
export const COMMANDS = [
  use,
  disarm,
  narrate,
  endTurn,
  settleDamage,
  rest,
  startSession,
  endSession,
  dealIn,
  dealShards,
  reward,
  swapMiraculous,
  addMiraculous,
  renameDeed,
  removeDeed,
  setRules,
  returnPoint,
  setStock,
  adjust,
  moveHand,
  restore,
  unlock,
  confirmDeath,
  injury,
  judge,
  outOfRange,
  fire,
  landed,
  rollDeleted,
  milestone,
] as const;

const REVERSALS = new Map<string, unknown>(COMMANDS.map(({ type, undo }) => [type, undo])).set(
  "import",
  importReversal,
);

/** How an entry is taken back, if it can be. Each reversal is found by the type of entry that it is written for. */
export const reversalOf = ({ type }: Entry): Reversal | undefined => REVERSALS.get(type) as Reversal | undefined;
