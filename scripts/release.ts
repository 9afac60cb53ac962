// Builds release/module.zip and release/module.json. The same sources always give the same bytes.
import { zipSync } from "fflate";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import manifest from "../module.json" with { type: "json" };
import { withScratch } from "./scratch.ts";

const USAGE = "Usage: npm run release -- [--out DIR] [--repository https://github.com/OWNER/NAME --tag v1.2.3]";

/** The fields with which Foundry installs and updates a module from a GitHub release. */
function publishedAt(repository: string | undefined, tag: string | undefined): Record<string, string> {
  if (repository === undefined && tag === undefined) return {};
  if (repository === undefined || tag === undefined) throw new Error("--repository and --tag go together.");
  if (!/^https:\/\/[^/\s]+\/[\w.-]+\/[\w.-]+$/.test(repository)) {
    throw new Error(`--repository takes a repository's web address, not "${repository}".`);
  }
  if (!/^v?\d+\.\d+\.\d+$/.test(tag)) throw new Error(`--tag takes a version such as v1.2.3, not "${tag}".`);
  return {
    version: tag.replace(/^v/, ""),
    url: repository,
    bugs: `${repository}/issues`,
    // Foundry looks here for updates, so it follows the latest release, while the download stays with this one.
    manifest: `${repository}/releases/latest/download/module.json`,
    download: `${repository}/releases/download/${tag}/module.zip`,
  };
}

function zipFolder(folder: string): Uint8Array {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
  // A zip records wall-clock time, so a date in the local zone is stored alike in every zone.
  const options = { level: 9, mtime: new Date(2000, 0, 1) } as const;
  return zipSync(Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path))])), options);
}

try {
  const { out, repository, tag } = parseArgs({
    options: { out: { type: "string", default: "release" }, repository: { type: "string" }, tag: { type: "string" } },
  }).values;
  const published = `${JSON.stringify({ ...manifest, ...publishedAt(repository, tag) }, null, 2)}\n`;
  // Vite is slow to load, so a wrong flag is refused before that.
  const { build } = await import("vite");
  const zip = await withScratch(async (outDir) => {
    await build({ logLevel: "warn", build: { outDir, emptyOutDir: true } });
    writeFileSync(join(outDir, "module.json"), published);
    return zipFolder(outDir);
  });
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "module.json"), published);
  writeFileSync(join(out, "module.zip"), zip);
  console.log(`Wrote ${join(out, "module.zip")} (${zip.length} bytes) and ${join(out, "module.json")}`);
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exitCode = 1;
}
