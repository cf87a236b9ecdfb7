import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { payload } from "../host/payload.js";
import { say } from "../host/progress.js";
import { openSession, type Session } from "../host/session.js";
import { statePath } from "../host/state.js";
import { ensureTools } from "../host/tools.js";
import { machineMonitor } from "../protocol.js";
import { ensurePayloadDisk, ensureSystemDisk, makeDisk } from "./disks.js";
import { emulator } from "./emulator.js";
import { agentPort, extrasArgument, firmwareFiles, firmwareName, kernelArguments } from "./guest.js";

const escaped = (path: string): string => path.replaceAll(",", ",,");

/** KVM is opt-in: nested in some clouds, `/dev/kvm` opens and then kills the guest. */
function processor(): string[] {
  return process.env.TRUEPOINT_LAB_KVM === "1"
    ? ["-accel", "kvm", "-cpu", "host"]
    : ["-accel", "tcg,thread=multi", "-cpu", "Nehalem"];
}

async function ensureDisks(root: string): Promise<string[]> {
  await ensureTools(["e2fsprogs"], "to run Hyprland in a virtual machine");
  return [await ensureSystemDisk(root), await ensurePayloadDisk()];
}

/** `extras` is a folder that the guest gets at /mnt. Its prepare.sh runs as root at boot. */
export async function startMachine(root: string, extras?: string): Promise<Session> {
  const disks = [...(await ensureDisks(root)), ...(extras ? [await makeDisk(extras)] : [])];
  const commandLine = extras ? `${kernelArguments} ${extrasArgument}` : kernelArguments;
  const files = Object.entries(await payload()).filter(([target]) => firmwareFiles.includes(target));
  const consoleLog = await statePath("console.log");
  const args = [
    ...processor(),
    ...["-machine", "pc,vmport=off", "-smp", "2", "-m", "4G", "-nodefaults", "-no-reboot", "-display", "none"],
    ...["-kernel", join(root, "vmlinuz"), "-initrd", join(root, "initrd.img"), "-append", commandLine],
    ...disks.flatMap((disk) => ["-drive", `file=${escaped(disk)},if=virtio,format=raw,snapshot=on`]),
    ...files.flatMap(([target, source]) => ["-fw_cfg", `name=${firmwareName(target)},file=${escaped(source)}`]),
    ...["-device", `virtio-vga,xres=${machineMonitor.width},yres=${machineMonitor.height}`],
    ...["-device", "virtio-rng-pci", "-serial", `file:${consoleLog}`],
    ...["-device", "virtio-serial-pci", "-chardev", "stdio,id=agent,signal=off"],
    ...["-device", `virtserialport,chardev=agent,name=${agentPort}`],
  ];
  say("booting the virtual machine; under emulation this takes about two minutes");
  return openSession({
    what: "the virtual machine",
    command: ["setpriv", "--pdeathsig", "KILL", ...emulator(root), ...args],
    timeoutMs: 900_000,
    stopSignal: "SIGTERM",
    extraLog: () => (existsSync(consoleLog) ? readFileSync(consoleLog, "utf8") : ""),
  });
}
