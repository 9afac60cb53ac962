import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { REPO_DIR, TABLE_DIR } from "./systems";

const CACHE_DIR = join(REPO_DIR, ".cache/practice-table");

function fingerprint(systemDir: string): string {
  const hash = createHash("sha1").update(String(statSync(join(REPO_DIR, "package-lock.json")).mtimeMs));
  for (const dir of [...["client", "shared", "systems/generic"].map((name) => join(TABLE_DIR, name)), systemDir]) {
    for (const file of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
      hash.update(`${file}:${String(statSync(join(dir, file)).mtimeMs)}`);
    }
  }
  return hash.digest("hex");
}

/** The client with one system in it, as one script. Cached on disk until a source file changes. */
export async function bundleClient(systemDir: string): Promise<string> {
  const file = join(CACHE_DIR, `${basename(systemDir)}.js`);
  const footer = `\n// ${fingerprint(systemDir)}\n`;
  const cached = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (cached.endsWith(footer)) return cached;

  const { build } = await import("vite");
  const result = await build({
    root: TABLE_DIR,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      target: "es2023",
      lib: { entry: join(systemDir, "client.ts"), formats: ["es"] },
      // Render hooks and stored rolls go by class name.
      rolldownOptions: { output: { codeSplitting: false, keepNames: true } },
    },
  });
  const [bundle] = [result].flat();
  if (!bundle || !("output" in bundle)) throw new Error("Vite produced no client bundle.");
  const code = bundle.output[0].code + footer;
  // Several test workers may build at once, so the file appears whole or not at all.
  const draft = `${file}.${String(process.pid)}`;
  mkdirSync(CACHE_DIR, { recursive: true });
  writeFileSync(draft, code);
  renameSync(draft, file);
  return code;
}
