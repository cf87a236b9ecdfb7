import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** On the command line, what has no scheme is a path, and so is the name of a file such as `notes:old.txt`. */
export function uriOf(given: string): string {
  const isUri = /^[a-z][a-z\d+.-]*:/i.test(given) && !existsSync(given);
  return isUri || given === "" ? given : pathToFileURL(given).href;
}
