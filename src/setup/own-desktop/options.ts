// The apps that need options on an own desktop: to have a tree, or because they keep their profile in a place that no
// variable moves. With the person's profile, they would open their window in the person's running copy.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Host } from "../../installer/host.js";
import { mozillaPreferences, quietChromium, quietFirefox } from "../../toolkits/first-run.js";
import { chromiumFlag } from "../../toolkits/variables.js";
import { isBuiltOnChromium } from "../chromium-apps.js";
import { provide } from "./files.js";

export interface AppOptions {
  readonly words: readonly string[];
  /** Matches the options by which a desktop entry names a profile of the person's. */
  readonly personal: RegExp;
  /** A shell pattern for an option that the app does not take twice. */
  readonly once?: string;
}

/** An installed program, and the id of its desktop entry or else its name. */
export interface App {
  readonly id: string;
  readonly program: string;
}

const mozillaApps = /(?:^|[._])(firefox|thunderbird|betterbird|librewolf|waterfox|floorp|zen)(?:$|[-._])/i;
const value = String.raw`(?:"[^"]*"|[^\s"])+`;

const chromiumWords = [
  chromiumFlag,
  ...quietChromium,
  // A desktop may be stopped with the browser open.
  "--hide-crash-restore-bubble",
  // The person's keyring is not on this bus.
  "--password-store=basic",
  "--ozone-platform-hint=auto",
];

/** Null for an app that the desktop's variables are enough for. `profile` is the desktop's. */
export function optionsFor(person: Host, profile: string, app: App): AppOptions | null {
  const sandbox = sandboxFolder(person, app);
  const folder = (name: string): string =>
    join(sandbox ? join(sandbox, "truepoint", basename(profile)) : profile, name);

  if (isBuiltOnChromium(app.id, app.program)) {
    const words = [...chromiumWords, ...(sandbox ? [`--user-data-dir=${folder("chromium")}`] : [])];
    return { words, personal: new RegExp(` +(?:"--user-data-dir=[^"]*"|--user-data-dir=${value})`, "g") };
  }
  const mozilla = mozillaName(app);
  if (mozilla) {
    provide(join(folder(mozilla), "user.js"), mozillaPreferences(quietFirefox));
    const personal = new RegExp(` +--?(?:profile|P) +(?![-%])${value}`, "gi");
    return { words: ["--profile", folder(mozilla)], personal, once: "--profile | -profile" };
  }
  if (basename(app.program) !== "jedit") return null;
  return { words: [`-settings=${folder("jedit")}`], personal: new RegExp(` +-settings=${value}`, "g") };
}

function mozillaName({ id, program }: App): string | null {
  const real = realpathSync(program);
  const named = [basename(real), basename(program), id].map((name) => mozillaApps.exec(name)?.[1]).find(Boolean);
  return named?.toLowerCase() ?? (existsSync(join(dirname(real), "libxul.so")) ? basename(real) : null);
}

/** Flatpak and Snap set an app's folders themselves, and let it write only below this one. */
function sandboxFolder({ home }: Host, { id, program }: App): string | null {
  const name = basename(program);
  if (name === "flatpak") return join(home, ".var/app", id);
  return existsSync(join("/snap/bin", name)) ? join(home, "snap", name, "common") : null;
}
