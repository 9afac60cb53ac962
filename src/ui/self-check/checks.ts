import * as card from "../../foundry/self-check/card-checks";
import type { SelfCheck } from "../../foundry/self-check/check";
import * as core from "../../foundry/self-check/core-checks";
import * as play from "../../foundry/self-check/play-checks";
import * as screen from "./screen-checks";

/** The self-check, in order. Each key names the line of the report in `selfCheck.check` of the language file. */
export const CHECKS: Record<string, SelfCheck> = {
  queue: core.queueAnswers,
  journal: core.ledgerIsInJournal,
  packs: core.packsOpen,
  system: core.neededPartsExist,
  dice: core.storedRollTakesNewDie,
  character: play.characterIsCopied,
  updates: core.updatesMerge,
  sender: core.tabsAgree,
  hit: play.hitIsRecorded,
  unlinked: play.unlinkedTokensStayApart,
  turn: play.turnIsCounted,
  lock: play.combatantWriteHasNoTurn,
  deleted: play.deletedCombatantPassesTurn,
  save: card.systemSaveIsRead,
  card: card.cardIsRewritten,
  undo: card.cardIsRestored,
  states: play.statesAreSet,
  hand: screen.handIsShown,
  tray: screen.trayIsShown,
  sheet: screen.sheetHasPanel,
};
