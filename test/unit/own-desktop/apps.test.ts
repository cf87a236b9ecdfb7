import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { parseEntry } from "../../../src/desktops/apps/entries.js";
import { ownDesktopOffer } from "../../../src/setup/own-desktop/offer.js";
import { prepareApps } from "../../../src/setup/own-desktop/prepare.js";
import { inheritedFrom } from "../../../src/setup/own-desktop/variables.js";
import { flag, Machine } from "../setup/home.js";

/** Each program prints its arguments. */
function machineWith(entries: Record<string, string>, programs: string[]) {
  const machine = new Machine();
  for (const name of programs) machine.program(name, `printf '%s\\n' "$@"`);
  for (const [id, exec] of Object.entries(entries)) {
    const text = `[Desktop Entry]\nType=Application\nName=${id}\nExec=${exec.replaceAll("BIN", machine.at("/bin"))}\n`;
    machine.write(`/share/applications/${id}.desktop`, text);
  }
  const profile = machine.at("profiles/work");
  return {
    machine,
    profile,
    prepare: () => prepareApps(machine.host, machine.at("/run/work"), profile),
    entry: (id: string) => machine.read(`/run/work/share/applications/${id}.desktop`),
    run: (path: string, ...words: string[]) =>
      String(execFileSync(machine.at(`/run/work/${path}`), words))
        .trimEnd()
        .split("\n"),
  };
}

test("Firefox and Thunderbird each get a profile, by their entry and by their name", () => {
  const { machine, profile, prepare, entry, run } = machineWith(
    { firefox: "env A=b BIN/firefox -P work --new-window %u", thunderbird: "thunderbird %u", other: "other %U" },
    ["firefox", "thunderbird", "other"],
  );
  prepare();
  expect(entry("firefox")).toContain(
    `Exec=env A=b ${machine.at("/run/work/launchers/firefox/firefox")} --new-window %u\n`,
  );
  expect(run("launchers/firefox/firefox", "a b")).toEqual(["--profile", `${profile}/firefox`, "a b"]);
  expect(run("bin/thunderbird")).toEqual(["--profile", `${profile}/thunderbird`]);
  expect(run("bin/firefox", "--profile", "given")).toEqual(["--profile", "given"]);
  expect(parseEntry("thunderbird", "", entry("thunderbird"))).toMatchObject({ program: "thunderbird", plain: true });
  expect(existsSync(machine.at("/run/work/share/applications/other.desktop"))).toBe(false);
});

test.for(["--user-data-dir=/mine", '--user-data-dir="/mine too"', '"--user-data-dir=/mine too"'])(
  "Chromium gets its flag, and loses the person's %s",
  (personal) => {
    const { prepare, entry, run } = machineWith({ mail: `chromium ${personal} "--app=https://mail.invalid"` }, [
      "chromium",
    ]);
    prepare();
    expect(entry("mail")).toMatch(/launchers\/mail\/chromium "--app=https:\/\/mail.invalid"\n/);
    expect(run("launchers/mail/chromium")).toContain(flag);
  },
);

test("a Flatpak's browser gets a profile inside its sandbox's folder", () => {
  const { prepare, entry } = machineWith({ "org.mozilla.firefox": "flatpak run org.mozilla.firefox @@u %u @@" }, [
    "flatpak",
  ]);
  prepare();
  expect(entry("org.mozilla.firefox")).toMatch(
    /firefox --profile ".*o'neil b \\\\\$é\/.var\/app\/org.mozilla.firefox\/truepoint\/work\/firefox" @@u %u @@/,
  );
});

test("uwsm is passed by, and a browser that it names by its path still gets its options", () => {
  const { machine, prepare, run } = machineWith({ chromium: "chromium %U" }, ["chromium", "uwsm", "uwsm-app", "other"]);
  prepare();
  expect(run("bin/uwsm-app", "--", machine.at("/bin/chromium"), "--app=x")).toEqual(
    expect.arrayContaining([flag, "--app=x"]),
  );
  expect(run("bin/uwsm", "app", "-s", "b", "--", machine.at("/bin/other"), "word")).toEqual(["word"]);
});

test("the Trash and the journal stay the person's, and a second start keeps what apps have saved", () => {
  const { machine, profile, prepare } = machineWith({}, []);
  const settings = "profiles/work/config/libreoffice/4/user/registrymodifications.xcu";
  prepare();
  machine.write(settings, "saved");
  prepare();
  expect(machine.read(settings)).toBe("saved");
  expect(realpathSync(`${profile}/data/Trash`)).toBe(realpathSync(machine.at(".local/share/Trash")));
  expect(realpathSync(`${profile}/state/truepoint`)).toBe(realpathSync(machine.at(".local/state/truepoint")));
});

test("a desktop inherits no secret, display or socket", () => {
  const kept = { HOME: "/home/me", PATH: "/bin", LC_TIME: "de_DE.UTF-8", https_proxy: "http://proxy.invalid" };
  const dropped = ["API_KEY", "DISPLAY", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "SSH_AUTH_SOCK", "XDG_RUNTIME_DIR"];
  expect(inheritedFrom({ ...kept, ...Object.fromEntries(dropped.map((name) => [name, "x"])) })).toEqual(kept);
});

test("setup offers the packages that are missing, by their names on this system", () => {
  const { machine } = machineWith({}, ["pacman", "dbus-daemon", "grim", "gio"]);
  machine.write("/share/dbus-1/services/org.a11y.Bus.service", "");
  expect(ownDesktopOffer(machine.host)?.command?.join(" ")).toBe(
    "pacman -S --needed --noconfirm sway xorg-xwayland wayvnc",
  );
  for (const name of ["sway", "Xwayland", "wayvnc"]) machine.program(name);
  expect(ownDesktopOffer(machine.host)).toBeNull();
});
