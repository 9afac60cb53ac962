import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/** Gives a function that makes empty folders, all removed when the file's tests end. */
export function scratchFolders(): () => string {
  const root = mkdtempSync(join(tmpdir(), "fate-shards-test-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, "case-"));
}

export const node = (
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): SpawnSyncReturns<string> =>
  spawnSync(process.execPath, args, { ...options, encoding: "utf8", env: { ...process.env, ...options.env } });

/** Builds a copy of the module that no other test or build can disturb. */
export function buildInto(outDir: string): string {
  const { status, stderr } = node(["node_modules/vite/bin/vite.js", "build", "--outDir", outDir], {
    env: { NODE_ENV: "production" },
  });
  if (status !== 0) throw new Error(stderr);
  return outDir;
}

export function writeTree(root: string, files: Record<string, string>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Every file under a folder, by its relative path. */
export const readTree = (root: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, path), "latin1")]),
  );
