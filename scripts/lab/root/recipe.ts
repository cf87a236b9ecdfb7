import { packagesOf, type PackageSet, type Suite } from "./packages.js";

const dpkgOptions = [
  "force-unsafe-io",
  "path-exclude=/usr/share/doc/*",
  "path-exclude=/usr/share/man/*",
  // Java cannot be installed without this folder.
  "path-include=/usr/share/man/man1",
  "path-exclude=/usr/share/info/*",
  "path-exclude=/usr/share/help/*",
  "path-exclude=/usr/share/locale/*/*",
  "path-include=/usr/share/locale/de/*",
  ...["net", "media", "infiniband", "gpu/drm/amd", "gpu/drm/nouveau"].map(
    (drivers) => `path-exclude=/usr/lib/modules/*/kernel/drivers/${drivers}/*`,
  ),
];

/** The mirror is whichever one mmdebstrap chose for the suite itself. */
function addBackports(suite: Suite): string {
  const list = '"$1/etc/apt/sources.list"';
  return `line=$(sed -n 's/ ${suite} main/ ${suite}-backports main/p' ${list}) && echo "$line" >> ${list}`;
}

/** Unpacking the usual initramfs, with every driver in it, is slow under emulation. */
const smallInitramfs = [
  'cd "$1/usr/share"',
  "mkdir -p initramfs-tools/modules.d ../../etc/initramfs-tools/conf.d",
  "printf '%s\\n' virtio_pci virtio_blk crc32c ext4 > initramfs-tools/modules.d/lab",
  "echo MODULES=list > ../../etc/initramfs-tools/conf.d/lab",
].join(" && ");

const addUser = 'chroot "$1" useradd --uid 1000 --create-home --shell /bin/bash lab && mkdir "$1/lab"';
const addHosts = 'echo 127.0.0.1 localhost > "$1/etc/hosts" && echo localhost > "$1/etc/hostname"';
const addLocales = 'for l in de_DE en_US; do chroot "$1" localedef -i $l -f UTF-8 $l.UTF-8; done';
/** A container that may gain no privileges refuses to run a program that has a file capability. */
const dropKwinCapability = 'chroot "$1" setcap -r /usr/bin/kwin_wayland';

/** The options of mmdebstrap that decide what a root holds. Their hash names it in the cache. */
export function recipe(set: PackageSet, suite: Suite): string[] {
  const full = set !== "demo";
  return [
    "--mode=root",
    "--variant=apt",
    `--include=${packagesOf(set, suite).join(",")}`,
    ...dpkgOptions.map((option) => `--dpkgopt=${option}`),
    ...(full && suite !== "sid" ? [`--setup-hook=${addBackports(suite)}`] : []),
    ...(set === "full" ? [`--essential-hook=${smallInitramfs}`] : []),
    ...(full ? [`--customize-hook=${addLocales}`, `--customize-hook=${dropKwinCapability}`] : []),
    `--customize-hook=${addUser}`,
    `--customize-hook=${addHosts}`,
  ];
}
