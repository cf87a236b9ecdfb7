import type { Send } from "../accessibility/commands.js";
import type { Progress } from "../base/progress.js";
import { TruepointError } from "../contract/errors.js";
import type { Guard } from "../contract/guard.js";
import type { Warning } from "../contract/results/common.js";
import type { Document } from "../desktops/apps/documents.js";
import type { Entry } from "../desktops/apps/entries.js";
import type { Clipboard } from "../desktops/clipboard/clipboard.js";
import type { ClipboardText } from "../desktops/clipboard/read-text.js";
import type {
  Capture,
  Desktop,
  Input,
  InputUse,
  Scene,
  Surface,
  WindowManager,
  WindowMode,
} from "../desktops/desktop.js";
import type { Host } from "../desktops/host.js";
import { croppedWindow, surfaceIn } from "../desktops/scene.js";
import { intersect } from "../geometry/rect.js";
import type { Point, Rect } from "../geometry/spaces.js";
import { blanked } from "../imaging/picture.js";
import { Access } from "./access.js";
import type { Apps } from "./apps.js";
import { blankedWarning, deniedParts, mayBeAnywhere } from "./blanking.js";
import { isCallers, processToEnd, requireNotCallers } from "./closing.js";
import { type Checkpoint, GatedKeyboard, GatedPointer } from "./input.js";
import { withWindowLifted } from "./isolation.js";
import { requireData, requireOpens } from "./opening.js";
import { Outdated } from "./outdated.js";
import { pictureOfWindow } from "./window-picture.js";

/** What can be asked of a desktop without the gate: none of it tells of an app, or changes anything. */
export type DesktopFacts = Pick<
  Desktop,
  "kind" | "blindTo" | "cropsOversizedWindows" | "version" | "locked" | "composing"
> & {
  readonly windows: Pick<WindowManager, "modes" | "modeOf" | "workspaces">;
};

export interface Backends {
  readonly desktop: Desktop;
  readonly host: Host;
  readonly apps: Apps;
}

export interface Caller {
  readonly guard: Guard;
  /** The connection with whose end what this call leaves down comes up. A command line has none. */
  readonly owner: object | null;
  readonly pid: number | null;
  /** What the record calls it. */
  readonly name?: string;
}

/** How long a picture waits for an animation to end, before all of it is blanked. */
const animationMs = 2000;

/**
 * The way to the desktop for one call. Each thing that is sent passes a check of a new scene: for the call's end, the
 * lock, password prompts and the connection's apps. Each scene and picture comes without what is off limits.
 */
export class Gate {
  readonly access: Access;
  /** The last scene before the call sent anything, against which its changes are told. */
  sceneBeforeSending: Scene | null = null;
  lastScene: Scene | null = null;
  readonly #desktop: Desktop;
  readonly #checkpoint: Checkpoint;
  /** The window that is lifted in every scene: its id, or until the first scene its app's. */
  #isolated: string | null = null;

  constructor(
    private readonly backends: Backends,
    private readonly caller: Caller,
    private readonly progress: Progress,
  ) {
    this.#desktop = backends.desktop;
    this.access = new Access(caller.guard, backends.apps);
    this.#checkpoint = {
      access: this.access,
      progress,
      blindToPopups: this.#desktop.blindTo.includes("popup"),
      admit: () => (this.#isolated === null ? this.#admit() : Promise.reject(inputWhileIsolated())),
      focus: (window, point) => this.focus(window, point),
    };
  }

  /** A gate with the same guard, for work that outlasts the call. */
  detached(progress: Progress): Gate {
    return new Gate(this.backends, this.caller, progress);
  }

  /** From now on, scenes are as that window's own picture shows them, and there is no raw input. */
  isolate(window: string): void {
    this.#isolated = window;
  }

