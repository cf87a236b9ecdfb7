import { execa } from "execa";
import { existsSync } from "node:fs";
import { cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { checkout } from "../../scripts/lab/host/paths.js";
import { inside, startLab } from "../../scripts/lab/index.js";
import { sh } from "../desktop/harness/doctor.js";
import { clickBothWays, showButton } from "./journey.js";
import { emptyFolder, makeRepository, workFolder } from "./kit.js";

const insidePath = (path: string) => join(inside.checkout, relative(checkout, path));

/** The newest Node of conda-forge, where a container can see it. */
async function currentNode() {
  const prefix = join(workFolder, "node-current");
  if (!existsSync(join(prefix, "bin/node"))) {
    await execa`micromamba create --yes --quiet --prefix ${prefix} --channel conda-forge nodejs`.catch((cause) => {
      throw new Error(`Install micromamba, or unpack a current Node into ${prefix}.`, { cause });
    });
  }
  return { host: join(prefix, "bin"), lab: insidePath(join(prefix, "bin")) };
}

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "truepoint-package-"));
  await makeRepository(join(folder, "repository"));
});
afterAll(() => rm(folder, { recursive: true }));

describe.for([
  ["Node 20", async () => ({ host: dirname(process.execPath), lab: inside.bin }), /^v20\./],
  ["current Node", currentNode, /^v(2[4-9]|[3-9]\d)\./],
] as const)("on %s", ([, findNode, version]) => {
  test.for(["a tarball", "a git URL"])("installed from %s, it does the main job", async (source) => {
    const node = await findNode();
    const cwd = await mkdtemp(join(folder, "install-"));
    const npm = execa({ cwd, env: { PATH: `${node.host}:${process.env.PATH}`, npm_config_prefer_offline: "true" } });
    // These are the lines of docs/install.md. The checkout is built already.
    if (source === "a tarball") await npm`npm pack --ignore-scripts ${checkout}`;
    else await npm`npm pack git+file://${join(folder, "repository")}`;
    const [tarball] = await readdir(cwd);
    await npm`npm install --global --ignore-scripts --prefix ${join(cwd, "prefix")} ./${tarball}`;

    const handedOver = await emptyFolder("prefix");
    await cp(join(cwd, "prefix"), handedOver, { recursive: true, verbatimSymlinks: true });
    const lab = await startLab("sway", { extension: false });
    onTestFinished(() => lab.stop());
    const path = `PATH=${node.lab}:$PATH`;
    // From the checkout, a missing dependency would be found in its node_modules.
    await sh(lab, `cp -a ${insidePath(handedOver)} ~/prefix`);
    expect(await sh(lab, `${path} ~/prefix/bin/truepoint --version`)).toBe(manifest.version);
    await sh(lab, `mkdir -p ~/.config/omarchy; ${path} ~/prefix/bin/truepoint setup --yes --user-only`);

    const command = "~/.local/bin/truepoint";
    await clickBothWays(lab, command, await showButton(lab, "gtk4"));
    const { pid } = JSON.parse(await sh(lab, `${command} status --json`));
    expect(await sh(lab, `/proc/${pid}/exe --version`)).toMatch(version);
    expect(await sh(lab, `cat /proc/${pid}/cmdline`)).toContain(`${inside.home}/prefix/`);
    const library = `import { connect } from "truepoint"; import "truepoint/adapters";
      console.log((await (await connect()).windows()).total)`;
    expect(await sh(lab, `cd ~/prefix/lib; ${path} node --input-type=module -e '${library}'`)).toBe("1");
  });
});
