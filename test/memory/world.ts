import type { Engine } from "../../src/imaging/text/engine.js";
import { TextReader } from "../../src/imaging/text/reader.js";
import { inVirtualTime, useVirtualTime } from "./time.js";
import { Accessibility } from "../../src/accessibility/accessibility.js";
import { Connection } from "../../src/accessibility/connection.js";
import type { JournalEntry } from "../../src/contract/journal.js";
import type { Surface } from "../../src/desktops/desktop.js";
import { type Entry, parseEntry } from "../../src/desktops/apps/entries.js";
import { panelSurface } from "../../src/desktops/windows/panel.js";
import { intersect } from "../../src/geometry/rect.js";
import { Calls } from "../../src/service/calls.js";
import { Journal } from "../../src/service/record/journal.js";
import { TraceStore } from "../../src/service/record/trace-store.js";
import { Tracer } from "../../src/service/record/tracer.js";
import { assemble } from "../../src/service/wiring.js";
import { App, type Toolkit } from "./app.js";
import { MemoryBus } from "./bus.js";
import { memoryChannel } from "./seat.js";
import { type Box, type Widget, widget } from "./widget.js";

/** No real process has a pid this high. */
export const pids = { compositor: 5_000_000, caller: 5_000_001 };
export const screen = { x: 0, y: 0, width: 400, height: 300 };

export interface Shown extends Surface {
  owner?: App;
  frame?: Widget;
  /** How it is painted. */
  grey: number;
  /** It stays when it is asked to close. */
  stubborn?: boolean;
}

/** Something that went out, and the state of the desktop just then. */
export interface Sending {
  what: string;
  /** The app of the surface that got it. */
  to: string | null;
  grab: string | null;
  locked: boolean;
}

const rectOf = ([x, y, width, height]: Box) => ({ x, y, width, height });

// An app here has been clicked before, unless it is in `untouched`.
const untouched = new WeakMap<object, Set<string>>();
const connect = Connection.open;
Connection.open = (bus, timeoutMs, onPeer) =>
  connect(bus, timeoutMs, (peer) => onPeer(Object.assign(peer, { wasClicked: !untouched.get(bus)?.has(peer.name) })));

/** A desktop, its apps and its processes in memory, behind the real service. Time is virtual. */
export class World {
  /** From the top. */
  surfaces: Shown[] = [];
  pointer = { x: 399, y: 299 };
  grab: string | null = null;
  showsWindows = false;
  screensaver = false;
  locked = false;
  clipboard = "the person's";
  hasInput = true;
  /** Whether its terminals show what is typed. */
  echoes = true;
  /** What reads text from pixels. None is installed. */
  engine: Engine | null = null;
  /** The id of the entry that opens any URI. */
  defaultApp: string | null = null;
  readonly entries: Entry[] = [];
  readonly programs = new Map([[pids.compositor, ["compositor"]]]);
  readonly launchedFrom = new Map<number, string>();
  readonly maps = new Map<number, string>();
  readonly sandboxes = new Map<number, string>();
  readonly parents = new Map<number, number>();
  readonly sent: Sending[] = [];
  readonly journal: JournalEntry[] = [];
  onEntry = (entry: JournalEntry) => void this.journal.push(entry);
  /** Runs at the start of each question to the desktop or an app. */
  onRead = () => {};
  onSend: (sending: Sending) => void = () => {};
  onLaunch: (entry: Entry) => void = () => {};
  /** Runs on each picture, which has one pixel for each unit of the screen. */
  paint: (fill: (box: Box, grey: number) => void) => void = () => {};

  readonly bus = new MemoryBus({
    read: () => this.onRead(),
    command: (app, { member, path }) => {
      const holds = ({ frame }: Shown) => frame?.all.some((each) => each.path === path);
      this.note(member, this.surfaces.find(holds) ?? this.surfaces.find(({ owner }) => owner === app));
    },
  });
  /** A test of traces puts in a tracer that has a folder. */
  readonly record: { journal: Journal; tracer: Tracer };
  readonly calls: Calls;
  readonly #channel = memoryChannel(this);
  #count = 0;

  constructor(blindTo: string[] = []) {
    useVirtualTime();
    const accessibility = new Accessibility({}, 2000, async () => this.bus);
    const textReader = new TextReader(async () => this.engine);
    const { services, backends } = assemble(
      this.#desktop(blindTo),
      accessibility,
      this.#host(),
      () => ++this.#count,
      textReader,
    );
    const pause = { on: false, set: (on: boolean) => void (pause.on = on) };
    const journal = new Journal("memory", (entry) => this.onEntry(entry));
    this.record = { journal, tracer: new Tracer("memory", new TraceStore("/nonexistent"), "/nonexistent") };
    this.calls = new Calls(services, backends, pause, this.record);
  }

