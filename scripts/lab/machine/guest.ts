import { inside } from "../protocol.js";

export const agentPort = "truepoint.lab";

/** Where the guest finds a file that QEMU was given with `-fw_cfg`. */
export const firmwareName = (path: string): string => `opt/truepoint${path}`;

const fromFirmware = (path: string): string =>
  `ExecStart=install -m 755 /sys/firmware/qemu_fw_cfg/by_name/${firmwareName(path)}/raw ${path}`;

/** The lab's files that change too often to be on a disk. */
export const firmwareFiles = [inside.agent, `${inside.bin}/truepoint`];

const prepare = `[Unit]
FailureAction=poweroff-immediate

[Service]
Type=oneshot
StandardOutput=journal+console
ExecStart=modprobe -a qemu_fw_cfg uinput virtio_console virtio_gpu
ExecStart=mount /dev/vdb /lab
${firmwareFiles.map(fromFirmware).join("\n")}
ExecStart=chown lab: ${inside.checkout}
ExecStart=udevadm settle
`;

/**
 * PAM and a virtual terminal make this a logind session on seat0, as a login at the console would. That also grants
 * CAP_WAKE_ALARM, with which bubblewrap refuses to run, and newer GTK loads its icons through bubblewrap.
 */
const session = `[Unit]
Requires=lab-prepare.service systemd-logind.service systemd-user-sessions.service dbus.service
After=lab-prepare.service systemd-logind.service systemd-user-sessions.service dbus.service
FailureAction=poweroff-immediate
SuccessAction=poweroff-immediate

[Service]
User=lab
PAMName=login
TTYPath=/dev/tty1
StandardInput=tty
StandardOutput=append:/dev/ttyS0
WorkingDirectory=~
Environment=XDG_SEAT=seat0 XDG_VTNR=1 XDG_SESSION_TYPE=wayland
ExecStart=setpriv --ambient-caps=-all ${inside.bin}/node ${inside.agent} machine /dev/virtio-ports/${agentPort}
`;

const deviceRules = `KERNEL=="uinput", SUBSYSTEM=="misc", TAG+="uaccess", OPTIONS+="static_node=uinput"
SUBSYSTEM=="virtio-ports", OWNER="lab"
`;

const sound = ["pipewire", "pipewire-pulse", "wireplumber", "filter-chain"];

/** What the virtual machine's disk holds beyond the root file system. */
export const guestFiles: Record<string, string> = {
  "/etc/systemd/system/lab-prepare.service": prepare,
  "/etc/systemd/system/lab.service": session,
  "/etc/udev/rules.d/70-lab.rules": deviceRules,
  // An empty unit is a masked one.
  ...Object.fromEntries(sound.map((unit) => [`/etc/systemd/user/${unit}.service`, ""])),
  "/etc/sysctl.d/99-lab.conf": "kernel.core_pattern=|/bin/false\n",
};

const needless = [
  "apparmor.service",
  "dev-hugepages.mount",
  "dev-mqueue.mount",
  "ldconfig.service",
  "modprobe@configfs.service",
  "modprobe@efi_pstore.service",
  "sys-kernel-debug.mount",
  "sys-kernel-tracing.mount",
  "systemd-binfmt.service",
  "systemd-firstboot.service",
  "systemd-hwdb-update.service",
  "systemd-journal-catalog-update.service",
  "systemd-journal-flush.service",
  "systemd-machine-id-commit.service",
  "systemd-random-seed.service",
  "systemd-sysusers.service",
  "systemd-update-done.service",
  "timers.target",
];

const runExtras = "[Service]\nExecStart=mount -o ro /dev/vdc /mnt\nExecStart=sh -e /mnt/prepare.sh\n";

/** Mounts a third disk, and runs its script as root before anybody logs in. It needs systemd 256. */
export const extrasArgument = `systemd.set_credential_binary=systemd.unit-dropin.lab-prepare.service:${btoa(runExtras)}`;

export const kernelArguments = [
  "root=/dev/vda rootfstype=ext4 rw fsck.mode=skip noresume console=ttyS0 quiet panic=-1",
  "mitigations=off apparmor=0 audit=0 init_on_alloc=0 nowatchdog no_timer_check cryptomgr.notests tsc=reliable",
  "systemd.unit=lab.service systemd.show_status=error systemd.default_timeout_start_sec=600",
  ...needless.map((unit) => `systemd.mask=${unit}`),
].join(" ");
