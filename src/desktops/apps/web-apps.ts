// A browser that is started with `--app=URL` gives its window an app id made from that address, such as
// `chrome-maps.google.com__-Default`. Desktop entries for such windows, as Omarchy writes them, do not declare it.

/** Omarchy's scripts that have their address built in. */
const handlers = new Map([
  ["omarchy-webapp-handler-hey", "https://app.hey.com"],
  ["omarchy-webapp-handler-zoom", "https://app.zoom.us/wc/home"],
]);
const addressArgument =
  /(?:--app=|omarchy-launch-(?:webapp|or-focus-webapp\s+\S+)\s+)["']?((?:https?|file):\/\/[^\s"']+)/;

/** The middle of that app id, for a desktop entry's command. Null if it starts no web app. */
export function siteOf(program: string, exec: string): string | null {
  const address = handlers.get(program) ?? addressArgument.exec(exec)?.[1]?.replaceAll("%%", "%");
  if (address === undefined || !URL.canParse(address)) return null;
  const { hostname, pathname } = new URL(address);
  return `${hostname}_${pathname}`.replace(/["*/:<>?\\|]/g, "_");
}

/** Before the site comes the browser's name, and after it the profile's. Edge puts an underscore in between. */
export function isOfSite(appId: string, site: string): boolean {
  const rest = appId.replace(/^[a-z]+-/, "");
  return rest !== appId && [`${site}-`, `_${site}-`].some((start) => rest.startsWith(start));
}
