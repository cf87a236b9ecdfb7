import { TruepointError } from "../contract/errors.js";
import type { Document } from "../desktops/apps/documents.js";
import type { Entry } from "../desktops/apps/entries.js";

/** `open` shows things, and is no way to run a command. */
export function requireData({ uri, runnable }: Document): void {
  if (runnable === null) return;
  throw new TruepointError("permission_denied", `${uri} is ${runnable}, which open never takes.`, {
    fix: "To read or edit it, open an editor, and choose the file there. To start an app, give its name.",
  });
}

/** Fails unless the app is one that opens such a thing. GLib would hand a file to any command, and a terminal runs it. */
export function requireOpens({ id, takes, listed, mimeTypes }: Entry, { uri, types }: Document): void {
  const isFile = uri.startsWith("file:");
  // What launchers do not show is a helper for certain types, such as `java -jar`.
  const fits =
    listed || types.some((type) => mimeTypes.includes(type) || mimeTypes.includes(type.replace(/\/.*/, "/*")));
  if (fits && (takes === "uris" || (takes === "files" && isFile))) return;
  const what = !fits ? `the type ${types[0]}` : isFile ? "files" : "web addresses";
  throw new TruepointError("unsupported", `${id} does not open ${what}, as its desktop entry tells.`, {
    fix: "Name another app, or leave the app out for the default one.",
  });
}
