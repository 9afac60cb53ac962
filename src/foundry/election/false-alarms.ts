import { MODULE_ID } from "../../util/module-id";

/** This page's load. The notes are kept in the tab's session storage, which outlives a reload. */
const LOAD = String(performance.timeOrigin);

const keyOf = (...parts: string[]): string => [MODULE_ID, "difference", ...parts].join(".");

/**
 * Notes a difference between this tab and the server, and says whether to disregard it. A reload mends any real one. So
 * one that is the very same after a reload is a fault of the comparison, and that type of document is no longer compared.
 */
export function isFalseAlarm(type: string, difference: string): boolean {
  const firstSeen = sessionStorage.getItem(keyOf(type, difference));
  if (!firstSeen) sessionStorage.setItem(keyOf(type, difference), LOAD);
  else if (firstSeen !== LOAD) sessionStorage.setItem(keyOf(type), "unreliable");
  return sessionStorage.getItem(keyOf(type)) !== null;
}
