import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { type Lab, startLab } from "../../scripts/lab/index.js";

const caller = { SOME_TOKEN: "secret", GSK_RENDERER: null, XDG_DATA_HOME: "/secret", XDG_DATA_DIRS: "/secret" };
const entry = `[Desktop Entry]
Type=Application
Name=Reporter
StartupWMClass=Reporter
Exec=sh -c "env > /tmp/app-environment; exec xterm -class Reporter"
`;

describe.each(["sway", "x11", "gnome", "kde"] as const)("on %s", (name) => {
  let lab: Lab;
  const servicePid = async (env = {}): Promise<number> =>
    JSON.parse((await lab.run("truepoint", ["status", "--json"], { env })).stdout).pid;

  async function endService() {
    await lab.run("sh", [
      "-c",
      "kill $0; while grep -qs 'State:.*[RSD]' /proc/$0/status; do sleep 0.05; done",
      `${await servicePid()}`,
    ]);
  }

  async function expectDesktopEnvironment(pid: number) {
    const service = (await lab.run("cat", [`/proc/${pid}/environ`])).stdout;
    expect(service).not.toContain("secret");
    expect(service).toContain("TRUEPOINT_APP_TIMEOUT=10s");
    // The app is an X client, so its window shows that it was told how to reach XWayland too.
    expect(await lab.run("truepoint", ["open", "Reporter"])).toMatchObject({ stderr: "", exitCode: 0 });
    const app = String(await lab.readFile("/tmp/app-environment"));
    expect(app).toContain("GSK_RENDERER=cairo");
    expect(app).not.toMatch(/secret|TRUEPOINT_/);
  }

  beforeAll(async () => {
    lab = await startLab(name);
    await lab.writeFile("/home/lab/.local/share/applications/reporter.desktop", entry);
    await endService();
  });
  afterEach(async () => {
    await lab.run("truepoint", ["close", "Reporter"]);
    await endService();
  });
  afterAll(() => lab?.stop());

  test("a service that a call starts, and its apps, have the desktop's variables and not the caller's", async () => {
    await expectDesktopEnvironment(await servicePid(caller));
  });

  test("so has `truepoint serve`, which stays the same process", async () => {
    const service = await lab.start("truepoint", ["serve"], { env: caller });
    await expect.poll(() => service.stderr, { timeout: lab.patienceMs }).toContain("Serving");
    expect(await servicePid()).toBe(service.pid);
    await expectDesktopEnvironment(service.pid);
  });
});
