import { join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bootLab } from "../../scripts/lab/boot.js";
import { checkout } from "../../scripts/lab/host/paths.js";
import { inside } from "../../scripts/lab/index.js";
import { runDoctor, sh } from "../desktop/harness/doctor.js";
import { clickBothWays, filesIn, readAndDeleteJournal, showButton } from "./journey.js";
import { makeKit } from "./kit.js";

test("on GNOME: clone, script, new login, a clean doctor, clicks in Chromium, and an uninstall", async () => {
  const kit = join(inside.checkout, relative(checkout, await makeKit("gnome")));
  const { lab } = await bootLab("gnome", { extension: "untouched" });
  onTestFinished(() => lab.stop());
  await sh(
    lab,
    `cd; cp ${kit}/npmrc .npmrc; cp -r ${kit}/npm-cache /tmp; git clone -q ${kit}/truepoint.bundle truepoint
    gsettings set org.gnome.shell enabled-extensions "['other@example.com']"`,
  );
  // The shell keeps files of its own in the home, so only the folders that setup uses are compared.
  const folders =
    ".local/bin .local/state/truepoint .local/share/{truepoint,applications,gnome-shell/extensions} .config/{systemd,environment.d} truepoint";
  const state = async () => [
    ...(await filesIn(lab, `$(ls -d ${folders} 2>/dev/null)`, ["truepoint/.git"])),
    await sh(lab, "gsettings get org.gnome.shell enabled-extensions"),
  ];
  const before = await state();

  const script = `PATH=${kit}/node/bin:$PATH ~/truepoint/omarchy-setup.sh --yes --user-only`;
  expect(await sh(lab, script, 10 * 60_000)).toMatch(/The plan:.*GNOME Shell reads extensions only when it starts/s);
  const command = `${inside.home}/.local/bin/truepoint`;
  expect((await runDoctor(lab, {}, command)).byId.extension.message).toContain("new login");
  expect(await sh(lab, script, 10 * 60_000)).toContain("Nothing needs to change");

  await lab.restart();
  // The container has no user manager, so its generator is run for it.
  const generated = await sh(lab, "/usr/lib/systemd/user-environment-generators/30-systemd-environment-d-generator");
  const env = Object.fromEntries(generated.match(/^\w*ACCESSIBILITY\w*=.*/gm)!.map((line) => line.split("=")));
  const entry = await sh(lab, "grep ^Exec= ~/.local/share/applications/chromium.desktop");
  const browserArgs = entry.match(/--\S+/g)!;
  const witness = await showButton(lab, "chromium", { forceAccessibility: false, browserArgs, env });
  await clickBothWays(lab, command, witness);
  expect((await runDoctor(lab, env, command)).findings).toEqual([]);
  await witness.stop();

  await readAndDeleteJournal(lab, command);
  await sh(lab, "~/truepoint/omarchy-setup.sh --uninstall --yes");
  expect(await state()).toEqual(before);
});
