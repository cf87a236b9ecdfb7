import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { inside, type Lab, startLab } from "../../../scripts/lab/index.js";
import { watchLeftovers } from "../../../scripts/lab/leftovers.js";
import { sh } from "../harness/doctor.js";
import { Picture } from "../harness/picture.js";
import { cliOf, doJobs, prepareJobs, serveMcp, slow, startOwn } from "./helpers.js";

let lab: Lab;
let cli: ReturnType<typeof cliOf>;
beforeAll(async () => {
  lab = await startLab("sway");
  cli = cliOf(lab);
  // The person's service and buses are there before any test counts processes.
  await cli("status");
});
afterAll(() => lab?.stop());

const eventually = (probe: () => unknown) => expect.poll(probe, { timeout: lab.patienceMs });
const names = async () => (await cli("desktop", "list")).desktops.map(({ name }: { name: string }) => name);
const recordOf = async (name: string) =>
  JSON.parse(await sh(lab, `cat $XDG_RUNTIME_DIR/truepoint/desktops/${name}/desktop.json`));

/** Besides an app: a daemon that has left its parent, its session and its variables, ignores SIGTERM, and listens in /tmp. */
async function fill(name: string) {
  const daemon = `
import os, signal, socket, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
server = socket.socket(socket.AF_UNIX); server.bind("/tmp/daemon.sock"); server.listen()
if os.fork() == 0: os.setsid(); os.closerange(0, 3); time.sleep(1000)`;
  expect(
    await lab.run("truepoint", ["desktop", "run", name, "--", "env", "-i", "python3", "-c", daemon]),
  ).toMatchObject({ exitCode: 0 });
  expect(await cli("open", "calculator", "--desktop", name, "--timeout", "60s")).toHaveProperty("window");
}

test("a stop leaves nothing", async () => {
  const leftovers = await watchLeftovers(lab);
  await startOwn(lab, "work");
  await fill("work");
  expect(await leftovers()).toContain("/tmp/daemon.sock");
  expect(await cli("desktop", "stop", "work")).toEqual({ stopped: "work" });
  await eventually(leftovers).toEqual([]);
  expect((await cli("windows", "--desktop", "work")).error.kind).toBe("no_desktop");
});

test.for(["pid", "compositor"])("nor does SIGKILL of the record's %s", async (victim) => {
  const leftovers = await watchLeftovers(lab);
  await startOwn(lab, "work");
  await fill("work");
  await sh(lab, `kill -9 ${(await recordOf("work"))[victim]}`);
  await eventually(leftovers).toEqual([]);
});

test("where the keeper and its watchdog are both killed, the next start clears the old desktop away", async () => {
  const leftovers = await watchLeftovers(lab);
  const { pid } = await startOwn(lab, "work");
  await sh(lab, `kill -9 $(ps -o pid=,comm= --ppid ${pid} | awk '$2 == "sh" { print $1 }') ${pid}`);
  await startOwn(lab, "work");
  await cli("desktop", "stop", "work");
  await eventually(leftovers).toEqual([]);
});

test("an MCP server's desktop ends with the last server that uses it, even by SIGKILL", async () => {
  const leftovers = await watchLeftovers(lab);
  // Some hosts pass on no variables of the desktop.
  const bare = { XDG_RUNTIME_DIR: null, WAYLAND_DISPLAY: null, DISPLAY: null, SWAYSOCK: null };
  const [first, second] = await Promise.all([serveMcp(lab, "work", bare), serveMcp(lab, "work")]);
  for (const { client } of [first, second]) expect((await client.callTool({ name: "windows" })).isError).toBeFalsy();
  const { pid } = await recordOf("work");
  await first.server.endInput();
  await first.server.waitForExit();
  expect((await second.client.callTool({ name: "windows" })).isError).toBeFalsy();
  expect(await recordOf("work")).toMatchObject({ pid });
  await second.server.signal("SIGKILL");
  await eventually(leftovers).toEqual([]);
});

test("an MCP server tells the model that its desktop is a new one, and leaves one that it did not start", async () => {
  const { server, client } = await serveMcp(lab, "work");
  const windows = async () => JSON.stringify(await client.callTool({ name: "windows" }));
  await windows();
  await cli("desktop", "stop", "work");
  await startOwn(lab, "work");
  expect(await windows()).toContain("started anew");
  expect(await windows()).toContain("No windows");
  await server.endInput();
  await server.waitForExit();
  expect(await names()).toEqual(["work"]);
});

test("of starts at the same moment one wins, and a size that differs is refused", async () => {
  onTestFinished(async () => void (await cli("desktop", "stop", "work")));
  const start = () => cli("desktop", "start", "work", "--size", "1000x600", "--scale", "2");
  const results = await Promise.all([start(), start(), start()]);
  expect(results.map(({ started }) => started).sort()).toEqual([false, false, true]);
  expect((await cli("desktop", "start", "work", "--size", "800x600")).error.message).toContain("1000x600 at scale 2");
  await sh(lab, "truepoint desktop run work -- grim /tmp/own.png");
  expect(await Picture.of(await lab.readFile("/tmp/own.png"))).toMatchObject({ width: 1000, height: 600 });
});

