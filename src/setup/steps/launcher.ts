import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../base/shell.js";
import { ownFile } from "../../installer/changes/file.js";
import { ownLink } from "../../installer/changes/link.js";
import { packageCopy } from "../../installer/changes/tree.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";

/** Folders that go with their version of Node, and the one that omarchy-setup.sh builds in. */
const passing = /\/(mise\/installs|\.?nvm\/versions|fnm\/node-versions|\.asdf\/installs|truepoint-build\.\w+)\//;

export function launcherStep(host: Host): Step {
  const copied = passing.test(`${host.packageRoot}/`) && existsSync(join(host.packageRoot, "node_modules"));
  const root = copied ? join(host.data, "truepoint") : host.packageRoot;
  const folder = dirname(host.launcher);
  return {
    id: "launcher",
    summary: "Install the truepoint command, so that it outlasts an upgrade of Node",
    changes: [
      ...(copied ? [packageCopy(host.packageRoot, root)] : []),
      ownFile(host, host.launcher, launcher(host, root), { mode: 0o755 }),
    ],
    afterwards: host.path.includes(folder)
      ? undefined
      : `${folder} is not on your PATH: add it in your shell's profile. Until then, call ${host.launcher}.`,
  };
}

function launcher(host: Host, root: string): string {
  // mise's shim would follow a project's pin to a Node that is too old, so its link to the newest one comes first.
  const mise = /^(.*)\/installs\/node\/[^/]+\/bin\/node$/.exec(host.node)?.[1];
  const nodes = mise ? [`${mise}/installs/node/latest/bin/node`, `${mise}/shims/node`] : [host.node];
  return `#!/bin/sh
# Written by truepoint setup. It runs the first Node that is still there.
for node in ${nodes.map(shellWord).join(" ")} "$(command -v node)"; do
  if [ -x "$node" ]; then exec "$node" ${shellWord(join(root, "dist/frontends/cli/main.js"))} "$@"; fi
done
echo "truepoint: Node was not found. Install Node 20.20 or later, and put it on the PATH." >&2
exit 127
`;
}

const unit = `# Written by truepoint setup.
[Unit]
Description=truepoint, the geometry and input service for agents
PartOf=graphical-session.target
After=graphical-session.target

[Service]
# The dash: it is no failure when a client has started the service first. Clients also restart it.
ExecStart=-/bin/sh "%h/.local/bin/truepoint" serve
# Its helpers let go of keys and of the accessibility bus once it has ended, and then end by themselves.
KillMode=process

[Install]
WantedBy=graphical-session.target
`;

export function unitStep(host: Host): Step {
  const folder = join(host.config, "systemd/user");
  return {
    id: "unit",
    summary: "Start the service with the graphical session",
    changes: [
      ownFile(host, join(folder, "truepoint.service"), unit),
      ownLink(join(folder, "graphical-session.target.wants/truepoint.service"), join(folder, "truepoint.service")),
    ],
    activate: () => reloadUnits(host),
  };
}

/** Where no user manager answers, the next one reads the files when it starts. */
export async function reloadUnits(host: Host): Promise<void> {
  await host.ask("systemctl", "--user", "daemon-reload");
}
