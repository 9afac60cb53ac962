import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/**/*.test.ts"], maxWorkers: "100%", testTimeout: 30_000, hookTimeout: 60_000 },
});
