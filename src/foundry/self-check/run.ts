import { setScratchTable } from "../scratch";
import { type Check, fault, Skipped } from "./check";
import { Evening } from "./evening";
import { otherRunner, removeScratchDocuments, scratchDocuments } from "./leftovers";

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

async function runAll(checks: Record<string, Check>, stop: AbortSignal): Promise<Finding[]> {
  const other = otherRunner();
  if (other) return [{ id: "alone", result: "skip", detail: other.name }];
  await removeScratchDocuments();
  const evening = new Evening();
  const findings: Finding[] = [];
  setScratchTable(evening);
  for (const [id, check] of Object.entries(checks)) {
    findings.push(stop.aborted ? { id, result: "skip" } : await findingOf(id, () => check(evening)));
  }
  // The queue archives an entry without waiting, and its journal must not appear after the tidying.
  await evening.close();
  setScratchTable(undefined);
  return [...findings, await findingOf("tidy", leavesNothing)];
}

let lastRun: Promise<unknown> = Promise.resolve();

/** Runs checks in order on a scratch table, and then removes all that they made. One run waits for the one before it. */
export function runChecks(checks: Record<string, Check>, stop: AbortSignal): Promise<Finding[]> {
  const run = (): Promise<Finding[]> => runAll(checks, stop);
  const findings = lastRun.then(run, run);
  lastRun = findings;
  return findings;
}
