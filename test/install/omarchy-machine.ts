import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { mainConfig } from "../../scripts/lab/agent/desktops/hyprland/config.js";
import { Lab } from "../../scripts/lab/client/lab.js";
import { startMachine } from "../../scripts/lab/machine/start.js";
import { defaultSuite, ensureRoot } from "../../scripts/lab/root/build.js";
import { makeKit } from "./kit.js";

const session = `hl.bind("SUPER + Escape", hl.dsp.exec_cmd("true"))
hl.bind("SUPER + " .. "SHIFT + Esc" .. "ape", hl.dsp.exec_cmd("true"))
hl.monitor({ output = "", mode = "preferred", position = "auto", scale = 1 })
hl.config({ ecosystem = { enforce_permissions = true } })
hl.on("hyprland.start", function()
  hl.exec_cmd("dbus-update-activation-environment --systemd WAYLAND_DISPLAY HYPRLAND_INSTANCE_SIGNATURE DISPLAY && systemctl --user start compositor-session.target")
end)
`;

export const plainConfig = `${mainConfig("hyprlang").replace(/^(source|exec-once).*\n/gm, "")}
monitor = , preferred, auto, 1
exec-once = dbus-update-activation-environment --systemd WAYLAND_DISPLAY HYPRLAND_INSTANCE_SIGNATURE
`;

/** The virtual machine with no desktop yet. Its agent is only a way in; guest/prepare.sh makes the person. */
export async function startOmarchyMachine() {
  const kit = await makeKit("machine");
  const quiet = mainConfig("lua")
    .match(/^hl\.config.*\n/gm)!
    .join("");
  await writeFile(join(kit, "hyprland.lua"), quiet + session, { mode: 0o644 });
  const machine = await startMachine(await ensureRoot("full", defaultSuite()), kit);
  const lab = new Lab("hyprland", machine.link.open(), {}, machine);
  await lab.refresh();
  return { lab, machine };
}

const asUser = ["-u", "user", "XDG_RUNTIME_DIR=/run/user/1001"];

/** Starts programs as the person's session starts its apps: from their user manager, with its environment. */
export function inSession(lab: Lab): Lab {
  const start: Lab["start"] = (command, args = [], { env = {} } = {}) => {
    const variables = Object.entries(env).flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`));
    const run = ["systemd-run", "--user", "--pipe", "--quiet", "--collect", "--expand-environment=no", "env"];
    return lab.start("sudo", [...asUser, ...run, ...variables, command, ...args]);
  };
  return Object.assign(Object.create(lab), { start });
}

/** Ends the person's session and user manager, and logs them in at the seat. */
export async function logIn(lab: Lab) {
  const script = `loginctl terminate-user user; systemctl stop seat-login user@1001
    while loginctl show-user user; do sleep 1; done
    systemctl start seat-login
    until sudo ${asUser.join(" ")} systemctl --user show-environment | grep ^HYPRLAND_INSTANCE; do sleep 3; done`;
  const { exitCode, stderr } = await lab.run("sudo", ["sh", "-c", script]);
  if (exitCode !== 0) throw new Error(`The login failed:\n${stderr}`);
}
