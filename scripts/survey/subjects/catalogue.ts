import { generated } from "./generated.js";
import { home } from "./home.js";
import { real } from "./real.js";
import type { Subject } from "./subject.js";

const floating = { x: 90, y: 50, width: 1100, height: 720 };
const page = { "page.html": "<!doctype html><title>Plain page</title><p>Nothing to click." };
const pageUrl = `file://${home}/page.html`;

const chromiumFlags = `
  --force-renderer-accessibility --no-first-run --no-default-browser-check --disable-search-engine-choice-screen
  --disable-gpu --disable-background-networking --disable-component-update --disable-sync --disable-breakpad
  --disable-field-trial-config --force-prefers-reduced-motion --password-store=basic --no-sandbox --test-type`
  .trim()
  .split(/\s+/);

const firefoxPreferences = Object.entries({
  "app.normandy.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "security.sandbox.warn_unprivileged_namespaces": false,
  "termsofuse.bypassNotification": true,
  "toolkit.telemetry.reportingpolicy.firstRun": false,
}).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);

const officeSetting = (path: string, name: string, value: string): string =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`;

const officeSettings = `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
${officeSetting("Office.Common/Misc", "ShowTipOfTheDay", "false")}
${officeSetting("Office.Common/Misc", "FirstRun", "false")}
${officeSetting("Setup/Product", "ooSetupLastVersion", "99.9")}
</oor:items>`;

const folder = ["Letters/one.txt", "Plans/two.txt", "apples.txt", "pears.txt", "plums.txt"];

/** The weights add up to 100. Slow starters get fewer points, as each round starts them anew. The slowest come last. */
export const subjects: Subject[] = [
  generated("gtk3", 9),
  generated("gtk4", 17),
  generated("qt", 14),
  generated("chromium", 14),
  generated("firefox", 12),
  real({
    name: "calculator",
    weight: 6,
    command: () => ["gnome-calculator"],
    title: "Calculator",
    place: { x: 210, y: 70, width: 700, height: 640 },
    gtk: 4,
  }),
  real({
    name: "nautilus",
    weight: 4,
    command: () => ["nautilus", "--new-window", `${home}/Orchard`],
    title: "Orchard",
    place: floating,
    gtk: 4,
    files: Object.fromEntries(folder.map((path) => [`Orchard/${path}`, `${path}\n`])),
  }),
  real({
    name: "featherpad",
    weight: 5,
    command: () => ["featherpad", "--standalone", `${home}/notes.txt`],
    title: "notes.txt",
    qt: true,
    place: floating,
    files: { "notes.txt": "Apples\nPears\nPlums\n" },
  }),
  real({
    name: "libreoffice",
    weight: 3,
    command: () => ["soffice", "--writer", "--nologo", "--norestore", "--nolockcheck"],
    title: "Writer",
    place: "tiled",
    gtk: 3,
    selfDrawn: true,
    files: { ".config/libreoffice/4/user/registrymodifications.xcu": officeSettings },
    env: { SAL_USE_VCLPLUGIN: "gtk3" },
  }),
  real({
    name: "chromium-ui",
    weight: 3,
    command: (wayland) => ["chromium", ...chromiumFlags, `--ozone-platform=${wayland ? "wayland" : "x11"}`, pageUrl],
    title: "Plain page",
    place: floating,
    files: page,
  }),
  real({
    name: "firefox-ui",
    weight: 3,
    command: () => ["firefox-esr", "--profile", `${home}/profile`, pageUrl],
    title: "Plain page",
    place: floating,
    files: { ...page, "profile/user.js": firefoxPreferences.join("\n") },
  }),
  real({
    name: "gtk3-factory",
    weight: 4,
    command: () => ["gtk3-widget-factory"],
    title: "",
    place: "tiled",
    gtk: 3,
  }),
  real({
    name: "gtk4-factory",
    weight: 6,
    command: () => ["gtk4-widget-factory"],
    title: "Widget Factory",
    place: "tiled",
    gtk: 4,
    // Its video player aborts without GStreamer's plugins.
    env: { GTK_MEDIA: "none" },
  }),
];
