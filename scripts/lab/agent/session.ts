import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { sessionBusCommand } from "../../../src/desktops/own/headless.js";
import { inside, patienceMs, type DesktopName, type SessionOptions } from "../protocol.js";
import { waitFor } from "../wait.js";
import type { Desktop, StartDesktop } from "./desktops/desktop.js";
import { startGnome } from "./desktops/gnome/start.js";
import { startHyprland } from "./desktops/hyprland/start.js";
import { startKde, startKdeOnSeat } from "./desktops/kde/start.js";
import { startLabwc } from "./desktops/labwc.js";
import { startSway } from "./desktops/sway.js";
import { startWeston } from "./desktops/weston.js";
import { startX11 } from "./desktops/x11/start.js";
import { kill, processesWith, Program } from "./processes.js";
import { Supervisor } from "./supervisor.js";

const starters: Record<DesktopName, StartDesktop> = {
  sway: startSway,
  gnome: startGnome,
  hyprland: startHyprland,
  kde: startKde,
  "kde-seat": startKdeOnSeat,
  weston: startWeston,
  labwc: startLabwc,
  x11: (supervisor) => startX11(supervisor, false),
  "x11-composited": (supervisor) => startX11(supervisor, true),
};

function prepareEnvironment(): void {
  const runtime = `/run/user/${process.getuid?.()}`;
  mkdirSync(runtime, { recursive: true, mode: 0o700 });
  Object.assign(process.env, {
    HOME: inside.home,
    USER: "lab",
    LOGNAME: "lab",
    SHELL: "/bin/bash",
    PATH: `${inside.bin}:/usr/local/bin:/usr/bin:/bin`,
    LANG: "C.UTF-8",
    XDG_RUNTIME_DIR: runtime,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
    // A busy test machine is not a frozen app.
    TRUEPOINT_APP_TIMEOUT: "10s",
    // There is no GPU, and these are quicker than OpenGL in software.
    GSK_RENDERER: "cairo",
    GDK_DISABLE: "gl,vulkan",
  });
}

async function startBus(supervisor: Supervisor): Promise<void> {
  const bus = supervisor.startVital(...sessionBusCommand(process.env.DBUS_SESSION_BUS_ADDRESS ?? ""));
  await supervisor.until("the session bus", () => bus.log.includes("guid="));
}

/** The desktop that this agent runs, shared by all its clients. */
export class Session {
  revision = "";
  private running?: { supervisor: Supervisor; desktop?: Desktop };
  private readonly baseEnvironment: NodeJS.ProcessEnv;

  /** In the virtual machine, systemd runs the session bus. */
  constructor(private readonly emulated: boolean) {
    prepareEnvironment();
    this.baseEnvironment = { ...process.env };
  }

  get desktop(): Desktop {
    if (!this.running?.desktop) throw new Error("The lab's desktop is not running.");
    return this.running.desktop;
  }

  async boot(name: DesktopName, options: SessionOptions): Promise<void> {
    await this.running?.supervisor.stop();
    for (const key of Object.keys(process.env)) delete process.env[key];
    Object.assign(process.env, this.baseEnvironment);

    const supervisor = new Supervisor(patienceMs(name), this.emulated ? 250 : 25);
    this.running = { supervisor };
    if (!this.emulated) await startBus(supervisor);
    await supervisor.run("gsettings", "set", "org.gnome.desktop.interface", "toolkit-accessibility", "true");
    const animations = String(options.animations ?? false);
    await supervisor.run("gsettings", "set", "org.gnome.desktop.interface", "enable-animations", animations);
    this.running.desktop = await starters[name](supervisor, options);
    await supervisor.run("dbus-update-activation-environment", "--all", ...(this.emulated ? ["--systemd"] : []));
    await supervisor.run(
      "dbus-send",
      ...["--session", "--print-reply", "--reply-timeout=120000", "--dest=org.a11y.Bus", "/org/a11y/bus"],
      ...["org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true"],
    );
  }

  async adopt(revision: string, archive?: Buffer): Promise<void> {
    const stale = (): number[] => processesWith(`${inside.checkout}/dist/`);
    for (const pid of stale()) kill(pid, "SIGTERM");
    await waitFor("the processes of the older build to end", () => stale().length === 0, { timeoutMs: 30_000 });
    if (archive) {
      await rm(`${inside.checkout}/dist`, { recursive: true, force: true });
      const tar = new Program("tar", ["-xzmf", "-", "-C", inside.checkout]);
      tar.child.stdin.end(archive);
      if ((await tar.exited) !== 0) throw new Error(`The checkout could not be unpacked:\n${tar.log}`);
    }
    this.revision = revision;
  }
}
