import { join } from "node:path";
import { ownFile } from "../../installer/changes/file.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";

const rule = `KERNEL=="uinput", SUBSYSTEM=="misc", TAG+="uaccess", OPTIONS+="static_node=uinput"
# The kernel also offers an absolute pointer as a joystick, which every user could read.
KERNEL=="js*", SUBSYSTEM=="input", ATTRS{name}=="truepoint pointer", MODE="0600"
`;

export const reloadRules = ["udevadm", "control", "--reload"];
const commands = [reloadRules, ["modprobe", "uinput"], ["udevadm", "trigger", "--settle", "--name-match=uinput"]];

export function uinputStep(host: Host): Step {
  return {
    id: "uinput",
    summary: "Give the person at the seat access to /dev/uinput",
    root: "Only root can load the uinput module and add a udev rule. The rule lets any program of whoever is logged in at the screen make input devices; unlike the input group, it lets none read the keyboard. Without it, the desktop's own virtual devices are used.",
    changes: [
      // It has to sort before 73-seat-late.rules, which grants the access.
      ownFile(host, join(host.etc, "udev/rules.d/70-truepoint-uinput.rules"), rule, { root: true }),
      ownFile(host, join(host.etc, "modules-load.d/truepoint.conf"), "uinput\n", { root: true }),
    ],
    commands: commands.map((command) => `sudo ${command.join(" ")}`),
    async activate() {
      for (const command of commands) await host.asRoot(command);
    },
  };
}
