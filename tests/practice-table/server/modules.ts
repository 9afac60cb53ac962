import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isPlain, messageOf } from "../shared/objects";
import type { Generation, Manifest } from "../shared/protocol";
import type { Source } from "../shared/schema";

export interface ModulePackage {
  dir: string;
  manifest: Manifest;
  /** Each pack's documents, by `<module>.<pack>`. */
  packs: Map<string, Source[]>;
}

const packCache = new Map<string, Source[]>();

async function readPack(dir: string): Promise<Source[]> {
  if (!existsSync(join(dir, "CURRENT"))) throw new Error(`${dir} is not a compiled pack.`);
  const key = [dir, ...readdirSync(dir).map((file) => statSync(join(dir, file)).mtimeMs)].join();
  const cached = packCache.get(key);
  if (cached) return cached;

  const { extractPack } = await import("@foundryvtt/foundryvtt-cli");
  // Opening a LevelDB folder rewrites it, so read a copy.
  const scratch = mkdtempSync(join(tmpdir(), "practice-pack-"));
  try {
    cpSync(dir, join(scratch, "db"), { recursive: true });
    await extractPack(join(scratch, "db"), join(scratch, "json"));
    const sources = readdirSync(join(scratch, "json")).map(
      (file) => JSON.parse(readFileSync(join(scratch, "json", file), "utf8")) as Source,
    );
    packCache.set(key, sources);
    return sources;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function readManifest(dir: string): Manifest {
  const file = join(dir, "module.json");
  if (!existsSync(file)) throw new Error(`There is no module.json in ${dir}. Build the module first: npm run build`);
  try {
    const manifest: unknown = JSON.parse(readFileSync(file, "utf8"));
    if (!isPlain(manifest) || typeof manifest.id !== "string") throw new Error("it has no id");
    return manifest as Manifest;
  } catch (error) {
    throw new Error(`Cannot read ${file}: ${messageOf(error)}`, { cause: error });
  }
}

export async function loadModule(path: string, generation: Generation, systemId: string): Promise<ModulePackage> {
  const dir = resolve(path);
  const manifest = readManifest(dir);
  const { minimum = 0, maximum = 99 } = manifest.compatibility ?? {};
  if (generation < parseInt(String(minimum)) || generation > parseInt(String(maximum))) {
    throw new Error(`The manifest of ${manifest.id} rules out Foundry ${String(generation)}.`);
  }
  const systems = manifest.relationships?.systems ?? [];
  if (systems.length && !systems.some(({ id }) => id === systemId)) {
    throw new Error(`The manifest of ${manifest.id} hides it from the ${systemId} system.`);
  }
  const packs = new Map<string, Source[]>();
  for (const pack of manifest.packs ?? []) {
    packs.set(`${manifest.id}.${pack.name}`, await readPack(join(dir, pack.path ?? `packs/${pack.name}`)));
  }
  return { dir, manifest, packs };
}
