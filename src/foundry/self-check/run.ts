import { type Cast, fault, type SelfCheck, Skipped } from "./check";
import { isScratch, otherRunner, removeScratchDocuments, scratchDocuments } from "./leftovers";

/** What became of one check. */
export interface Finding {
  id: string;
  result: "pass" | "fail" | "skip";
  /** Why it failed, where that is known. */
  detail?: string;
}

/** How long a check may wait for the server. */
const PATIENCE_MS = 20_000;

async function findingOf(id: string, check: () => Promise<boolean> | boolean): Promise<Finding> {
  let timer: number | undefined;
  const patience = new Promise<never>((_resolve, reject) => {
    timer = window.setTimeout(() => reject(fault("timeout")), PATIENCE_MS);
  });
  try {
    return { id, result: (await Promise.race([check(), patience])) ? "pass" : "fail" };
  } catch (error) {
    if (error instanceof Skipped) return { id, result: "skip" };
    return { id, result: "fail", detail: error instanceof Error ? error.message : String(error) };
  } finally {
    clearTimeout(timer);
  }
}

async function leavesNothing(): Promise<boolean> {
  await removeScratchDocuments();
  return !scratchDocuments().length;
}

async function runAll(checks: Record<string, SelfCheck>, stop: AbortSignal): Promise<Finding[]> {
  const other = otherRunner();
  if (other) return [{ id: "alone", result: "skip", detail: other.name }];
  await removeScratchDocuments();
  const cast: Cast = { unposted: [] };
  const findings: Finding[] = [];
  const hook = Hooks.on("preCreateChatMessage", (message) => {
    if (!isScratch(message.speaker.actor)) return true;
    cast.unposted.push(message);
    return false;
  });
  for (const [id, check] of Object.entries(checks)) {
    findings.push(stop.aborted ? { id, result: "skip" } : await findingOf(id, () => check(cast)));
  }
  Hooks.off("preCreateChatMessage", hook);
  return [...findings, await findingOf("tidy", leavesNothing)];
}

let lastRun: Promise<unknown> = Promise.resolve();

/** Runs checks in order, and then removes all that they made. One run waits for the one before it. */
export function runChecks(checks: Record<string, SelfCheck>, stop: AbortSignal): Promise<Finding[]> {
  const run = (): Promise<Finding[]> => runAll(checks, stop);
  const findings = lastRun.then(run, run);
  lastRun = findings;
  return findings;
}
