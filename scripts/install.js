#!/usr/bin/env node
// Copies the built module into a Foundry data folder. It ships in the package, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ID = "fate-shards";
const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const BUILT = join(PACKAGE, "dist");
const USAGE = `Usage: fate-shards-install <data folder>

Give Foundry's user data folder, the Data folder in it, or Data/modules.
Foundry shows it as "User Data Path" in the configuration on its setup screen.`;

/** @type {(path: string) => boolean} */
const isFolder = (path) => fs.existsSync(path) && fs.statSync(path).isDirectory();

/** @type {(folder: string) => boolean} */
function holdsThisModule(folder) {
  try {
    /** @type {unknown} */
    const manifest = JSON.parse(fs.readFileSync(join(folder, "module.json"), "utf8"));
    return /** @type {{ id?: unknown }} */ (manifest).id === ID;
  } catch {
    return false;
  }
}

/** @type {(folder: string) => string} */
function findModules(folder) {
  if (!isFolder(folder)) throw new Error(`There is no folder at ${folder}.\n\n${USAGE}`);
  if (isFolder(join(folder, "Data"))) return join(folder, "Data", "modules");
  if (basename(folder) === "Data") return join(folder, "modules");
  if (basename(folder) === "modules" && basename(dirname(folder)) === "Data") return folder;
  throw new Error(`${folder} is not a Foundry data folder: there is no Data folder in it.\n\n${USAGE}`);
}

/**
 * Throws unless the folder is empty or an earlier install, since replacing it deletes what it holds.
 * @type {(target: string) => void}
 */
function assertReplaceable(target) {
  if (isFolder(target) && fs.readdirSync(target).length === 0) return;
  if (!holdsThisModule(target)) {
    throw new Error(`${target} is in the way, and is not a copy of this module. Move it and try again.`);
  }
  if ([".git", "package.json"].some((name) => fs.existsSync(join(target, name)))) {
    throw new Error(`${target} holds source code, not an installed copy. Move it and try again.`);
  }
}

/** npx prepares a checkout only the first time that it sees it, so its build may be older than its sources. */
function rebuildCheckout() {
  if (!fs.existsSync(join(PACKAGE, "vite.config.ts"))) return;
  const { status } = spawnSync("npm run --silent prepare", { cwd: PACKAGE, shell: true, stdio: "inherit" });
  if (status !== 0) throw new Error("The build failed, so nothing was installed.");
}

/**
 * The new copy is made beside the old and then swapped in, so a failure leaves the old one whole.
 * @type {(folder: string) => string}
 */
function install(folder) {
  const modules = findModules(folder);
  rebuildCheckout();
  if (!holdsThisModule(BUILT)) {
    throw new Error("The module is not built. Install the package again, without --ignore-scripts.");
  }
  const target = join(modules, ID);
  const replacing = fs.lstatSync(target, { throwIfNoEntry: false }) !== undefined;
  if (replacing) assertReplaceable(target);

  fs.mkdirSync(modules, { recursive: true });
  const staging = fs.mkdtempSync(join(modules, `.${ID}-`));
  try {
    fs.cpSync(BUILT, join(staging, "new"), { recursive: true });
    if (replacing) fs.renameSync(target, join(staging, "old"));
    try {
      fs.renameSync(join(staging, "new"), target);
    } catch (error) {
      if (replacing) fs.renameSync(join(staging, "old"), target);
      throw error;
    }
  } finally {
    fs.rmSync(staging, { recursive: true });
  }
  return `${replacing ? "Replaced" : "Installed"} ${target}`;
}

const [folder, ...extra] = process.argv.slice(2);
try {
  if (folder === "--help" || folder === "-h") console.log(USAGE);
  else if (!folder) throw new Error(USAGE);
  else if (extra.length) throw new Error(`Give one folder, in quotes if its path has spaces.\n\n${USAGE}`);
  else {
    console.log(install(resolve(folder)));
    console.log('Restart Foundry, then enable "Fate Shards & Hero Points" under Manage Modules in your world.');
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
