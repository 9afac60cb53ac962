/** The checks that look at the screen. They look at the real game's, and change nothing. */
import { rootOf } from "../../foundry/documents";
import { eventually, needed, type SelfCheck } from "../../foundry/self-check/check";
import { inUse } from "../../foundry/settings";
import { expectShown } from "./measure";

/** The widths in pixels below which each surface cannot be read. */
const LEAST_WIDTH = { hand: 90, tray: 180, panel: 140, headerButton: 20 };

/** With both sets of rules off there is no hand. */
export const handIsShown: SelfCheck = () => {
  needed(inUse());
  return expectShown(() => document.querySelector(".fate-shards-hand"), LEAST_WIDTH.hand);
};

export const trayIsShown: SelfCheck = () => {
  const latest = (): Element | undefined => [...ui.chat.element.querySelectorAll(".fate-shards-tray")].at(-1);
  needed(latest());
  ui.chat.activate();
  return expectShown(latest, LEAST_WIDTH.tray);
};

export const sheetHasPanel: SelfCheck = async ({ model }) => {
  const { sheet } = needed(inUse() && model?.hasPlayerOwner && model);
  if (!sheet) return false;
  const wasOpen = sheet.rendered;
  const onSheet = (selector: string): Element | null | undefined => rootOf(sheet)?.querySelector(selector);
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render({ force: true });
  else sheet.render(true);
  try {
    await eventually(() => onSheet(".fate-shards-panel, .fate-shards-header-button"));
    if (onSheet(".fate-shards-panel")) return await expectShown(() => onSheet(".fate-shards-panel"), LEAST_WIDTH.panel);
    return await expectShown(() => onSheet(".fate-shards-header-button"), LEAST_WIDTH.headerButton);
  } finally {
    if (!wasOpen) await sheet.close();
  }
};
