// Runs inside KWin, bundled as dist/kwin-script.js. A script cannot be called, so it calls truepoint, which holds its
// reply until it has requests. The next call carries their outcomes. Requests are JSON, and never code.
import type { Answer, Arguments, Link, Method, Outcome, Request } from "../protocol.js";
import { desktopOn, idOf, kwin, listOf, type VirtualDesktop, type Window } from "./kwin.js";
import { pointer, running, scene } from "./scene.js";

declare const link: Link;
declare const QTimer: new () => { timeout: { connect(slot: () => void): void }; start(ms: number): void };
declare function callDBus(service: string, path: string, name: string, method: string, ...args: unknown[]): void;

const maximized = 3;

function windowWith(id: string): Window {
  const window = listOf(kwin().stackingOrder).find((each) => !each.deleted && idOf(each) === id);
  if (!window) throw new Error("the window has closed");
  return window;
}

function desktopAt(index: number): VirtualDesktop {
  const desktop = kwin().desktops[index];
  if (!desktop) throw new Error("the workspace has been removed");
  return desktop;
}

const methods: { [M in Method]: (...args: Arguments[M]) => Answer<M> extends null ? void : Answer<M> } = {
  scene,
  pointer,
  running,
  uuid: (id) => String(windowWith(id).internalId),
  focus(id) {
    kwin().activeWindow = windowWith(id);
  },
  mode(id) {
    const window = windowWith(id);
    if (window.minimized) return "minimized";
    return window.fullScreen ? "fullscreen" : window.maximizeMode === maximized ? "maximized" : "normal";
  },
  setMode(id, mode) {
    const window = windowWith(id);
    window.minimized = mode === "minimized";
    if (mode === "minimized") return;
    window.fullScreen = mode === "fullscreen";
    if (mode !== "fullscreen") window.setMaximize(mode === "maximized", mode === "maximized");
  },
  place(id, bounds) {
    const window = windowWith(id);
    if (window.tile) window.tile = null;
    window.frameGeometry = bounds;
  },
  close: (id) => windowWith(id).closeWindow(),
  workspaces() {
    const shown = listOf(kwin().screens).map((output) => desktopOn(output).id);
    return listOf(kwin().desktops).map(({ id, name }) => ({ name, active: shown.includes(id) }));
  },
  showWorkspace(index) {
    kwin().currentDesktop = desktopAt(index);
  },
  sendTo(id, index) {
    windowWith(id).desktops = [desktopAt(index)];
  },
};

function perform([method, args]: Request): Outcome {
  try {
    return { result: (methods[method] as (...given: unknown[]) => unknown)(...args) ?? null };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

const unload = (): void => callDBus("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting", "unloadScript", link.name);

// A call that fails is never reported to a script, so this is how it ends when truepoint has been killed.
const lifetime = new QTimer();
lifetime.timeout.connect(unload);

function report(outcomes: Outcome[]): void {
  lifetime.start(link.lifetimeMs);
  callDBus(link.service, `/${link.name}`, "truepoint.Script", "Next", JSON.stringify(outcomes), (reply: string) => {
    const requests = JSON.parse(reply) as Request[];
    if (requests.length > 0) report(requests.map(perform));
    else unload();
  });
}

report([]);