test("a missing package is named, and a compositor that fails is quoted and leaves nothing", async () => {
  const leftovers = await watchLeftovers(lab);
  await sh(lab, "mkdir -p ~/few ~/broken; ln -sf /usr/bin/{apt,grim,dbus-daemon,gio,Xwayland} ~/few");
  const { error } = await cliOf(lab, { PATH: `${inside.bin}:${inside.home}/few` })("desktop", "start", "work");
  expect(error).toMatchObject({ kind: "unsupported", fix: "Run `sudo apt install sway wayvnc`." });
  await sh(lab, "printf '#!/bin/sh\\necho no luck >&2; exit 3' > ~/broken/sway; chmod +x ~/broken/sway");
  const failed = await cliOf(lab, { PATH: `${inside.home}/broken:${inside.bin}:/usr/bin` })("desktop", "start", "work");
  expect(failed.error).toMatchObject({ message: expect.stringContaining("status 3"), lastObserved: "no luck" });
  await eventually(leftovers).toEqual([]);
});

test("setup names the missing packages, and installs them only when it is told to", async () => {
  const bin = await sh(lab, `d=$(mktemp -d); ln -s /usr/bin/{apt,grim,dbus-daemon,gio,Xwayland,sway} $d; echo $d`);
  await lab.writeFile(`${bin}/sudo`, `#!/bin/sh\necho "$*" >> ${bin}/log\n`);
  await sh(lab, `chmod +x ${bin}/sudo`);
  const setup = (...options: string[]) =>
    cliOf(lab, { PATH: `${inside.bin}:${bin}`, HOME: bin })("setup", "--yes", ...options);
  expect((await setup()).afterwards.join()).toContain("Run `sudo apt install wayvnc`.");
  expect(await sh(lab, `cat ${bin}/log`)).not.toContain("apt");
  await setup("--own-desktop");
  expect(await sh(lab, `tail -1 ${bin}/log`)).toBe("apt install -y wayvnc");
});

test("on a server, the library works a desktop, which is never chosen unless it is named", async () => {
  const env = {
    XDG_RUNTIME_DIR: "/tmp/server",
    WAYLAND_DISPLAY: null,
    DISPLAY: null,
    SWAYSOCK: null,
    DBUS_SESSION_BUS_ADDRESS: null,
  };
  const program = `
    import { execSync } from "node:child_process";
    import { connect, listDesktops, startDesktop, stopDesktop } from "${inside.checkout}/dist/index.js";
    await startDesktop("ci");
    const desktop = await connect({ desktop: "ci" });
    const { window } = await desktop.open("calculator", { timeoutMs: 60_000 });
    const unnamed = await connect().catch(({ kind }) => kind);
    execSync("truepoint pause");
    const paused = await desktop.key("1").catch(({ kind }) => kind);
    const listed = (await listDesktops()).map(({ name }) => name);
    await stopDesktop("ci");
    console.log(JSON.stringify([window.app, unnamed, paused, listed, await listDesktops()]));`;
  const { stdout, stderr } = await lab.run("node", ["--input-type=module", "-e", program], { env });
  expect(stdout.trim() || stderr).toBe(JSON.stringify(["org.gnome.Calculator", "no_desktop", "paused", ["ci"], []]));
});

test("pause stops every desktop, even one that starts afterwards, and with a name only that one", async () => {
  onTestFinished(async () => void (await cli("resume")));
  const paused = (...desktops: string[]) =>
    Promise.all(
      [[], ...desktops.map((name) => ["--desktop", name])].map(async (flag) => (await cli("status", ...flag)).paused),
    );
  await startOwn(lab, "one");
  await cliOf(lab, { TRUEPOINT_DESKTOP: "one" })("pause");
  await startOwn(lab, "two");
  expect(await paused("one", "two")).toEqual([true, true, true]);
  expect((await cli("move", "5,5", "--desktop", "two")).error.kind).toBe("paused");
  await cli("resume");
  await cli("pause", "--desktop", "two");
  expect(await paused("one", "two")).toEqual([false, false, true]);
});

test.runIf(slow)("four desktops do four jobs at once, and leave nothing", async () => {
  const [editor, ...others] = await prepareJobs(lab, "editor", "sum", "replace", "order");
  // That job changes a setting, which is its desktop's own.
  const setting = "truepoint desktop run editor -- gsettings get org.gnome.TextEditor show-line-numbers";
  const chosen = [{ ...editor!, isDone: async () => (await sh(lab, setting)) === "true" }, ...others];
  const leftovers = await watchLeftovers(lab);
  await Promise.all(chosen.map((job) => startOwn(lab, job.name)));
  await Promise.all(chosen.map((job) => doJobs(lab, job.name, [job])));
  await Promise.all(chosen.map(({ name }) => cli("desktop", "stop", name)));
  const isServer = (line: string) => line.endsWith("dist/frontends/cli/main.js");
  await eventually(async () => (await leftovers()).filter((line) => !isServer(line))).toEqual([]);
});
