import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { injuries } from "../packs/injuries.ts";
import { macros } from "../packs/macros.ts";
import { rules } from "../packs/rules.ts";
import { type PackText, packText } from "../packs/text.ts";
import { withScratch } from "./scratch.ts";

/** What each pack of the manifest holds, by its name. */
export const PACKS = { rules, macros, injuries };

/** Compiles every pack into a LevelDB folder of its own under `outDir`, named as the pack and then `suffix`. */
export async function compilePacks(outDir: string, text: PackText = packText(), suffix = ""): Promise<void> {
  for (const [name, documents] of Object.entries(PACKS)) {
    const pack = join(outDir, name + suffix);
    rmSync(pack, { recursive: true, force: true });
    await withScratch(async (sources) => {
      for (const source of documents(text)) writeFileSync(join(sources, `${source._id}.json`), JSON.stringify(source));
      await compilePack(sources, pack);
    });
    // LevelDB makes these afresh when it opens a pack, and the log's timestamps would make every build differ.
    for (const file of ["LOG", "LOCK"]) rmSync(join(pack, file));
  }
}
