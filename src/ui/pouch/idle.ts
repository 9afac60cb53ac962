import { history, saved } from "../../foundry/storage/store";

const IDLE_MS = 8 * 60 * 60 * 1000;

/** Whether a session is open that nobody has touched for eight hours. */
export function isIdle(): boolean {
  if (!saved().table.session.open) return false;
  // Levelling up between sessions is no sign of play.
  for (const { type, time } of history().newest()) if (type !== "milestone") return Date.now() - time >= IDLE_MS;
  return true;
}
