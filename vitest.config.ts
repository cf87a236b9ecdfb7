import { defineConfig } from "vitest/config";

const minutes = 60_000;

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], setupFiles: "test/unit/seed.ts", testTimeout: minutes / 2 } },
      {
        test: {
          name: "desktop",
          include: ["test/desktop/**/*.test.ts"],
          globalSetup: "test/desktop/harness/keep-machine.ts",
          // Two desktops at once starve each other. Each wait has a deadline of its own, which names its cause.
          fileParallelism: false,
          testTimeout: 10 * minutes,
          hookTimeout: 20 * minutes,
        },
      },
    ],
  },
});
