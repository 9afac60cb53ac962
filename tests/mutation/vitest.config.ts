import { defineConfig } from "vitest/config";

// Each mutant is a run of its own, so the slow random tests stay out and the test files share their imports.
export default defineConfig({
  test: {
    include: ["tests/rules/**/*.test.ts"],
    exclude: ["**/*.random.test.ts", "**/laws.test.ts"],
    isolate: false,
    testTimeout: 120_000,
  },
});
