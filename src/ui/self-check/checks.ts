import type { Check } from "../../foundry/self-check/check";
import * as core from "../../foundry/self-check/core-checks";
import * as play from "../../foundry/self-check/play-checks";
import * as screen from "./screen-checks";

/** The self-check, in order. Each key names the line of the report in `selfCheck.check` of the language file. */
export const CHECKS: Record<string, Check> = {
  queue: core.queueAnswers,
  sender: core.senderIsNamed,
  packs: core.packsOpen,
  system: core.systemHasItsParts,
  dice: core.storedRollTakesNewDie,
  hand: screen.handIsShown,
  character: play.characterIsCopied,
  updates: core.updatesMerge,
  deal: play.shardsAreDealt,
  unlinked: play.unlinkedTokensStayApart,
  turn: play.turnIsCounted,
  save: play.systemSaveIsRead,
  tray: screen.trayIsShown,
  click: screen.clickPays,
  card: screen.cardIsRewritten,
  lock: play.useLocks,
  badge: screen.lockHasBadge,
  undo: screen.undoRestores,
  refund: play.damageIsRefunded,
  deleted: play.deletedCombatantPassesTurn,
  journal: play.ledgerReachesJournal,
  sheet: screen.sheetHasPanel,
  states: play.statesAreSet,
};
