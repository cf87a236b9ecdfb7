import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runAsRoot } from "./privileges.js";
import { say } from "./progress.js";

/** Debian's packages, each with the program or file that shows it to be installed. */
const evidence = {
  mmdebstrap: "mmdebstrap",
  "debian-archive-keyring": "/usr/share/keyrings/debian-archive-keyring.gpg",
  bubblewrap: "bwrap",
  e2fsprogs: "mke2fs",
};
type Tool = keyof typeof evidence;

/** An ordinary user's PATH lacks `sbin` on Debian. */
export const toolPath = [process.env.PATH, "/usr/sbin", "/sbin"].join(delimiter);

function exists(name: string): boolean {
  if (name.startsWith("/")) return existsSync(name);
  return toolPath.split(delimiter).some((folder) => existsSync(join(folder, name)));
}

export async function ensureTools(tools: Tool[], purpose: string): Promise<void> {
  const missing = tools.filter((tool) => !exists(evidence[tool]));
  if (missing.length === 0) return;
  const names = missing.join(", ");
  if (!exists("apt-get")) throw new Error(`Install ${names}, which the lab needs ${purpose}.`);
  say(`installing ${names}, needed ${purpose}`);
  const apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"] as const;
  // One unreachable source fails the update, although the others may well have the packages.
  await runAsRoot(`to install ${names}`, [...apt, "update"]).catch(() => say("apt-get update failed; going on"));
  await runAsRoot(`to install ${names}`, [...apt, "install", "--yes", "--no-install-recommends", ...missing]);
}