  /** Runs an operation as a connection with this guard would. */
  call(name: string, given = {}, guard = {}, stop = new AbortController()) {
    return inVirtualTime(this.calls.run(name, given, { guard, owner: guard, pid: pids.caller }, stop));
  }

  wait(ms: number) {
    return inVirtualTime(new Promise((resolve) => setTimeout(resolve, ms)));
  }

  /** Starts an accessible app, without a window. */
  start(name: string, toolkit: Toolkit = "qt", program = name) {
    const app = new App(`:1.${++this.#count}`, pids.caller + this.#count, name, toolkit);
    this.programs.set(app.pid, [program]);
    this.bus.add(app);
    return app;
  }

  /** Starts one that has had no click yet. */
  startUntouched(name: string) {
    const app = this.start(name);
    untouched.set(this.bus, new Set([...(untouched.get(this.bus) ?? []), app.busName]));
    return app;
  }

  /** Opens a window on top, with the focus. A string is an app without a tree. */
  open(owner: App | string, more: Partial<Shown> & { box?: Box } = {}, children: Widget[] = []) {
    const { box = [0, 0, 200, 200], ...rest } = more;
    const app = typeof owner === "string" ? owner : owner.root.name;
    const id = String(++this.#count);
    const pid = typeof owner === "string" ? pids.caller + this.#count : owner.pid;
    const window = {
      ...panelSurface(id, app, rectOf(box)),
      kind: "window",
      title: `Window ${id}`,
      pid,
      grey: 200,
      ...rest,
    };
    if (typeof owner !== "string") {
      Object.assign(window, { owner, frame: widget("frame", window.title, { box: [0, 0, box[2], box[3]] }, children) });
      owner.root.replace([...owner.root.children, window.frame]);
    } else if (!this.programs.has(window.pid)) this.programs.set(window.pid, [app]);
    this.surfaces.push(window);
    this.raise(window);
    return window as Shown;
  }

  /** Opens a window of Chromium's that a page fills. */
  openPage(children: Widget[], more: Parameters<World["open"]>[1] = {}) {
    const app = this.start("chromium", "chromium");
    const page = widget("document", "Page", { box: [0, 0, 200, 200] }, children);
    return { app, page, window: this.open(app, more, [page]) };
  }

  layer(name: string, box: Box, more: Partial<Shown> = {}) {
    const layer = { ...panelSurface(`layer ${name}`, name, rectOf(box)), grey: 90, ...more };
    this.surfaces.unshift(layer);
    return layer;
  }

  install(id: string, ...lines: string[]) {
    this.entries.push(parseEntry(id, `/${id}.desktop`, ["[Desktop Entry]", "Type=Application", ...lines].join("\n"))!);
  }

  get focused() {
    return this.surfaces.find(({ focused }) => focused);
  }

  raise(window: Shown) {
    if (window.kind !== "window") return;
    for (const each of this.surfaces) Object.assign(each, { focused: each === window });
    const others = this.surfaces.filter((each) => each !== window);
    const isLayer = ({ kind }: Shown) => kind !== "window";
    this.surfaces = [...others.filter(isLayer), window, ...others.filter((each) => !isLayer(each))];
  }

  place(window: Shown, box: Box) {
    Object.assign(window, { bounds: rectOf(box), content: rectOf(box) });
    if (window.frame) window.frame.box = [0, 0, box[2], box[3]];
  }

  close(window: Shown) {
    this.surfaces = this.surfaces.filter((each) => each !== window);
    window.owner?.root.replace(window.owner.root.children.filter((frame) => frame !== window.frame));
  }

  end(pid: number) {
    for (const window of this.surfaces) if (window.pid === pid) this.close(window);
    for (const app of this.bus.apps.values()) if (app.pid === pid) this.bus.remove(app);
    this.programs.delete(pid);
  }

  leaveGrab() {
    this.grab = null;
    this.showsWindows = this.screensaver = false;
  }

  note(what: string, to?: Pick<Surface, "app">) {
    const sending = { what, to: to?.app ?? null, grab: this.grab, locked: this.locked };
    this.sent.push(sending);
    this.onSend(sending);
  }

  /** What went out, apart from what only prepares an act. */
  get acts() {
    return this.sent.map(({ what }) => what).filter((what) => what !== "move" && what !== "focus");
  }

  /** A question is answered a moment after it is asked, so that two that are asked together see the same. */
  async #read<T>(answer: () => T) {
    this.onRead();
    await Promise.resolve();
    return answer();
  }

  #desktop(blindTo: string[]) {
    const verb =
      (what: string, work: (window: Shown, value) => void) =>
      async ({ id }: Surface, value?: unknown) => {
        const window = this.surfaces.find((each) => each.id === id);
        this.note(what, window);
        if (window) work(window, value);
      };
    const modes = new Map<string, string>();
    let workspace = "1";
    return {
      kind: "sway",
      blindTo,
      cropsOversizedWindows: false,
      env: {},
      ring: null,
      version: async () => "memory",
      locked: () => this.#read(() => this.locked),
      scene: () =>
        this.#read(() => ({
          monitors: [{ name: "one", bounds: screen, scale: 1, transform: 0 }],
          surfaces: this.surfaces.map((each) => ({ ...each, owner: undefined, frame: undefined })),
          ...{ pointer: this.pointer, grab: this.grab, showsWindows: this.showsWindows, screensaver: this.screensaver },
        })),
      capture: (region) => this.#read(() => this.#capture(region)),
      captureWindow: ({ id, content }: Surface) =>
        this.#read(() => ({
          capture: this.#capture(
            content,
            this.surfaces.filter((each) => each.id === id),
          ),
          shows: content,
        })),
      focus: verb("focus", (window) => (this.raise(window), this.showsWindows && this.leaveGrab())),
      input: () => this.#read(() => (this.hasInput ? { channel: this.#channel } : Promise.reject(new Error("None.")))),
      composing: async () => false,
      resetIdleTimer: async () => {},
      clipboard: {
        types: async () => ["text/plain"],
        read: () => this.#read(() => ({ text: this.clipboard, types: ["text/plain"] })),
        copy: async (text: string) => (this.note("copy"), void (this.clipboard = text)),
        lend: async (_, text: string) => {
          const earlier = this.clipboard;
          this.clipboard = text;
          return async () => void (this.clipboard = earlier);
        },
      },
      windows: {
        modes: ["maximized"],
        modeOf: ({ id }: Surface) => this.#read(() => modes.get(id) ?? "normal"),
        setMode: verb("setMode", ({ id }, mode) => modes.set(id, mode)),
        place: verb("place", (window, { x, y, width, height }) => this.place(window, [x, y, width, height])),
        close: verb("close", (window) => window.stubborn || this.close(window)),
        sendTo: verb("sendTo", (window, name) => Object.assign(window, { workspace: name, visible: false })),
        workspaces: () => this.#read(() => ["1", "2"].map((name) => ({ name, active: name === workspace }))),
        showWorkspace: async (name: string) => (this.note("showWorkspace"), void (workspace = name)),
      },
    };
  }

  #capture(region: typeof screen, shown = this.surfaces.filter(({ visible }) => visible)) {
    const data = Buffer.alloc(region.width * region.height * 3, 40);
    const fill = (rect: typeof screen, grey: number) => {
      const { x = 0, y = 0, width = 0, height = 0 } = intersect(rect, region) ?? {};
      const start = (row: number) => ((y - region.y + row) * region.width + x - region.x) * 3;
      for (let row = 0; row < height; row++) data.fill(grey, start(row), start(row) + width * 3);
    };
    for (const each of shown.toReversed()) if (!each.mayPassInput) fill(each.bounds, each.grey);
    this.paint((box, grey) => fill(rectOf(box), grey));
    return { width: region.width, height: region.height, channels: 3, data };
  }

  #host() {
    const ancestorsOf = (pid?: number): number[] => (pid ? [pid, ...ancestorsOf(this.parents.get(pid))] : []);
    return {
      entries: () => this.entries,
      launch: async (entry: Entry) => (this.note("launch", { app: entry.id }), this.onLaunch(entry)),
      documentAt: async (uri: string) => ({ uri, types: ["text/plain"], runnable: null, handler: this.defaultApp }),
      launchedFrom: (pid: number) => this.launchedFrom.get(pid) ?? null,
      mapsOf: (pid: number) => this.maps.get(pid) ?? "",
      sandboxOf: (pid: number) => this.sandboxes.get(pid) ?? null,
      programsOf: (pid: number) => this.programs.get(pid) ?? [],
      ancestorsOf,
      compositor: () => pids.compositor,
      isOurs: () => true,
      hasEnded: (pid: number) => !this.programs.has(pid),
      kill: (pid: number, signal: string) => {
        for (const window of this.surfaces) if (window.pid === pid) this.note(signal, window);
        this.end(pid);
      },
      showsWhatIsTyped: async () => this.echoes,
      busyProbe: () => () => false,
    };
  }
}
