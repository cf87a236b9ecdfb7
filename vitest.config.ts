import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const minutes = 60_000;

/** By name, so that every run has the same order, with the slow virtual machine first. */
class Sequencer extends BaseSequencer {
  async sort(files: TestSpecification[]) {
    const key = ({ moduleId }: TestSpecification) => (moduleId.endsWith("desktop/hyprland.test.ts") ? "" : moduleId);
    return files.toSorted((a, b) => key(a).localeCompare(key(b)));
  }
}

export default defineConfig({
  test: {
    // One runs the virtual machine while the other runs the containers. More desktops would starve each other.
    maxWorkers: 2,
    sequence: { sequencer: Sequencer },
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/unit/**/*.test.ts"],
          setupFiles: "test/unit/seed.ts",
          testTimeout: minutes / 2,
        },
      },
      {
        test: {
          name: "desktop",
          include: ["test/desktop/**/*.test.ts"],
          // Each wait has a deadline of its own, which names its cause.
          testTimeout: 10 * minutes,
          hookTimeout: 20 * minutes,
        },
      },
      {
        test: {
          name: "install",
          include: ["test/install/**/*.test.ts"],
          testTimeout: 40 * minutes,
          hookTimeout: 40 * minutes,
        },
      },
    ],
  },
});
