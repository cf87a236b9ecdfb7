// Finds and parses .desktop files, as the Desktop Entry Specification describes them.
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { listFolder } from "../../base/files.js";

/** The system's data folders, from the one that counts most. */
export function systemDataFolders(env: NodeJS.ProcessEnv): string[] {
  return (env.XDG_DATA_DIRS || "/usr/local/share:/usr/share").split(":").filter(isAbsolute);
}

/** The person's own, and then the system's. */
export function dataFolders(env: NodeJS.ProcessEnv): string[] {
  const own = env.XDG_DATA_HOME || join(env.HOME ?? homedir(), ".local/share");
  return [own, ...systemDataFolders(env)].filter(isAbsolute);
}

/**
 * The path of each file by its id, which is its name without `.desktop`. An earlier data folder's file hides a later
 * one's. A file in a subfolder has that folder's name in its id, and `depth` 1 leaves those out.
 */
export function desktopFiles(dataFolders: readonly string[], depth = 3): Map<string, string> {
  return new Map(dataFolders.flatMap((folder) => filesIn(join(folder, "applications"), depth)).toReversed());
}

function filesIn(folder: string, depth: number): [id: string, path: string][] {
  return listFolder(folder).flatMap((name): [string, string][] => {
    const path = join(folder, name);
    if (name.endsWith(".desktop")) return [[basename(name, ".desktop"), path]];
    return depth > 1 ? filesIn(path, depth - 1).map(([id, inner]) => [`${name}-${id}`, inner]) : [];
  });
}

/** The keys and values of the group `[Desktop Entry]`. */
export function parseFields(text: string): Map<string, string> {
  const fields = new Map<string, string>();
  let group = "";
  for (const line of text.split("\n").map((each) => each.trim())) {
    const [, key, value = ""] = /^([\w-]+(?:\[[^\]]*\])?)\s*=\s*(.*)$/s.exec(line) ?? [];
    if (line.startsWith("[")) group = line;
    else if (key && group === "[Desktop Entry]") fields.set(key, value);
  }
  return fields;
}

/** Splits the value of `Exec` into its first word, without quotes, and what follows that. */
export function splitExec(exec: string): { command: string; rest: string } {
  const [, quoted, bare, rest = ""] = /^(?:"([^"]*)"|(\S+))(.*)/.exec(exec) ?? [];
  return { command: quoted ?? bare ?? "", rest };
}
