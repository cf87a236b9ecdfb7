import { execa } from "execa";
import { existsSync } from "node:fs";
import { chmod, cp, mkdir, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { checkout } from "../../scripts/lab/host/paths.js";

/** Containers see it within the checkout. */
export const workFolder = join(checkout, "out/install");

export async function emptyFolder(name: string) {
  const folder = join(workFolder, name);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  return folder;
}

/** A repository whose one commit is the checkout as it is now, committed or not. */
export async function makeRepository(folder: string) {
  const listed = await execa("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: checkout,
  });
  for (const file of listed.stdout.split("\0")) {
    if (file && existsSync(join(checkout, file))) await cp(join(checkout, file), join(folder, file));
  }
  const git = execa({ cwd: folder, env: { GIT_CONFIG_GLOBAL: "/dev/null" } });
  await git`git init -q`;
  await git`git add -A`;
  await git`git -c user.name=lab -c user.email=lab@localhost commit -q -m checkout`;
}

/** The folder of the npm that goes with a Node. */
export async function npmBeside(node: string) {
  return dirname(dirname(await realpath(join(dirname(node), "npm"))));
}

/**
 * What a lab, which has no network, needs in order to clone and install: the repository, Node with npm, and a cache
 * of the packages that omarchy-setup.sh asks npm for.
 */
export async function makeKit(name: string) {
  const kit = await emptyFolder(name);
  const repository = await emptyFolder(`${name}-repository`);
  await makeRepository(repository);
  await execa("git", ["bundle", "create", join(kit, "truepoint.bundle"), "HEAD"], { cwd: repository });

  await cp(process.execPath, join(kit, "node/bin/node"));
  await cp(await npmBeside(process.execPath), join(kit, "node/lib/npm"), { recursive: true, dereference: true });
  await symlink("../lib/npm/bin/npm-cli.js", join(kit, "node/bin/npm"));

  await execa("node", ["scripts/trim-manifest.js"], { cwd: repository });
  const cache = join(workFolder, "npm-cache");
  const npm = execa({ cwd: repository });
  await npm`npm install --ignore-scripts --no-audit --prefer-offline --cache ${cache}`;
  await cp(join(cache, "_cacache"), join(kit, "npm-cache/_cacache"), { recursive: true });
  // The cache is keyed by the registry's address.
  const registry = (await npm`npm config get registry`).stdout;
  await writeFile(
    join(kit, "npmrc"),
    `registry=${registry}\noffline=true\nupdate-notifier=false\ncache=/tmp/npm-cache\n`,
  );
  await rm(repository, { recursive: true });

  await cp(join(checkout, "test/install/guest"), kit, { recursive: true });
  await execa("chmod", ["-R", "a+rX", kit]);
  await chmod(kit, 0o755);
  return kit;
}
