// Type-checks `src` against the League's types for Foundry v14. The newest of their npm releases that this project can
// install is for v13, so these are fetched from one commit of their repository into a folder that git ignores.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const REPOSITORY = "https://github.com/League-of-Foundry-Developers/foundry-vtt-types.git";
/** Version 14.366.0. */
const COMMIT = "13e58d21d070b20742e138610bc611d2fad1b53b";
/** tsconfig.v14.json names this folder too. */
const FOLDER = ".cache/foundry-types-v14";

/** Fetches into a draft folder first, so that a failure leaves nothing that looks complete. */
function fetchTypes(repository: string): number {
  const draft = `${FOLDER}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  const steps = [
    ["init", "--quiet"],
    ["fetch", "--quiet", "--depth=1", "--", repository, COMMIT],
    ["checkout", "--quiet", COMMIT, "--", "src", "package.json"],
  ];
  if (steps.some((args) => spawnSync("git", args, { cwd: draft, stdio: "inherit" }).status !== 0)) {
    console.error(`Could not fetch commit ${COMMIT} from ${repository} with git.`);
    return 1;
  }
  for (const stale of [`${draft}/.git`, FOLDER]) rmSync(stale, { recursive: true, force: true });
  renameSync(draft, FOLDER);
  return 0;
}

function check(): number {
  if (!existsSync(FOLDER)) {
    console.warn("Not checked against Foundry v14's types. Fetch them once with: npm run types:v14");
    return 0;
  }
  const args = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.v14.json"];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
}

// `fetch` may name a local clone, for a machine that cannot reach GitHub.
const [command, clone] = process.argv.slice(2);
process.exitCode = command === "fetch" ? fetchTypes(clone ? resolve(clone) : REPOSITORY) : check();
