import { writeFileSync } from "node:fs";
import { join } from "node:path";

const chromiumFlags = [
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-search-engine-choice-screen",
  "--disable-gpu",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-breakpad",
  "--disable-extensions",
  "--disable-hang-monitor",
  "--disable-smooth-scrolling",
  "--disable-features=Translate",
  // A covered window still has to paint, or it would never be ready.
  "--disable-backgrounding-occluded-windows",
  // Its helper processes give up after 15 s, which is too soon under emulation.
  "--ipc-connection-timeout=600",
  "--force-color-profile=srgb",
  "--password-store=basic",
  // Its own sandbox cannot always nest in the lab's. The second flag hides the bar that warns of this.
  "--no-sandbox",
  "--test-type",
];

const firefoxPreferences = {
  "app.normandy.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.toolbars.bookmarks.visibility": "never",
  "browser.translations.enable": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "general.smoothScroll": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.manage-offline-status": false,
  "security.sandbox.warn_unprivileged_namespaces": false,
  "termsofuse.bypassNotification": true,
  "toolkit.telemetry.reportingpolicy.firstRun": false,
};

/** The command that opens one window. Run again with the same profile, it adds a window to the first process. */
export function browserCommand(browser, profile, url, { width, height }, extraArgs) {
  if (browser.startsWith("webkit"))
    return ["python3", ["-B", join(import.meta.dirname, "webview.py"), browser.at(-1), url, `${width}`, `${height}`]];
  if (browser !== "firefox") {
    const target = browser === "chromium-app" ? [`--app=${url}`] : ["--new-window", url];
    const window = [`--user-data-dir=${profile}`, `--window-size=${width},${height}`];
    return ["chromium", [...chromiumFlags, ...window, ...extraArgs, ...target]];
  }
  const lines = Object.entries(firefoxPreferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const main = { width: `${width}`, height: `${height}`, sizemode: "normal" };
  writeFileSync(
    join(profile, "xulstore.json"),
    JSON.stringify({ "chrome://browser/content/browser.xhtml": { "main-window": main } }),
  );
  return ["firefox-esr", ["--profile", profile, ...extraArgs, "--new-window", url]];
}
