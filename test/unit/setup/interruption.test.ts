import { renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { type Machine, omarchy } from "./home.js";

const fuse = vi.hoisted(() => ({ writes: Infinity }));

// Setup has no clean-up that runs on an error, so an exception leaves the files as a kill at that moment would.
vi.mock("node:fs", async (original) => {
  const fs: Record<string, (...args: unknown[]) => unknown> = await original();
  const fused = (name: string) => [
    name,
    (...args: unknown[]) => {
      if (fuse.writes-- <= 0) throw new Error("interrupted");
      // Waiting for the disk would be most of this test's time.
      if (name === "writeFileSync" && args[2]) args[2] = { ...args[2], flush: false };
      return fs[name](...args);
    },
  ];
  return { ...fs, ...Object.fromEntries(["writeFileSync", "renameSync", "symlinkSync", "cpSync"].map(fused)) };
});

function prepared() {
  const machine = omarchy();
  machine.write(".local/state/other", "");
  machine.link(".local/bin/truepoint", "elsewhere");
  machine.packageRoot = machine.at("/truepoint-build.abc");
  renameSync(machine.at("/package"), machine.packageRoot);
  return machine;
}

/** False once there are enough writes for it to finish. */
async function interrupted(writes: number, work: () => Promise<unknown>) {
  fuse.writes = writes;
  try {
    await work();
    return false;
  } catch (error) {
    expect(error).toMatchObject({ message: "interrupted" });
    return true;
  } finally {
    fuse.writes = Infinity;
  }
}

/** Without the record, which tells how it came about. */
const result = (machine: Machine) => Object.entries(machine.files()).filter(([name]) => !name.endsWith("undo.json"));

test("setup can be stopped before any write, and then be finished or undone", async () => {
  const machine = prepared();
  const before = machine.files();
  const { afterwards } = await machine.install();
  const [installed, whole] = [result(machine), machine.files()];
  await machine.uninstall();

  let writes = 0;
  for (; await interrupted(writes, () => machine.install()); writes++) {
    const now = machine.files();
    for (const name of Object.keys(before)) expect([before[name], whole[name]], name).toContain(now[name]);
    await machine.uninstall();
    expect(machine.files(), `undone after ${writes} writes`).toEqual(before);

    await interrupted(writes, () => machine.install());
    expect((await machine.install()).afterwards).toEqual(afterwards);
    expect(result(machine), `finished after ${writes} writes`).toEqual(installed);
    await machine.uninstall();
    expect(machine.files()).toEqual(before);
  }
  expect(writes).toBeGreaterThan(30);
}, 120_000);

test("so can the uninstall", async () => {
  const machine = prepared();
  const before = machine.files();
  let writes = 0;
  for (let stopped = true; stopped; writes++) {
    await machine.install();
    stopped = await interrupted(writes, () => machine.uninstall());
    await machine.uninstall();
    expect(machine.files(), `after ${writes} writes`).toEqual(before);
  }
  expect(writes).toBeGreaterThan(15);
}, 120_000);
