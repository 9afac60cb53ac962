/** The checks of the evening that look at the screen, or click on it. */
import { rootOf } from "../../foundry/documents";
import { type Check, eventually, fault, needed } from "../../foundry/self-check/check";
import type { Evening } from "../../foundry/self-check/evening";
import { shardsHeld } from "../../foundry/self-check/play-checks";
import { inUse } from "../../foundry/settings";
import { allOf } from "../../rules/model/history";
import { expectShown } from "./measure";

/** The widths in pixels below which each surface cannot be read. */
const LEAST_WIDTH = { hand: 90, tray: 180, badge: 24, panel: 140, headerButton: 20 };

/** The hero's saving throw, as the sidebar shows it. */
const saveInLog = ({ save }: Evening): Element | null =>
  ui.chat.element.querySelector(`[data-message-id="${needed(save).message.id}"]`);

/** The numbers that the game system shows on that card, without those in the module's own notes. */
function numbersShown(evening: Evening): number[] {
  const content = saveInLog(evening)?.querySelector(".message-content");
  if (!content) return [];
  const numbers: number[] = [];
  const texts = content.ownerDocument.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    if (!parentElement?.closest(".fate-shards")) numbers.push(...(textContent?.match(/\d+/g) ?? []).map(Number));
  }
  return numbers;
}

/** Has the reroll come to a total that the card does not show yet, so that showing it later means something. */
function chooseRerollFace(evening: Evening): void {
  const save = needed(evening.save);
  const natural = evening.read(({ world }) => world.roll(save.message.id, 0)?.natural) ?? 0;
  const totalWith = (face: number): number => save.total - natural + face;
  const shown = numbersShown(evening);
  const faces = Array.from({ length: 18 }, (_, i) => 19 - i);
  evening.nextFace = faces.find((face) => face !== natural && !shown.includes(totalWith(face))) ?? 1;
  save.rerolledTotal = totalWith(evening.nextFace);
}

/** The real hand. With both sets of rules off there is none. */
export const handIsShown: Check = () => {
  needed(inUse());
  return expectShown(() => document.querySelector(".fate-shards-hand"), LEAST_WIDTH.hand);
};

export const trayIsShown: Check = (evening) => {
  needed(evening.save && shardsHeld(evening));
  ui.chat.activate();
  return expectShown(() => saveInLog(evening)?.querySelector(".fate-shards-tray"), LEAST_WIDTH.tray);
};

export const clickPays: Check = async (evening) => {
  const inTray = (selector: string): HTMLElement | null | undefined =>
    saveInLog(evening)?.querySelector<HTMLElement>(`.fate-shards-tray ${selector}`);
  const rerollButton = (): HTMLElement | null | undefined => inTray('button[data-effect="reroll"]');
  const held = shardsHeld(evening);
  needed(held && inTray("button"));
  chooseRerollFace(evening);
  if (!rerollButton()) inTray('button[aria-expanded="false"]')?.click();
  const button = await eventually(rerollButton);
  if (!button) throw fault("absent");
  if (button.dataset.why) throw new Error(button.dataset.why);
  button.click();
  await evening.idle();
  evening.reroll = allOf(evening.store.history).find(({ type }) => type === "use");
  return !!evening.reroll && shardsHeld(evening) === held - 1;
};

export const cardIsRewritten: Check = async (evening) => {
  const { rerolledTotal = NaN } = needed(evening.reroll && evening.save);
  return !!(await eventually(() => numbersShown(evening).includes(Math.abs(rerolledTotal))));
};

/** Opens the world's kind of tracker in a window, on the scratch combat. The GM's own tracker stays on the real one. */
async function openTracker(combat: Combat.Stored): Promise<foundry.applications.api.ApplicationV2.Any> {
  // A game system may have put a subclass here, whose constructor the types leave open.
  const Tracker = CONFIG.ui.combat as typeof foundry.applications.sidebar.tabs.CombatTracker;
  class ScratchTracker extends Tracker {
    override get viewed(): Combat.Stored {
      return combat;
    }
    // Foundry's own setter would pass the combat on to the sidebar's tracker.
    override set viewed(_combat: Combat.Stored | null) {}
  }
  const window = { frame: true, positioned: true };
  const tracker = new ScratchTracker({ id: "fate-shards-scratch-tracker", classes: ["sidebar-popout"], window });
  await tracker.render({ force: true });
  return tracker;
}

export const lockHasBadge: Check = async ({ combat, reroll, hero }) => {
  const tracker = await openTracker(needed(reroll && combat));
  const own = combat?.turns.find(({ actorId }) => actorId === hero?.id);
  const badge = `[data-combatant-id="${own?.id ?? ""}"] .fate-shards-badge[data-kind="lock"]`;
  return expectShown(() => tracker.element.querySelector(badge), LEAST_WIDTH.badge).finally(() => tracker.close());
};

export const undoRestores: Check = async (evening) => {
  const { id } = needed(evening.reroll);
  const { total, rerolledTotal = NaN } = needed(evening.save);
  const held = shardsHeld(evening);
  await evening.play({ type: "undo", id });
  const isRestored = (shown: number[]): boolean => shown.includes(Math.abs(total)) && !shown.includes(rerolledTotal);
  return shardsHeld(evening) === held + 1 && !!(await eventually(() => isRestored(numbersShown(evening))));
};

export const sheetHasPanel: Check = async ({ hero }) => {
  const sheet = needed(hero).sheet;
  if (!sheet) return false;
  const onSheet = (selector: string): Element | null | undefined => rootOf(sheet)?.querySelector(selector);
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true });
  else sheet.render(true);
  try {
    await eventually(() => onSheet(".fate-shards-panel, .fate-shards-header-button"));
    if (onSheet(".fate-shards-panel")) return await expectShown(() => onSheet(".fate-shards-panel"), LEAST_WIDTH.panel);
    return await expectShown(() => onSheet(".fate-shards-header-button"), LEAST_WIDTH.headerButton);
  } finally {
    await sheet.close();
  }
};
