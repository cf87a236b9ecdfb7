// What a URI leads to, and which app opens it by default. GLib is asked, so the answers are those of the file manager.
import { open, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { readText } from "../../base/files.js";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { replyTimeoutMs } from "../ipc/replies.js";
import { dataFolders } from "./desktop-file.js";
import { missingTool } from "./launch.js";

/** A file, a folder or a web address. */
export interface Document {
  readonly uri: string;
  /** Its MIME type, such as `text/csv` or `x-scheme-handler/https`, and then those that this is a kind of. */
  readonly types: readonly string[];
  /** Why opening it could run it. Null if it is only data. */
  readonly runnable: string | null;
  /** The id of the desktop entry that opens it by default. */
  readonly handler: string | null;
}

/** shared-mime-info makes most scripts a kind of `x-executable`. The rest are run or installed by their handlers. */
const runnableTypes =
  /executable|shellscript|sharedlib|appimage|x-desktop|app-info|java-(archive|jnlp)|x-(ms-?dos|msdownload|msi|ms-shortcut|bat|php|tcl|python)|^text\/tcl|powershell|flatpak|vnd\.snap|(binary-package|x-rpm|package-archive)$/;

export async function documentAt(given: string): Promise<Document> {
  const url = new URL(given);
  const { types, runnable } =
    url.protocol === "file:"
      ? await fileAt(url)
      : { types: [`x-scheme-handler/${url.protocol.slice(0, -1)}`], runnable: null };
  const [first = ""] = (await gio("mime", types[0] ?? "")).split("\n");
  return { uri: url.href, types, runnable, handler: /: (.+)\.desktop$/.exec(first)?.[1] ?? null };
}

async function fileAt(url: URL): Promise<Pick<Document, "types" | "runnable">> {
  const { paths, head, executable } = await inspect(url).catch((error: unknown) => {
    const why = (error as NodeJS.ErrnoException).code === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new TruepointError("no_match", `${url.href} cannot be opened: ${why}.`, {
      fix: "Give a file or a folder that exists and can be read. A web address begins with https://.",
    });
  });
  // A link may have a harmless name.
  const [types = [], ...others] = await Promise.all(paths.map(typesOf));
  const type = [...types, ...others.flat()].find((each) => runnableTypes.test(each));
  // A shell runs any text that may be executed. On some disks all files may be, so a known kind of file is let through.
  const isPlain = ["text/plain", "application/octet-stream"].includes(types[0] ?? "");
  const reasons = [
    (head.startsWith("\x7fELF") || head.startsWith("#!")) && "a program or a script",
    /^\s*\[Desktop Entry\]/m.test(head) && isPlain && "a desktop entry",
    type !== undefined && `a program, a script or a launcher (${types[0] ?? type})`,
    executable && isPlain && "marked as executable",
  ];
  return { types, runnable: reasons.find((reason) => reason !== false) ?? null };
}

async function inspect(url: URL): Promise<{ paths: string[]; head: string; executable: boolean }> {
  const path = fileURLToPath(url);
  const [real, facts] = await Promise.all([realpath(path), stat(path)]);
  const paths = [...new Set([real, path])];
  if (facts.isDirectory()) return { paths, head: "", executable: false };
  // Reading a pipe or a device could take for ever.
  if (!facts.isFile()) throw new Error("it is neither a file nor a folder");
  const file = await open(real);
  const { buffer, bytesRead } = await file.read().finally(() => file.close());
  return { paths, head: buffer.toString("latin1", 0, bytesRead), executable: (facts.mode & 0o111) !== 0 };
}

async function typesOf(path: string): Promise<string[]> {
  const info = await gio("info", "--attributes=standard::content-type", "--", path);
  // The file's name comes before, and may have any text in it.
  const own = /standard::content-type: (\S+)$/.exec(info)?.[1] ?? "application/octet-stream";
  const lines = dataFolders(process.env).flatMap(
    (folder) => readText(join(folder, "mime/subclasses"))?.split("\n") ?? [],
  );
  const types = new Set([own]);
  for (const type of types)
    for (const line of lines) if (line.startsWith(`${type} `)) types.add(line.slice(type.length + 1));
  return [...types];
}

async function gio(...words: string[]): Promise<string> {
  const { stdout, stderr, failed, code } = await execa("gio", words, {
    env: { LC_ALL: "C" },
    timeout: replyTimeoutMs,
    reject: false,
  });
  if (!failed) return stdout;
  if (code === "ENOENT") throw missingTool("gio");
  throw new TruepointError("platform", `\`gio ${words[0]}\` failed: ${stderr || "it did not answer"}`, {
    fix: "Check that the file can be read, and try again.",
  });
}
