import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { inside, type Lab, startLab } from "../../scripts/lab/index.js";
import { defaultSuite } from "../../scripts/lab/root/build.js";
import { waitFor } from "../../scripts/lab/wait.js";
import { uuid } from "../../src/desktops/gnome/protocol.js";
import { launchWitness } from "../witness/launch.js";
import { loginVariables, runDoctor, sh } from "./harness/doctor.js";
import { button, red } from "./harness/widgets.js";

const spec = { title: "A private title", width: 400, height: 300, root: button("Save", red) };
const accessibility = "org.gnome.desktop.interface toolkit-accessibility";

describe("on sway", () => {
  let lab: Lab;
  beforeAll(async () => void (lab = await startLab("sway")));
  afterAll(() => lab?.stop());

  test("setup asks first, turns accessibility on and never the screen reader, and is undone", async () => {
    await sh(lab, `gsettings reset ${accessibility}`);
    const state = () => sh(lab, `ls -AR ~/.local ~/.config 2>&1 || true; gsettings get ${accessibility}`);
    const onTerminal = (input: string) =>
      lab.run("script", ["-qec", "truepoint setup --user-only", "/dev/null"], { input });
    const before = await state();

    expect(await sh(lab, "truepoint setup --dry-run")).toMatch(/uinput \(needs root\)\n.*Only root can/);
    expect(await lab.run("truepoint", ["setup"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--yes"),
    });
    expect((await onTerminal("n\n")).stdout).toContain("Nothing was changed");
    expect(await state()).toBe(before);

    expect((await onTerminal("y\n")).stdout).toMatch(/The plan:.*Log in again.*claude mcp add.*codex mcp add/s);
    expect(await sh(lab, `gsettings get ${accessibility}`)).toBe("true");
    const { findings, exitCode } = await runDoctor(lab, loginVariables, `${inside.home}/.local/bin/truepoint`);
    expect({ findings, exitCode }).toEqual({ findings: [], exitCode: 0 });
    expect(await sh(lab, "gsettings get org.gnome.desktop.a11y.applications screen-reader-enabled")).toBe("false");
    expect(JSON.parse(await sh(lab, "truepoint setup --user-only --json"))).toMatchObject({ changed: false });

    await sh(lab, "~/.local/bin/truepoint setup --uninstall --yes");
    expect(await state()).toBe(before);
    await waitFor(
      "the service to end",
      async () => !(await sh(lab, "ls $XDG_RUNTIME_DIR/truepoint")).includes(".sock"),
      {
        timeoutMs: lab.patienceMs,
      },
    );
  });

  test("doctor names the apps with empty trees, each with its fix, and no title", async () => {
    const witnesses = await Promise.all([
      launchWitness(lab, "chromium", spec, { forceAccessibility: false, env: loginVariables }),
      launchWitness(lab, "gtk4", spec, { env: { GTK_A11Y: "none" } }),
    ]);
    onTestFinished(async () => void (await Promise.all(witnesses.map((witness) => witness.stop()))));
    const { ok, byId, stdout } = await runDoctor(lab);
    expect([ok, byId.apps.status]).toEqual([true, "warn"]);
    expect(byId.apps.fix).toContain("Quit chromium entirely, and start it with --force-renderer-accessibility");
    expect(byId.apps.fix).toContain("Quit python3 entirely, and start it without NO_AT_BRIDGE and GTK_A11Y");
    expect(stdout).not.toMatch(/private title|Save|\/home\//);
  });

  test("when the registry never answers, the service starts and says so, and raw input works", async () => {
    const witness = await launchWitness(lab, "gtk4", spec);
    onTestFinished(() => witness.stop());
    await lab.arrange(spec.title, "tiled");
    const { elements } = JSON.parse(await sh(lab, `truepoint find 'button "Save"' --json`));
    const { pid } = JSON.parse(await sh(lab, "truepoint status --json"));
    const registry = await sh(lab, "pgrep at-spi2-registr");
    await sh(lab, `kill -STOP ${registry}; kill ${pid}; tail -s 0.05 --pid ${pid} -f /dev/null`);
    onTestFinished(async () => void (await sh(lab, `kill -CONT ${registry}`)));

    const env = { TRUEPOINT_APP_TIMEOUT: "500ms" };
    const { byId, exitCode } = await runDoctor(lab, env);
    expect([exitCode, byId.bus.status, byId.service.status, byId.capture.status]).toEqual([1, "fail", "ok", "ok"]);
    expect(await sh(lab, "truepoint status")).toContain("The accessibility bus fails");
    expect(await sh(lab, `truepoint click ${elements[0].point.x},${elements[0].point.y}`)).toContain("(raw)");
    await witness.waitFor(({ id }) => id === "Save");
  });

  test("doctor works when the service cannot start", async () => {
    await sh(lab, "cd $XDG_RUNTIME_DIR; mv truepoint aside; touch truepoint");
    onTestFinished(async () => void (await sh(lab, "cd $XDG_RUNTIME_DIR; rm truepoint; mv aside truepoint")));
    const { byId } = await runDoctor(lab);
    expect(byId.service).toMatchObject({ status: "fail", message: expect.stringContaining("private folder") });
    expect([byId.desktop.status, byId.capture.status]).toEqual(["ok", "ok"]);
  });

  test.for([
    ["lua", "-- mine"],
    ["conf", "# mine\\r\\nsubmap = left-open"],
  ])("Hyprland accepts the marked lines in a .%s file", async ([syntax, line], { skip }) => {
    skip(syntax === "conf" && defaultSuite() === "sid", "Hyprland 0.57 reads only Lua");
    const script = `export HOME=$(mktemp -d) XDG_RUNTIME_DIR=$(mktemp -d) WAYLAND_DISPLAY=none GSETTINGS_BACKEND=keyfile
        config=$HOME/.config/hypr/hyprland.${syntax}
        mkdir -p $HOME/.config/hypr; printf -- '${line}' >$config
        truepoint setup --yes --user-only >/dev/null
        # Hyprland 0.57 crashes the first time that it verifies a Lua file in a new home, even an empty one.
        Hyprland --verify-config -c $config >/dev/null || true
        grep 'truepoint pause' $config; Hyprland --verify-config -c $config`;
    expect(await sh(lab, script)).toMatch(/truepoint pause.*config ok/s);
  });

  describe("omarchy-setup.sh", () => {
    const script = `${inside.checkout}/omarchy-setup.sh`;

    /** Runs it with only these programs. Each logs its call; queries find nothing installed, and npm stops the run. */
    async function runWith(programs: string[], args: string, env = "") {
      const setUp = `cd $(mktemp -d); ln -s $(which dirname readlink mktemp cp rm) .; touch log
        for name in ${programs.filter((name) => name !== "node").join(" ")}; do
          case $name in sudo | omarchy-pkg-add | mise) status=0 ;; *) status=1 ;; esac
          printf '#!/bin/sh\\necho "%s $*" >>%s/log\\nexit %s\\n' $name $PWD $status >$name; chmod +x $name
        done
        ${programs.includes("node") ? "ln -s $(which node) ." : ""}
        ${env} PATH=$PWD ${script} ${args} 2>&1 || echo "status $?"
        grep -E '^(sudo|omarchy|mise install)' log | sed 's/^/ran /'`;
      return sh(lab, setUp);
    }

    test("is shellcheck-clean, as the hook is", async () => {
      expect(await sh(lab, `shellcheck ${script} ${inside.checkout}/hyprland/*.sh`)).toBe("");
    });

    test.for([
      [
        "Omarchy",
        "pacman omarchy-pkg-add mise Hyprland",
        "",
        "omarchy-pkg-add at-spi2-core libxkbcommon grim\nran mise install node@latest",
      ],
      [
        "Arch",
        "pacman sudo Hyprland",
        "",
        "sudo pacman -S --needed --noconfirm at-spi2-core libxkbcommon grim nodejs npm",
      ],
      [
        "Debian on X11",
        "apt-get sudo node npm",
        "XDG_SESSION_TYPE=x11",
        "sudo apt-get install -y at-spi2-core libxkbcommon0 x11-xkb-utils",
      ],
      ["Fedora", "dnf sudo node npm", "", "sudo dnf install -y at-spi2-core libxkbcommon"],
    ])("installs what is missing on %s", async ([, programs, env, ran]) => {
      const output = await runWith(programs.split(" "), "--yes", env);
      expect(output.slice(output.indexOf("\nran "))).toBe(`\nran ${ran}`);
    });

    test.for([
      ["--dry-run", /sudo pacman -S.*once Node/s],
      ["--user-only --yes", /See to it yourself.*Node 20\.20.*status 1/s],
      ["", /no terminal to ask on.*status 1/s],
      ["--force", /not an option.*status 2/s],
    ] as const)("runs nothing as root with %j", async ([args, said]) => {
      const output = await runWith(["pacman", "sudo"], args);
      expect(output).toMatch(said);
      expect(output).not.toContain("\nran ");
    });
  });
});

test("on GNOME, doctor tells the extension's four faults apart, and setup keeps the other extensions", async () => {
  const lab = await startLab("gnome", { extension: false });
  onTestFinished(() => lab.stop());
  const extension = async () => (await runDoctor(lab)).byId.extension;
  const failure = (message: RegExp, fix: RegExp) => ({
    status: "fail",
    message: expect.stringMatching(message),
    fix: expect.stringMatching(fix),
  });
  const lists = () => sh(lab, "for list in en dis; do gsettings get org.gnome.shell ${list}abled-extensions; done");

  expect(await extension()).toMatchObject(failure(/not installed/, /truepoint setup/));
  await sh(
    lab,
    `gsettings set org.gnome.shell enabled-extensions "['a@b']"
    gsettings set org.gnome.shell disabled-extensions "['${uuid}']"
    truepoint setup --yes --user-only`,
  );
  expect(await lists()).toBe(`['a@b', '${uuid}']\n@as []`);
  expect(await extension()).toMatchObject(failure(/new login/, /Log out/));
  await sh(lab, `gsettings set org.gnome.shell enabled-extensions "['a@b', '${uuid}', 'c@d']"`);
  await sh(lab, "truepoint setup --uninstall --yes");
  expect(await lists()).toBe(`['a@b', 'c@d']\n['${uuid}']`);

  await sh(lab, "gsettings reset org.gnome.shell disabled-extensions");
  await lab.restart({ extension: true });
  await sh(lab, `gnome-extensions disable ${uuid}`);
  expect(await extension()).toMatchObject(failure(/is disabled/, /gnome-extensions enable/));
  await lab.writeFile(`${inside.home}/.local/share/gnome-shell/extensions/${uuid}/metadata.json`, '{"version": 0}');
  expect(await extension()).toMatchObject(failure(/outdated/, /truepoint setup/));
});