  async scene(): Promise<Scene> {
    this.progress.check();
    if (this.access.namesApps) await this.backends.apps.refresh();
    const [scene, locked] = await Promise.allSettled([this.#desktop.scene(), this.#desktop.locked()]);
    this.progress.check();
    // A locked desktop may refuse to give a scene, and then the lock is the cause to report.
    if (locked.status === "rejected") throw locked.reason;
    if (locked.value)
      throw new TruepointError("screen_locked", "The screen is locked.", { fix: "Unlock it, then try again." });
    if (scene.status === "rejected") throw scene.reason;
    const isolated = this.#isolated === null ? null : croppedWindow(scene.value, this.#isolated);
    this.#isolated = isolated?.id ?? this.#isolated;
    const vetted = this.access.vet(isolated ? withWindowLifted(scene.value, isolated) : scene.value);
    if (this.progress.lastSentAt === null) this.sceneBeforeSending = vetted;
    return (this.lastScene = vetted);
  }

  /** A picture in which what is off limits is black, and so are the boxes in `also`. */
  async capture(
    region: Rect<"layout">,
    first: Scene,
    also: readonly { surface: Surface; part: Rect<"layout"> }[] = [],
  ): Promise<{ capture: Capture; warnings: Warning[] }> {
    if (this.#isolated !== null) {
      const real = this.detached(this.progress);
      return real.capture(region, await real.scene(), also);
    }
    let scene = first;
    const atRest = (): boolean => scene.showsWindows === true || scene.placeless !== undefined || !mayBeAnywhere(scene);
    if (!atRest()) await this.progress.poll(async () => ((scene = await this.scene()), atRest()), animationMs);
    const capture = await this.#desktop.capture(region, scene);
    // A window may have opened, moved or closed while the picture was taken.
    const denied = [...deniedParts(scene), ...deniedParts(await this.scene()), ...also].flatMap(({ surface, part }) => {
      const shown = intersect(part, region);
      return shown ? { surface, shown } : [];
    });
    if (denied.length === 0) return { capture, warnings: [] };
    const parts = denied.map(({ shown }) => shown);
    const surfaces = denied.map(({ surface }) => surface);
    return {
      capture: await blanked(capture, region, parts),
      warnings: blankedWarning(surfaces, "The picture is black over"),
    };
  }

  /** Whether the call itself runs in this window, as in its terminal. */
  isCallers(window: Surface): boolean {
    return isCallers(this.backends.host, this.caller.pid, window);
  }

  /** Whether a terminal is sure not to be asking for a password. */
  async showsWhatIsTyped({ pid }: Surface): Promise<boolean> {
    return pid !== null && this.backends.host.showsWhatIsTyped(pid);
  }

  /** A picture of one window alone. Fails if that is off limits. */
  captureWindow(id: string, region: Rect<"layout">, seenIn: Scene): ReturnType<Gate["capture"]> {
    return pictureOfWindow(this.#desktop, this.detached(this.progress), surfaceIn(seenIn, { id }), region);
  }

  /** A picture in which to look for a control's outline. It is never given out. */
  async captureToMeasure(region: Rect<"layout">, scene: Scene): Promise<Capture> {
    if (this.#isolated !== null) return (await this.captureWindow(this.#isolated, region, scene)).capture;
    return this.#desktop.capture(region, scene);
  }

  /** Opens the input devices, which can take seconds, and says which they are. */
  async openInput(use?: InputUse): Promise<{ channel: string; withoutUinput: Input["withoutUinput"] }> {
    const { channel, withoutUinput } = await this.#desktop.input(use, this.progress.signal);
    return { channel: channel.name, withoutUinput };
  }

  async pointer(aimedIn: Scene, { moveIsAct = false } = {}): Promise<GatedPointer> {
    const { channel } = await this.#desktop.input(undefined, this.progress.signal);
    return new GatedPointer(this.#checkpoint, channel, aimedIn, moveIsAct);
  }

  async keyboard(aimedIn: Scene, { onlyEscape = false } = {}): Promise<GatedKeyboard> {
    return new GatedKeyboard(this.#checkpoint, (await this.#desktop.input("keys")).channel, aimedIn, onlyEscape);
  }

  /** Focuses and raises a window, on the way to an act. With `isAct`, that is what the caller asked for. */
  async focus(window: Surface, point: Point<"layout">, { isAct = false } = {}): Promise<void> {
    const scene = await this.#admitTo(window);
    const focus = (): Promise<void> => this.#desktop.focus(window, point, scene);
    if (isAct) return this.progress.send(`the focus to window ${window.id}`, focus);
    this.progress.log(`focused window ${window.id}`);
    return focus();
  }

  /** What lets out commands to a window's controls. `check` may turn one back, going by the scene just before it. */
  commands(window: Surface, check?: (scene: Scene) => void): Send {
    return async (what, call) => {
      const scene = await this.#admitTo(window);
      check?.(scene);
      return this.progress.send(what, call);
    };
  }

  async setMode(window: Surface, mode: WindowMode): Promise<void> {
    await this.#ask(window, `to be ${mode}`, (windows) => windows.setMode(window, mode));
  }

  async place(window: Surface, bounds: Rect<"layout">): Promise<void> {
    await this.#ask(window, "to move or resize", (windows) => windows.place(window, bounds));
  }

  async sendTo(window: Surface, workspace: string): Promise<void> {
    await this.#ask(window, "to change its workspace", (windows) => windows.sendTo(window, workspace));
  }

  async close(window: Surface): Promise<void> {
    requireNotCallers(this.backends.host, this.caller.pid, window);
    await this.#ask(window, "to close", (windows) => windows.close(window));
  }

  /** Signals the process of a window that would not close when asked in `before`. Gives a test of whether that has ended. */
  async kill(window: Surface, signal: NodeJS.Signals, before: Scene): Promise<() => boolean> {
    const { host, apps } = this.backends;
    requireNotCallers(host, this.caller.pid, window);
    await apps.refresh();
    const scene = await this.#admit();
    this.access.require(surfaceIn(scene, window) ?? window);
    const pid = processToEnd(host, apps, scene, window, before);
    // A window that it has opened since, such as a prompt, may be off limits.
    for (const each of scene.surfaces) if (each.pid === pid) this.access.require(each);
    if (!host.hasEnded(pid))
      await this.progress.send(`${signal} to process ${pid}`, async () => host.kill(pid, signal));
    return () => host.hasEnded(pid);
  }

  async showWorkspace(name: string): Promise<void> {
    await this.#admit();
    this.access.require(null);
    await this.progress.send("a change of workspace", () => this.#desktop.windows.showWorkspace(name));
  }

  /** What a URI leads to. Fails for what could be run. */
  async document(uri: string): Promise<Document> {
    const document = await this.backends.host.documentAt(uri);
    requireData(document);
    return document;
  }

  async launch(entry: Entry, document?: Document): Promise<void> {
    this.access.requireEntry(entry);
    if (document) requireOpens(entry, document);
    await this.#admit();
    await this.progress.send(`the start of ${entry.id}`, () => this.backends.host.launch(entry, document?.uri));
  }

  async readClipboard(): Promise<ClipboardText> {
    this.access.requireClipboard();
    await this.scene();
    return this.#desktop.clipboard.read();
  }

  async copy(text: string): Promise<void> {
    await this.#admit();
    await this.progress.send("text to the clipboard", () => this.#desktop.clipboard.copy(text));
  }

  /** For a paste, which puts back what the clipboard held. */
  async clipboard(): Promise<Clipboard> {
    await this.#admit();
    return this.#desktop.clipboard;
  }

  /** An action is not input, so the screen would lock in the middle of a run. Nothing is held, so nothing has to end. */
  keepAwake(): void {
    // Without input, the act has said so already.
    if (!this.progress.signal.aborted) this.#desktop.resetIdleTimer().catch(() => {});
  }

  async #admit(): Promise<Scene> {
    if (this.caller.guard.readOnly) throw readOnlyError("this");
    const scene = await this.scene();
    this.access.requireNoPrompt(scene);
    return scene;
  }

  async #admitTo(window: Surface): Promise<Scene> {
    const scene = await this.#admit();
    const now = surfaceIn(scene, window);
    if (!now) throw new Outdated(`window ${window.id} has closed`);
    this.access.require(now);
    return scene;
  }

  async #ask(window: Surface, what: string, request: (windows: WindowManager) => Promise<void>): Promise<void> {
    await this.#admitTo(window);
    await this.progress.send(`a request for window ${window.id} ${what}`, () => request(this.#desktop.windows));
  }
}

function inputWhileIsolated(): TruepointError {
  return new TruepointError("action_not_supported", "Raw input would go to whatever covers the isolated window.", {
    fix: "Leave the background.",
  });
}

export function readOnlyError(operation: string): TruepointError {
  return new TruepointError("permission_denied", `This connection is read-only, and ${operation} acts.`, {
    fix: "Only observe, or ask the person for a connection that may act.",
  });
}
