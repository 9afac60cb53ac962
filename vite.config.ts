import { cpSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { compilePacks } from "./scripts/compile-packs.ts";
import { writeSounds } from "./scripts/sounds.ts";
import { addTranslations } from "./scripts/translations.ts";

/** Files that Foundry reads as they are. */
const STATIC = ["module.json", "LICENSE", "templates", "lang", "assets"];

/** Puts the rest of the module beside the script and the stylesheet. */
const foundryModule = (): Plugin => ({
  name: "foundry-module",
  async writeBundle({ dir = "dist" }) {
    for (const path of STATIC) cpSync(path, `${dir}/${path}`, { recursive: true });
    // It holds only types and imports nothing, so it is a declaration file as it stands.
    cpSync("src/api-types.ts", `${dir}/api.d.ts`);
    writeSounds(`${dir}/sounds`);
    await compilePacks(`${dir}/packs`);
    await addTranslations(dir);
  },
});

export default defineConfig({
  publicDir: false,
  plugins: [foundryModule()],
  build: {
    target: "es2023",
    license: { fileName: "LIBRARIES.md" },
    lib: { entry: "src/main.ts", formats: ["es"], fileName: "module", cssFileName: "module" },
    sourcemap: true,
    rolldownOptions: {
      output: {
        // One part has all that main.ts imports, and what adapters share, so that an adapter comes in one request.
        // The game system's adapter and each window are loaded on demand.
        codeSplitting: { groups: [{ name: "start", test: /src[\\/](main\.ts$|systems[\\/]common[\\/])/ }] },
        // The hash keeps a browser from mixing the parts of two versions.
        chunkFileNames: "parts/[name]-[hash].js",
        // Sources are named from the project's root, wherever the build is written.
        sourcemapPathTransform: (source, map) => relative(".", resolve(dirname(map), source)).replaceAll("\\", "/"),
        minify: true,
        comments: false,
      },
    },
  },
});
