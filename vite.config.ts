import { cpSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Files that Foundry reads as they are. */
const STATIC = ["module.json", "LICENSE", "templates", "lang", "assets"];

const copyStatic = (): Plugin => ({
  name: "copy-static",
  writeBundle({ dir = "dist" }) {
    for (const path of STATIC) cpSync(path, `${dir}/${path}`, { recursive: true });
  },
});

export default defineConfig({
  publicDir: false,
  plugins: [copyStatic()],
  build: {
    target: "es2023",
    lib: { entry: "src/main.ts", formats: ["es"], fileName: "module", cssFileName: "module" },
    rolldownOptions: { output: { codeSplitting: false, minify: true } },
  },
});
