import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

/** `npm run screenshots` redraws the pictures in `docs/images`. */
export default defineConfig(base, { testDir: ".", testMatch: "images.ts", outputDir: "../../test-results/images" });
