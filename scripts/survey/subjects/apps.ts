import type { Arrangement, Environment } from "../../lab/index.js";
import { type Library, pageTitle } from "./pages.js";
import * as settings from "./settings.js";

export const toolkitNames = {
  gtk3: "GTK 3",
  gtk4: "GTK 4",
  qt: "Qt 6 Widgets",
  qt5: "Qt 5 Widgets",
  "qt-quick": "Qt Quick",
  libreoffice: "LibreOffice on GTK 3",
  swing: "Swing",
  chromium: "Chromium",
  firefox: "Gecko",
  webkit: "WebKitGTK",
} as const;
export type AppToolkit = keyof typeof toolkitNames;

export interface RealApp {
  /** What people call it. */
  label: string;
  toolkit: AppToolkit;
  /** Split at white space. `~` is the fresh home folder, which holds `settings.documents`. */
  command: string;
  /** What its main window's title holds once it is ready. */
  title: string;
  /** By default it floats, at 1100x720. */
  place?: Arrangement;
  /** Its part of the points; 2 by default. */
  weight?: number;
  /** CI's packages have it too. The rest need the lab's `apps`. */
  inFull?: true;
  /** A style sheet can fill its controls, which shows their boxes to the pixel. */
  paintable?: true;
  /** Its progress bars would never let it rest, so its own animations are off. */
  restless?: true;
  /** It shows `~/page.html`, which is built from this library. */
  page?: Library;
  /** Points stay in the page. */
  pageOnly?: true;
  files?: settings.Files;
  /** Files that it is slow to make at its first start, and that later starts are given. */
  keeps?: string[];
  env?: Environment;
}

const place = "tiled";
const inFull = true;
const paintable = true;
const restless = true;
const small = { x: 210, y: 70, width: 700, height: 640 };

const office = (part: string): Omit<RealApp, "label" | "title"> => ({
  toolkit: "libreoffice",
  command: `soffice ${part} --nologo --norestore --nolockcheck`,
  place,
  files: settings.office,
  env: { SAL_USE_VCLPLUGIN: "gtk3" },
});
const chromium = (page: string): Omit<RealApp, "label" | "title"> => ({
  toolkit: "chromium",
  command: `chromium ${settings.chromiumFlags} file://~/${page}`,
  inFull,
});
const firefox = (page: string): Omit<RealApp, "label" | "title"> => ({
  toolkit: "firefox",
  command: `firefox-esr --profile ~/profile file://~/${page}`,
  files: settings.firefox,
  inFull,
});
const widgets = { title: pageTitle, pageOnly: true, weight: 4 } as const;

