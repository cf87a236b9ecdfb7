import { afterAll, beforeAll, expect, test } from "vitest";
import { type Lab, startLab } from "../../scripts/lab/index.js";

let lab: Lab;
const bash = (script: string) => lab.run("bash", ["-o", "pipefail", "-c", script]);

beforeAll(async () => void (lab = await startLab("x11")));
afterAll(() => lab?.stop());

test.each(["windows", "windows --json", "--help", "--version", "guide"])(
  "`%s` to a full disk fails",
  async (command) => {
    const { exitCode, stderr } = await bash(`truepoint ${command} > /dev/full`);
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/could not be written: ENOSPC/);
    expect(stderr).not.toMatch(/been sent/);
  },
);

test("a result of which only a part fits fails", async () => {
  const { exitCode, stderr } = await bash("trap '' XFSZ; ulimit -f 1; truepoint --help > /tmp/part");
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining("could not be written") });
});

test("an act whose result is lost says that it was sent", async () => {
  const { exitCode, stderr } = await bash("truepoint move 10,10 > /dev/full");
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: expect.stringContaining("had already been sent") });
});

test("a failure that cannot be printed as JSON goes to standard error", async () => {
  const { exitCode, stderr } = await bash("truepoint click '1;2' --json > /dev/full");
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining("is not a point") });
});

test("a reader that has left is no failure", async () => {
  expect(await bash("truepoint windows | true")).toEqual({ exitCode: 0, stdout: "", stderr: "" });
});

test("a stream of events ends at the first line that cannot be written", async () => {
  const events = await lab.start("sh", ["-c", "exec truepoint events > /dev/full"]);
  await expect.poll(() => events.stderr, { timeout: lab.patienceMs }).toContain("Listening");
  await lab.start("gtk3-widget-factory");
  expect(await events.waitForExit()).toBe(1);
  expect(events.stderr).toContain("could not be written");
});
