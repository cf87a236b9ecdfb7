import { existsSync } from "node:fs";
import { cp, mkdir, rm } from "node:fs/promises";
import { defaultMonitor, inside, type Monitor, type SessionOptions } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import type { Desktop } from "../desktop.js";
import { setMonitors } from "./monitors.js";
import { call, evaluate } from "./shell.js";
import { arrange } from "./windows.js";

const uuid = "truepoint@truepoint.invalid";

/** Active, failed, out of date, or switched off by a test. What to make of a failure is the product's business. */
const extensionIsSettled = `[1, 3, 4].includes(Main.extensionManager.lookup("${uuid}")?.state)
  || !global.settings.get_strv("enabled-extensions").includes("${uuid}")`;

async function installExtension(wanted: boolean): Promise<boolean> {
  const source = `${inside.checkout}/dist/gnome-shell-extension`;
  const target = `${inside.home}/.local/share/gnome-shell/extensions/${uuid}`;
  await rm(target, { recursive: true, force: true });
  if (!wanted || !existsSync(`${source}/metadata.json`)) return false;
  await cp(source, target, { recursive: true });
  return true;
}

async function configure(supervisor: Supervisor, extension: boolean | "untouched"): Promise<void> {
  // Fractional scales are an experiment in GNOME 48, and GNOME 51 has no such key.
  const experiments = (await supervisor.run("gsettings", "list-keys", "org.gnome.mutter")).includes(
    "experimental-features",
  );
  const settings = [
    ...(extension === "untouched" ? [] : [["org.gnome.shell", "enabled-extensions", extension ? `['${uuid}']` : "[]"]]),
    ["org.gnome.shell", "welcome-dialog-last-shown-version", "'999'"],
    ...(experiments ? [["org.gnome.mutter", "experimental-features", "['scale-monitor-framebuffer']"]] : []),
    ["org.gnome.mutter", "auto-maximize", "false"],
    // Tests freeze apps on purpose, and the "not responding" dialog would cover them.
    ["org.gnome.mutter", "check-alive-timeout", "0"],
    ["org.gnome.desktop.interface", "enable-hot-corners", "false"],
    ["org.gnome.desktop.notifications", "show-banners", "false"],
    ["org.gnome.desktop.session", "idle-delay", "0"],
    ["org.gnome.desktop.background", "picture-options", "none"],
    ["org.gnome.desktop.background", "primary-color", "#303030"],
  ];
  await Promise.all(settings.map((setting) => supervisor.run("gsettings", "set", ...setting)));
}

/** The shell has a lock screen only where logind seems to run and GDM answers on the system bus. */
async function standInForGdm(supervisor: Supervisor): Promise<void> {
  await mkdir("/run/systemd/seats", { recursive: true });
  const [name, path] = ["org.gnome.DisplayManager", "/org/gnome/DisplayManager/Manager"];
  const mock = supervisor.start("python3", ["-m", "dbusmock", "--session", name, path, `${name}.Manager`]);
  const addVersion = ["org.freedesktop.DBus.Mock", "AddProperty", "ssv", `${name}.Manager`, "Version", "s", "48.0"];
  await supervisor.until(
    "the stand-in for GDM",
    () => call(supervisor, name, path, ...addVersion).then(() => true),
    mock,
  );
}

/**
 * A real seat has a keyboard. Without one, apps lose the focus whenever the shell collects a virtual keyboard that has ended,
 * and Qt then forgets what is on the clipboard.
 */
function plugKeyboard(supervisor: Supervisor): Promise<void> {
  return evaluate(
    supervisor,
    `const seat = global.stage.context.get_backend().get_default_seat();
     globalThis.labKeyboard = seat.create_virtual_device(imports.gi.Clutter.InputDeviceType.KEYBOARD_DEVICE);`,
  );
}

function screenshot(supervisor: Supervisor, path: string): Promise<void> {
  return evaluate(
    supervisor,
    `const { Gio, Shell } = imports.gi;
     const stream = Gio.File.new_for_path(${JSON.stringify(path)}).replace(null, false, 0, null);
     await new Shell.Screenshot().screenshot(false, stream);
     stream.close(null);`,
  );
}

export async function startGnome(supervisor: Supervisor, options: SessionOptions): Promise<Desktop> {
  const { virtualMonitors = [defaultMonitor], layoutMode = "logical" } = options;
  const untilTrue = (what: string, expression: string): Promise<boolean> =>
    supervisor.until(what, () => evaluate<boolean>(supervisor, `return ${expression};`));
  Object.assign(process.env, {
    XDG_CURRENT_DESKTOP: "GNOME",
    XDG_SESSION_TYPE: "wayland",
    DBUS_SYSTEM_BUS_ADDRESS: process.env.DBUS_SESSION_BUS_ADDRESS,
  });
  const { extension: wanted = true } = options;
  const extension = wanted === "untouched" ? wanted : await installExtension(wanted);
  const extensionLoaded = async (): Promise<void> => {
    if (extension) await untilTrue("the extension to load", extensionIsSettled);
  };
  await Promise.all([configure(supervisor, extension), standInForGdm(supervisor)]);
  // While this file is left from an earlier run, the shell assumes that an extension crashed it.
  await rm(`${process.env.XDG_RUNTIME_DIR}/gnome-shell-disable-extensions`, { force: true });

  const monitorArgs = virtualMonitors.flatMap(({ width, height }) => ["--virtual-monitor", `${width}x${height}`]);
  // Without a GPU the shell turns its animations off, whatever the setting says.
  const animationArgs = options.animations ? ["--force-animations"] : [];
  supervisor.startVital("gnome-shell", ["--headless", "--wayland", "--unsafe-mode", ...animationArgs, ...monitorArgs]);
  await untilTrue("GNOME Shell to start", "!Main.layoutManager._startingUp");
  await untilTrue("the overview to close", "Main.overview.hide(), !Main.overview.visible");
  await Promise.all([extensionLoaded(), plugKeyboard(supervisor)]);
  for (const name of ["WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY"]) {
    const value = await evaluate<string | null>(supervisor, `return imports.gi.GLib.getenv("${name}");`);
    if (value) process.env[name] = value;
  }

  const applyMonitors = (monitors: Monitor[]): Promise<void> =>
    setMonitors(supervisor, monitors, layoutMode === "physical");
  await applyMonitors(virtualMonitors.map((size) => ({ ...size, scale: 1 })));
  return {
    setMonitors: applyMonitors,
    arrange: (title, arrangement) => arrange(supervisor, title, arrangement),
    screenshot: (path) => screenshot(supervisor, path),
    async lock() {
      await evaluate(supervisor, "Main.screenShield.lock(false);");
      await untilTrue("the screen to lock", "Main.screenShield.active && Main.screenShield.locked");
    },
    async unlock() {
      await evaluate(supervisor, "Main.screenShield.deactivate(false);");
      await untilTrue("the screen to unlock", "!Main.screenShield.active && !Main.sessionMode.isLocked");
      await extensionLoaded();
    },
  };
}
