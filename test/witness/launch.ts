import { inside, type App, type Environment, type Lab } from "../../scripts/lab/index.js";
import type { Spec, Toolkit, WitnessEvent } from "./spec.js";

export interface WitnessOptions {
  env?: Environment;
  /** Run as an X11 client of a Wayland desktop. */
  xwayland?: boolean;
  /** Run in a sandbox like Flatpak's. */
  sandboxed?: boolean;
  /** Run on this desktop of the agent's own. */
  desktop?: string;
  browserArgs?: string[];
  /** Whether Chromium gets `--force-renderer-accessibility`. It does by default. */
  forceAccessibility?: boolean;
}

type Reply = { event: "ready"; pid: number } | { event: "sync" };

/** A running witness app. */
export class Witness {
  /** The process that owns the windows; for the web, that is the browser. */
  pid = 0;
  /** What happened since the last `reset` or `load`, in order. It grows live. */
  readonly events: WitnessEvent[] = [];
  private linesRead = 0;
  private firstLine = 0;

  constructor(readonly app: App) {
    app.on("stdout", () => this.readLines());
  }

  /** The first event that matches, whether it has come already or is yet to. */
  async waitFor(predicate: (event: WitnessEvent) => boolean, timeoutMs?: number): Promise<WitnessEvent> {
    const matches = (line: string): boolean => {
      const message = parse(line);
      return isEvent(message) && predicate(message);
    };
    const what = `an event that matches ${String(predicate)}`;
    return JSON.parse(await this.app.waitForLine(matches, { from: this.firstLine, timeoutMs, what })) as WitnessEvent;
  }

  /** Returns the events so far, once the app's main loop has answered. It fails if the app is frozen. */
  async sync(timeoutMs?: number): Promise<WitnessEvent[]> {
    await this.ask("sync", "sync", timeoutMs);
    return [...this.events];
  }

  /** Closes popups and dialogs, and puts the content in its first state. */
  async reset(): Promise<void> {
    await this.ask("reset", "ready");
  }

  /** Shows another spec. A window stays where it is unless its size or header bar differs; a browser's always does. */
  async load(spec: Spec): Promise<void> {
    await this.ask(`load ${JSON.stringify(spec)}`, "ready");
  }

  stop(): Promise<void> {
    return this.app.stop();
  }

  private async ask(command: string, reply: Reply["event"], timeoutMs?: number): Promise<void> {
    const from = this.app.lines.length;
    await this.app.write(`${command}\n`);
    await this.app.waitForLine((line) => parse(line)?.event === reply, { from, timeoutMs, what: `"${reply}"` });
  }

  private readLines(): void {
    for (const line of this.app.lines.slice(this.linesRead)) {
      const message = parse(line);
      this.linesRead++;
      if (isEvent(message)) this.events.push(message);
      if (message?.event !== "ready") continue;
      this.pid = message.pid;
      this.events.length = 0;
      this.firstLine = this.linesRead;
    }
  }
}

function parse(line: string): WitnessEvent | Reply | undefined {
  return line.startsWith("{") ? (JSON.parse(line) as WitnessEvent | Reply) : undefined;
}

function isEvent(message: WitnessEvent | Reply | undefined): message is WitnessEvent {
  return message !== undefined && message.event !== "ready" && message.event !== "sync";
}

/** Chromium prepares pages of its own interface at start, which doubles the work; emulation cannot afford that. */
const frugalChromium = [
  "--disable-features=Translate,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
  "--disable-software-rasterizer",
  "--js-flags=--jitless",
];

function command(lab: Lab, toolkit: Toolkit, x11: boolean, options: WitnessOptions): [string, string[]] {
  const folder = `${inside.checkout}/test/witness`;
  if (toolkit === "gtk3" || toolkit === "gtk4" || toolkit === "qt")
    return ["python3", ["-B", `${folder}/${toolkit}.py`]];
  if (toolkit === "qt5") return ["python3", ["-B", `${folder}/qt5.py`]];
  const { browserArgs = [], forceAccessibility = true } = options;
  const chromiumArgs = [
    `--ozone-platform=${x11 ? "x11" : "wayland"}`,
    ...(forceAccessibility ? ["--force-renderer-accessibility"] : []),
    ...(lab.name === "hyprland" ? frugalChromium : []),
  ];
  return [
    "node",
    [`${folder}/web/server.js`, toolkit, ...(toolkit.startsWith("chromium") ? chromiumArgs : []), ...browserArgs],
  ];
}

/** Returns once the windows are mapped and painted. */
export async function launchWitness(
  lab: Lab,
  toolkit: Toolkit,
  spec: Spec,
  options: WitnessOptions = {},
): Promise<Witness> {
  const x11 = lab.name.startsWith("x11") || options.xwayland === true;
  const display: Environment = x11
    ? { GDK_BACKEND: "x11", QT_QPA_PLATFORM: "xcb", MOZ_ENABLE_WAYLAND: "0", WAYLAND_DISPLAY: null }
    : { GDK_BACKEND: "wayland", QT_QPA_PLATFORM: "wayland", MOZ_ENABLE_WAYLAND: "1" };
  const sandbox = options.sandboxed ? [`${inside.checkout}/test/witness/sandbox.sh`] : [];
  const own = options.desktop ? ["truepoint", "desktop", "run", options.desktop, "--"] : [];
  const [program = "", ...words] = [...own, ...sandbox, ...command(lab, toolkit, x11, options).flat()];
  const witness = new Witness(await lab.start(program, words, { env: { ...display, ...options.env } }));
  try {
    await witness.load(spec);
  } catch (error) {
    await witness.stop();
    throw error;
  }
  return witness;
}