/** The apps that we did not write, by the name that `--subject` takes. To add one, add a row. */
// prettier-ignore
export const apps: Record<string, RealApp> = {
  calculator: { label: "GNOME Calculator", toolkit: "gtk4", command: "gnome-calculator", title: "Calculator", place: small, inFull, paintable },
  nautilus: { label: "Files", toolkit: "gtk4", command: "nautilus --new-window ~/Orchard", title: "Orchard", inFull, paintable },
  "text-editor": { label: "GNOME Text Editor", toolkit: "gtk4", command: "gnome-text-editor --standalone ~/notes.txt", title: "notes.txt", inFull },
  clocks: { label: "Clocks", toolkit: "gtk4", command: "gnome-clocks", title: "Clocks" },
  settings: { label: "GNOME Settings", toolkit: "gtk4", command: "gnome-control-center universal-access", title: "Settings", env: { XDG_CURRENT_DESKTOP: "GNOME" } },
  // Its video player aborts without GStreamer's plugins.
  "gtk4-factory": { label: "GTK 4 Widget Factory", toolkit: "gtk4", command: "gtk4-widget-factory", title: "Widget Factory", place, inFull, paintable, restless, env: { GTK_MEDIA: "none" } },
  "gtk3-factory": { label: "GTK 3 Widget Factory", toolkit: "gtk3", command: "gtk3-widget-factory", title: "", place, inFull, paintable, restless },
  mousepad: { label: "Mousepad", toolkit: "gtk3", command: "mousepad --disable-server ~/notes.txt", title: "notes.txt" },
  thunar: { label: "Thunar", toolkit: "gtk3", command: "thunar ~/Orchard", title: "Orchard" },
  geany: { label: "Geany", toolkit: "gtk3", command: "geany --new-instance ~/notes.txt", title: "notes.txt" },
  gnumeric: { label: "Gnumeric", toolkit: "gtk3", command: "gnumeric --no-splash", title: "Gnumeric" },
  evince: { label: "Evince", toolkit: "gtk3", command: "evince ~/paper.pdf", title: "paper.pdf" },
  xournalpp: { label: "Xournal++", toolkit: "gtk3", command: "xournalpp", title: "Xournal++", place },
  gimp: { label: "GIMP", toolkit: "gtk3", command: "gimp --no-splash --new-instance", title: "GNU Image", place, files: settings.gimp, keeps: [".config/GIMP/3.0/pluginrc"] },
  inkscape: { label: "Inkscape", toolkit: "gtk3", command: "inkscape ~/drawing.svg", title: "drawing.svg", place, files: settings.inkscape },
  writer: { label: "LibreOffice Writer", ...office("--writer"), title: "Writer", inFull },
  calc: { label: "LibreOffice Calc", ...office("--calc"), title: "Calc", inFull },
  impress: { label: "LibreOffice Impress", ...office("--impress"), title: "Impress" },
  featherpad: { label: "FeatherPad", toolkit: "qt", command: "featherpad --standalone ~/notes.txt", title: "notes.txt", inFull },
  qalculate: { label: "Qalculate!", toolkit: "qt", command: "qalculate-qt", title: "Qalculate", inFull },
  dolphin: { label: "Dolphin", toolkit: "qt", command: "dolphin --new-window ~/Orchard", title: "Orchard", files: settings.kdeIcons, env: { XDG_CURRENT_DESKTOP: "KDE", KDE_SESSION_VERSION: "6" } },
  kate: { label: "Kate", toolkit: "qt", command: "kate --block --startanon ~/notes.txt", title: "notes.txt" },
  okular: { label: "Okular", toolkit: "qt", command: "okular ~/paper.pdf", title: "paper.pdf" },
  kalk: { label: "Kalk", toolkit: "qt-quick", command: "kalk", title: "Calculator", place: small, env: { QT_QUICK_BACKEND: "software" } },
  vlc: { label: "VLC", toolkit: "qt5", command: "vlc --no-qt-privacy-ask", title: "VLC", env: { QT_QPA_PLATFORM: "xcb" } },
  jedit: { label: "jEdit", toolkit: "swing", command: "java -Duser.home=~ -Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar -XX:TieredStopAtLevel=1 -jar /usr/share/jedit/jedit.jar -nosplash -noserver ~/notes.txt", title: "notes.txt", files: settings.jedit, env: { _JAVA_AWT_WM_NONREPARENTING: "1" } },
  thunderbird: { label: "Thunderbird", toolkit: "firefox", command: "thunderbird --profile ~/profile", title: "Local Folders", place, files: settings.thunderbird },
  // Its own sandbox cannot start inside the lab's.
  epiphany: { label: "Epiphany", toolkit: "webkit", command: "epiphany --private-instance file://~/page.html", title: pageTitle, page: "bootstrap", env: { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" } },
  "chromium-ui": { label: "Chromium", ...chromium("plain.html"), title: "Plain page" },
  "firefox-ui": { label: "Firefox", ...firefox("plain.html"), title: "Plain page" },
  "jquery-ui": { label: "jQuery UI in Chromium", ...chromium("page.html"), ...widgets, page: "jquery-ui" },
  "react-aria": { label: "React Aria in Chromium", ...chromium("page.html"), ...widgets, page: "react-aria" },
  bootstrap: { label: "Bootstrap in Firefox", ...firefox("page.html"), ...widgets, page: "bootstrap" },
};
