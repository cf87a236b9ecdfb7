import { TruepointError } from "../contract/errors.js";
import type { Guard } from "../contract/guard.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import { type Entry, foldAppName, hasClassOf } from "../desktops/apps/entries.js";
import { layersOver, surfaceAt, windowOf } from "../desktops/scene.js";
import type { Point } from "../geometry/spaces.js";
import { type AppNames, type Apps, isCalled, namesOfEntry, resembles } from "./apps.js";

/** App ids, programs and layer names of polkit's agents, keyrings, pinentry and askpass programs. */
const passwordPrompt =
  /polkit|policykit|gcr-prompter|systemprompter|pinentry|askpass|kwalletd|ksecretd|password.prompt/i;
/** The long names are those of the windows of 1Password's and Bitwarden's browser extensions. */
const passwordManager =
  /1password|bitwarden|keepass|enpass|proton.?pass|lastpass|dashlane|nordpass|keeper.?password|qtpass|buttercup|seahorse|kwalletmanager|world\.secrets|^secrets$|aeblfdkhhhdcdjpifhhbdiojplfjncoa|nngceckbapebfimnlniiiahkandclblb/i;

/** Why a surface is off limits to a connection. */
export interface Denial {
  readonly error: TruepointError;
  /** Only for pairing the windows of its process with their frames. The surface's own is blank. */
  readonly title: string;
}

const denials = new WeakMap<Surface, Denial>();

/** For a surface of a scene that the gate gave. */
export const denialOf = (surface: Surface): Denial | undefined => denials.get(surface);

export const isPermitted = (surface: Surface): boolean => !denials.has(surface);

/** The word by which a message names a surface, without its title. */
export const labelOf = ({ app, kind }: Surface): string => (app ? JSON.stringify(app) : `a ${kind} without a name`);

function refusal(message: string, fix: string): TruepointError {
  return new TruepointError("permission_denied", message, { fix });
}

/** What a connection's guard makes of the desktop. */
export class Access {
  constructor(
    private readonly guard: Guard,
    private readonly apps: Apps,
  ) {}

  /** Whether any app is named, so that apps have to be asked what they are called. */
  get namesApps(): boolean {
    return this.guard.allowApps !== undefined || (this.guard.denyApps?.length ?? 0) > 0;
  }

