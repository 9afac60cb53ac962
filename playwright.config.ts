import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/e2e/harness/browser";

export { findChromium } from "./tests/e2e/harness/browser";

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "**/*.spec.ts",
  outputDir: process.env.PLAYWRIGHT_OUTPUT_DIR ?? "test-results",
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { viewport: { width: 1280, height: 800 }, actionTimeout: 15_000, launchOptions: launchOptions() },
});
