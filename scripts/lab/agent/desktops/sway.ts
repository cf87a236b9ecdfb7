import { existsSync } from "node:fs";
import { escapeRegExp } from "../../../../src/base/spelling.js";
import { swayCommand, swayConfig, swayDisplays, swaySession } from "../../../../src/desktops/own/headless.js";
import { defaultMonitor, inside, type Arrangement, type Monitor, type Place } from "../../protocol.js";
import type { Program } from "../processes.js";
import { writeFileDeep, type Supervisor } from "../supervisor.js";
import { byTitle, expectAt, placeMonitors, steady, type Desktop } from "./desktop.js";
import { adoptEnvironment, reportEnvironment, swaylock } from "./wayland.js";

interface Container {
  id: number;
  name: string | null;
  pid?: number;
  rect: Required<Place>;
  deco_rect: Required<Place>;
  nodes: Container[];
  floating_nodes: Container[];
}

interface Output {
  name: string;
  active: boolean;
  rect: Required<Place>;
}

/** sway counts turns clockwise, and the protocol the other way. */
const transforms = ["normal", "270", "180", "90", "flipped", "flipped-270", "flipped-180", "flipped-90"];

async function ask<T>(supervisor: Supervisor, type: string): Promise<T> {
  return JSON.parse(await supervisor.run("swaymsg", "--raw", "--type", type)) as T;
}

function windowsIn(container: Container): (Container & { title: string })[] {
  if (container.pid) return [{ ...container, title: container.name ?? "" }];
  return [...container.nodes, ...container.floating_nodes].flatMap(windowsIn);
}

async function setMonitors(supervisor: Supervisor, monitors: Monitor[]): Promise<void> {
  const outputs = (): Promise<Output[]> => ask(supervisor, "get_outputs");
  for (let count = (await outputs()).length; count < monitors.length; count++) {
    await supervisor.run("swaymsg", "create_output");
  }
  const placed = placeMonitors(monitors);
  const names = (await outputs()).map(({ name }) => name).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const commands = names.map((name, index) => {
    const monitor = placed[index];
    if (!monitor) return `output ${name} unplug`;
    const { width, height, scale, x, y, transform } = monitor;
    return `output ${name} mode ${width}x${height} scale ${scale} position ${x} ${y} transform ${transforms[transform]}`;
  });
  await supervisor.run("swaymsg", "--", commands.join("; "));
  await supervisor.until("sway's outputs to change", async () => {
    const now = await outputs();
    return (
      now.length === placed.length &&
      placed.every(({ x, y, extent }, index) => {
        const output = now.find(({ name }) => name === names[index]);
        return output && expectAt(output.rect, { x, y, ...extent });
      })
    );
  });
}

/** sway's tree shows a change at once, but the screen only when the client has drawn it. Only the log tells when. */
function isDrawn({ log }: Program): boolean {
  return log.lastIndexOf("committing with") <= log.lastIndexOf("Applying transaction");
}

const remapMs = 5000;

/** On a busy machine sway 1.10 never shows about one X11 window in sixty, even xterm's. Mapping it again cures that. */
async function remap(supervisor: Supervisor, title: string): Promise<void> {
  const name = escapeRegExp(title);
  const again = ["windowunmap", "--sync", "windowmap"];
  // It fails where there is no such X11 window.
  await supervisor.run("xdotool", "search", "--onlyvisible", "--name", name, ...again).catch(() => {});
}

async function arrange(supervisor: Supervisor, sway: Program, title: string, arrangement: Arrangement): Promise<void> {
  const find = async (): Promise<Container> => byTitle(windowsIn(await ask(supervisor, "get_tree")), title);
  let remapAt = performance.now() + remapMs;
  const { id } = await supervisor.until(`a window titled "${title}"`, () =>
    find().catch(async (error: unknown) => {
      if (performance.now() < remapAt) throw error;
      await remap(supervisor, title);
      remapAt = performance.now() + remapMs;
      return find();
    }),
  );
  const command = (text: string): Promise<string> => supervisor.run("swaymsg", "--", `[con_id=${id}] ${text}`);
  const frame = async (): Promise<Required<Place>> => {
    const { rect, deco_rect: bar } = await find();
    return { ...rect, y: rect.y - bar.height, height: rect.height + bar.height };
  };
  const settle = async (): Promise<void> => {
    const keepsSize = steady(frame);
    await supervisor.until(`"${title}" to be drawn at its size`, async () => (await keepsSize()) && isDrawn(sway));
  };

  await command(`floating ${arrangement === "tiled" ? "disable" : "enable"}`);
  await settle();
  if (arrangement === "tiled") return;
  const { x, y, width, height } = arrangement;
  await supervisor.until(`"${title}" to be at ${JSON.stringify(arrangement)}`, async () => {
    if (width) await command(`resize set width ${width} px`);
    if (height) await command(`resize set height ${height} px`);
    await command(`move absolute position ${x} ${y}`);
    await settle();
    return expectAt(await frame(), arrangement);
  });
}

export async function startSway(supervisor: Supervisor): Promise<Desktop> {
  const path = `${inside.home}/.config/sway/config`;
  await writeFileDeep(path, swayConfig(defaultMonitor, existsSync("/usr/bin/Xwayland"), reportEnvironment));
  Object.assign(process.env, swaySession);
  const sway = supervisor.startVital(...swayCommand(path, ["--debug"]));
  await adoptEnvironment(supervisor, swayDisplays);
  return {
    setMonitors: (monitors) => setMonitors(supervisor, monitors),
    arrange: (title, arrangement) => arrange(supervisor, sway, title, arrangement),
    screenshot: async (file) => void (await supervisor.run("grim", "-l", "1", file)),
    ...swaylock(supervisor),
  };
}
