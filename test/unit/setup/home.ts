import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Host } from "../../../src/installer/host.js";
import { planInstall } from "../../../src/setup/install.js";
import { planUninstall } from "../../../src/setup/uninstall.js";

export const flag = "--force-renderer-accessibility";

/** A machine in a temporary folder: a home with an awkward name, an /etc, a package, and a PATH with nothing on it. */
export class Machine {
  readonly root = mkdtempSync(join(tmpdir(), "truepoint-test-"));
  readonly home = join(this.root, "home/o'neil b $é");
  readonly env: Record<string, string>;
  packageRoot = join(this.root, "package");
  skill = "# The skill, é\n";
  node = process.execPath;

  constructor(variables: (machine: string) => Record<string, string> = () => ({})) {
    onTestFinished(() => rmSync(this.root, { recursive: true }));
    this.env = {
      HOME: this.home,
      PATH: join(this.root, "bin"),
      XDG_RUNTIME_DIR: join(this.root, "run"),
      XDG_DATA_DIRS: join(this.root, "share"),
      // No test may find the desktop of the person who runs it.
      WAYLAND_DISPLAY: "none",
      ...variables(this.root),
    };
    mkdirSync(this.home, { recursive: true });
    for (const folder of ["udev/rules.d", "modules-load.d"]) mkdirSync(this.at(`/etc/${folder}`), { recursive: true });
    cpSync(new URL("../../../hyprland", import.meta.url), this.at("/package/hyprland"), { recursive: true });
    this.write("/package/dist/frontends/cli/main.js", "console.log(process.argv.slice(2).join('|'))");
    this.write("/package/dist/gnome-shell-extension/extension.js", "// é");
    this.write("/package/dist/gnome-shell-extension/metadata.json", "{}");
    this.write("/package/node_modules/module.js", "");
  }

  get host() {
    return new Host(this.env, this.packageRoot, this.node, this.at("/etc"));
  }

  /** A relative path is in the home, and an absolute one in the machine. */
  at(path: string) {
    return join(path.startsWith("/") ? this.root : this.home, path);
  }

  write(path: string, content: string | Buffer, mode = 0o644) {
    mkdirSync(dirname(this.at(path)), { recursive: true });
    writeFileSync(this.at(path), content);
    chmodSync(this.at(path), mode);
  }

  link(path: string, target: string) {
    mkdirSync(dirname(this.at(path)), { recursive: true });
    symlinkSync(target, this.at(path));
  }

  read(path: string) {
    return readFileSync(this.at(path), "utf8");
  }

  edit(path: string, change: (text: string) => string) {
    writeFileSync(this.at(path), change(this.read(path)));
  }

  program(name: string, script = "") {
    this.write(`/bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  }

  /** Stands in for sudo: it runs the file commands as they are, and only logs the others. */
  allowRoot() {
    const log = `echo "$*" >>'${this.at("/run/root.log")}'`;
    this.write("/run/root.log", "");
    this.program("sudo", `case $1 in udevadm | modprobe) ${log} ;; *) PATH=/usr/bin:/bin exec "$@" ;; esac`);
  }

  async install({ userOnly = true } = {}) {
    const plan = await planInstall(this.host, userOnly, this.skill);
    return { steps: plan.steps, ...(await plan.carryOut()) };
  }

  uninstall({ userOnly = false } = {}) {
    return planUninstall(this.host, userOnly, async () => {}).carryOut();
  }

  /** Every name with its mode and its bytes or target. */
  files(folders = ["/home", "/etc", "/xdg"]) {
    const found: Record<string, string> = {};
    const visit = (name: string) => {
      const path = this.at(name);
      const file = lstatSync(path, { throwIfNoEntry: false });
      if (!file) return;
      const content = file.isSymbolicLink() ? readlinkSync(path) : file.isFile() ? readFileSync(path, "latin1") : "";
      found[name] = `${file.mode.toString(8)} ${content}`;
      if (file.isDirectory()) for (const child of readdirSync(path)) visit(join(name, child));
    };
    folders.forEach(visit);
    return found;
  }
}

/** With the files that Omarchy 4, or 3, has. */
export function omarchy(syntax: "lua" | "conf" = "lua") {
  const machine = new Machine();
  machine.write(`.config/hypr/hyprland.${syntax}`, syntax === "lua" ? 'require("hypr.input")\n' : "source = a.conf\n");
  machine.write(".config/omarchy/hooks/post-update.d/other.sample", "");
  machine.write(".config/chromium-flags.conf", "--ozone-platform=wayland\n");
  machine.write(".config/obsidian/user-flags.conf", "# Read by the wrapper.\n--enable-wayland-ime\n");
  return machine;
}
