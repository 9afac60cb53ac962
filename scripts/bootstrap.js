// Installs the locked dependencies unless they are all there. It runs before any of them exists, so it uses none.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {(path: string) => unknown} */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @typedef {{ version: string, optional?: boolean }} Package */

/** @type {(entry: [string, Package]) => boolean} */
const isInstalled = ([folder, { version, optional = false }]) => {
  const manifest = `${folder}/package.json`;
  // Optional packages are binaries for every platform, of which npm installs one.
  return existsSync(manifest) ? /** @type {Package} */ (readJson(manifest)).version === version : optional;
};

const { packages } = /** @type {{ packages: Record<string, Package> }} */ (readJson("package-lock.json"));
const dependencies = Object.entries(packages).filter(([folder]) => folder !== "");

if (!dependencies.every(isInstalled)) {
  console.error("Installing dependencies…");
  // Without --ignore-scripts, `prepare` would run this again. The output goes to stderr to keep `npm pack` parsable.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run", {
    shell: true,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}
