import type { Refuse } from "./operations/operation.js";

const fix = "Give https://example.com/ or file:///home/me/notes.txt. The command line also takes a path.";

/** `open` takes a file on this machine or a web address. Any other scheme is a command to whichever app handles it. */
export function checkUri(uri: string, refuse: Refuse): void {
  // A URL parser drops some of these in silence, and would open something else than was named.
  if (/\p{Cc}/u.test(uri)) throw refuse("uri has a control character", "Percent-encode it, as in %0A.");
  if (!/^(file:\/|https?:\/\/)/i.test(uri) || !URL.canParse(uri)) {
    throw refuse("uri is neither a file: URI nor an http(s) address", fix);
  }
  const { protocol, host } = new URL(uri);
  if (protocol === "file:" && host !== "") throw refuse(`uri names a file on the host ${JSON.stringify(host)}`, fix);
}