  /** The same scene, in which each surface that is off limits has a denial and no title. */
  vet(scene: Scene): Scene {
    const own = new Map(
      scene.surfaces.map((surface) => [surface, this.refusalOf(surface) ?? this.#ifUnknown(surface, scene)]),
    );
    const anyDenied = scene.surfaces.some((each) => each.kind === "window" && own.get(each));
    const surfaces = scene.surfaces.map((surface) => {
      const showsWindows = surface.showsWindows || (scene.showsWindows && surface.kind === "panel");
      // A menu has no name of its own to go by.
      const error = own.get(windowOf(scene, surface) ?? surface) ?? (anyDenied && showsWindows ? overview() : null);
      if (!error) return surface;
      const blank = { ...surface, title: "" };
      denials.set(blank, { error, title: surface.title });
      return blank;
    });
    return { ...scene, surfaces };
  }

  refusalOf(surface: Surface): TruepointError | null {
    const label = labelOf(surface);
    const secret = this.#secretRefusal(label, [surface.app, ...this.apps.programsOf(surface)], surface.secret);
    if (secret || !this.namesApps) return secret;
    // Most of such a layer takes no input and shows nothing, so it need not be among the allowed.
    const listed = this.#listRefusal(`The app ${label}`, this.apps.namesOf(surface), surface.mayPassInput);
    if (listed || !this.apps.isNameless(surface) || this.unknownNames([]).length === 0) return listed;
    return refusal(`${label} does not say what it is called, so it may be a denied app.`, "Wait until it answers.");
  }

  requireEntry(entry: Entry): void {
    const [label, names] = [JSON.stringify(entry.id), namesOfEntry(entry)];
    const error = this.#secretRefusal(label, names.own) ?? this.#listRefusal(`The app ${label}`, names);
    if (error) throw error;
    if (entry.forwards && this.namesApps) {
      throw refusal(`${label} only starts another app, which may be off limits.`, "Name that app itself.");
    }
  }

  requireClipboard(): void {
    if (this.guard.allowClipboard !== false) return;
    throw refusal(
      "This connection may not read the clipboard.",
      "Ask the person to allow it, with `truepoint mcp --allow-clipboard` or the option `allowClipboard`.",
    );
  }

  /** Null is the desktop behind all windows. */
  require(surface: Surface | null): void {
    const error = surface
      ? denialOf(surface)?.error
      : this.#listRefusal("The desktop itself", { own: [], translated: [] });
    if (error) throw error;
  }

  /** Fails unless all that may get a click at the point is permitted. */
  requireAt(scene: Scene, point: Point<"layout">): void {
    this.requireGrab(scene);
    if (scene.placeless) return this.#requireAnywhere(scene);
    for (const surface of [surfaceAt(scene, point), ...layersOver(scene, point)]) this.require(surface);
  }

  /**
   * For a desktop that lists only its windows. There a launcher is known by its process alone, so the active window may
   * get the keys all the same. With neither, an unknown lock or prompt may.
   */
  requireKnownFocus({ surfaces, grab }: Scene): void {
    const active = surfaces.find(({ focused }) => focused);
    if (active) return this.require(active);
    if (grab !== null) return;
    throw new TruepointError("focus_changed", "No window has the focus, so a lock or a password prompt may have it.", {
      fix: "Give a window the focus with `act activate` or `open`.",
    });
  }

  /** What holds all input gets it, whatever is drawn where it is aimed. */
  requireGrab({ grab, showsWindows, surfaces }: Scene): void {
    if (showsWindows && surfaces.some((each) => each.kind === "window" && !isPermitted(each))) throw overview();
    const error =
      grab !== null && this.#listRefusal(JSON.stringify(grab), { own: [foldAppName(grab)], translated: [] });
    if (!error) return;
    throw refusal(`${error.message} It holds all input.`, "Press Escape to leave it, or ask the person.");
  }

  /**
   * No act is made while the person may be typing a password. A prompt that is no window takes every key, and an act
   * would take the focus from one that is.
   */
  requireNoPrompt({ grab, surfaces }: Scene): void {
    const active = surfaces.filter(({ kind, visible, focused }) => visible && (focused || kind === "panel"));
    const names = [grab ?? "", ...active.flatMap((surface) => [surface.app, ...this.apps.programsOf(surface)])];
    const prompt = names.find((name) => passwordPrompt.test(name));
    if (prompt !== undefined) this.requirePrompts(JSON.stringify(prompt));
  }

  /** No text is read from the pixels of a password prompt or manager, whatever a connection may do. */
  isReadable(surface: Surface): boolean {
    return isPermitted(surface) && !this.#strict.refusalOf(surface);
  }

  /** Fails unless a picture of this window, or of the whole screen if it is null, may be read as text. */
  requireReadable({ grab, surfaces }: Scene, window: Surface | null): void {
    for (const surface of window ? [window] : surfaces.filter(({ visible }) => visible)) {
      this.require(surface);
      const secret = this.#strict.refusalOf(surface);
      if (secret) throw refusal(`${secret.message} Its pixels are never read as text.`, secret.fix);
    }
    if (grab === null) return;
    if (passwordPrompt.test(grab)) this.#strict.requirePrompts(JSON.stringify(grab));
    throw new TruepointError(
      "obscured",
      `${JSON.stringify(grab)} lies over the windows, so their text cannot be read.`,
      {
        fix: "Press Escape to leave it.",
      },
    );
  }

  get #strict(): Access {
    return new Access({}, this.apps);
  }

  /** Fails unless this connection may touch password prompts. */
  requirePrompts(label: string): void {
    const error = this.#secretRefusal(label, ["password prompt"]);
    if (error) throw error;
  }

  /** The denied names that fit no installed app and none of these surfaces. */
  unknownNames(surfaces: readonly Surface[]): string[] {
    const known = [...this.apps.installed.map(namesOfEntry), ...surfaces.map((each) => this.apps.namesOf(each))];
    return (this.guard.denyApps ?? []).filter((word) => !known.some((names) => denies(word, names)));
  }

  /** Where no window's place is known, any that shows may be at a point, and so may the desktop itself. */
  #requireAnywhere(scene: Scene): void {
    const shown = scene.surfaces.filter(({ visible }) => visible);
    const why = "It may be at that point, since this desktop does not say where its windows are.";
    const denied = shown.map(denialOf).find(Boolean)?.error;
    if (denied) throw refusal(`${denied.message} ${why}`, "Work by name, or ask the person to minimise or close it.");
    const desktop = this.#listRefusal("The desktop itself", { own: [], translated: [] });
    if (desktop) throw refusal(`${desktop.message} ${why}`, "Work by name, and with keys.");
    if (shown.length > 0) this.requireKnownFocus(scene);
  }

  /** A window without a process goes by its app id alone, which its program may have been told to change. */
  #ifUnknown(surface: Surface, { hasScreen }: Scene): TruepointError | null {
    if (!hasScreen || surface.pid !== null || !this.guard.denyApps?.length) return null;
    if (this.apps.installed.some((entry) => hasClassOf(entry, surface))) return null;
    return refusal(
      `Nothing says which program is behind ${labelOf(surface)}, so it may be a denied app.`,
      "Work in another app, or ask the person.",
    );
  }

  #secretRefusal(label: string, names: readonly string[], marked = false): TruepointError | null {
    if (this.guard.allowPasswordPrompts) return null;
    if (names.some((name) => passwordPrompt.test(name)))
      return refusal(`${label} is a password prompt.`, "Ask the person to answer it themselves.");
    if (!marked && !names.some((name) => passwordManager.test(name))) return null;
    const what = marked ? "kept out of screen captures, like a password manager" : "a password manager";
    return refusal(`${label} is ${what}.`, "Ask the person to work in it themselves.");
  }

  #listRefusal(subject: string, names: AppNames, needNotBeAllowed = false): TruepointError | null {
    const { allowApps, denyApps } = this.guard;
    const allowed = needNotBeAllowed || (allowApps?.some((word) => isCalled(names, word)) ?? true);
    if (allowed && !denyApps?.some((word) => denies(word, names))) return null;
    return refusal(
      `${subject} is off limits to this connection.`,
      allowApps
        ? `Work in the apps that are allowed (${allowApps.join(", ")}), or ask the person.`
        : "Work in another app, or ask the person.",
    );
  }
}

/**
 * Denying is the looser match, so that a slip errs on the safe side. A longer name also denies an app that is known only
 * by its last part, as `org.gnome.Nautilus` does `nautilus`.
 */
function denies(word: string, names: AppNames): boolean {
  return resembles(names, word) || names.own.some((name) => foldAppName(word).endsWith(`.${name}`));
}

function overview(): TruepointError {
  return refusal(
    "The desktop is showing all windows, and some of them are off limits to this connection.",
    "Press Escape, or activate a window that is permitted.",
  );
}
