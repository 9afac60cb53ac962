import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Generation, Manifest } from "../shared/protocol";
import type { SeedActor } from "./seed";

export const TABLE_DIR = fileURLToPath(new URL("..", import.meta.url));
export const REPO_DIR = join(TABLE_DIR, "../..");
const SYSTEMS_DIR = join(TABLE_DIR, "systems");

/** A folder's `system.json`: the ids it serves, each with its version on either generation. */
type Listing = Record<string, { title: string; version: Record<Generation, string> }>;

export interface SystemPackage {
  dir: string;
  manifest: Manifest & { version: string };
  seedActor: SeedActor;
}

function listing(folder: string): Listing {
  const file = join(SYSTEMS_DIR, folder, "system.json");
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Listing) : {};
}

export const systemIds = (): string[] => readdirSync(SYSTEMS_DIR).flatMap((folder) => Object.keys(listing(folder)));

export async function loadSystem(id: string, generation: Generation): Promise<SystemPackage> {
  const folders = readdirSync(SYSTEMS_DIR);
  const folder = folders.includes(id) ? id : folders.find((name) => Object.hasOwn(listing(name), id));
  const entry = folder && listing(folder)[id];
  if (!entry) throw new Error(`Unknown system "${id}". Choose from: ${systemIds().join(", ")}.`);
  const dir = join(SYSTEMS_DIR, folder);
  const seed = (await import(pathToFileURL(join(dir, "seed.ts")).href)) as { default: SeedActor };
  const manifest = {
    id,
    title: entry.title,
    version: entry.version[generation],
    socket: true,
    styles: existsSync(join(dir, "style.css")) ? ["style.css"] : [],
    languages: existsSync(join(dir, "lang.json")) ? [{ lang: "en", path: "lang.json" }] : [],
  };
  return { dir, manifest, seedActor: seed.default };
}
