import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, ftruncateSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { execa } from "execa";
import { withDeadline } from "../../base/deadline.js";
import { TruepointError } from "../../contract/errors.js";
import { memoryFile } from "../../transport/descriptor-socket.js";
import type { Grey } from "../picture.js";
import type { Engine, ReadWord, Worker } from "./engine.js";

const timeoutMs = 30_000;
const singleLine = "7";
const levels = { page: "1", word: "5" };
const blank: Grey = { width: 1, height: 1, data: Uint8Array.of(255) };

/** Tesseract's names for the languages that have accents. */
const languages: Record<string, string> = {
  ...{ ca: "cat", cs: "ces", da: "dan", de: "deu", es: "spa", et: "est", fi: "fin", fr: "fra", hr: "hrv" },
  ...{ hu: "hun", is: "isl", it: "ita", lt: "lit", lv: "lav", nb: "nor", nl: "nld", nn: "nor", pl: "pol" },
  ...{ pt: "por", ro: "ron", sk: "slk", sl: "slv", sv: "swe", tr: "tur", vi: "vie" },
};

/** Tesseract's name for the session's language, unless English will do for that. */
export function languageOf({ LC_ALL, LANG }: NodeJS.ProcessEnv): string | undefined {
  return languages[(LC_ALL || LANG || "").split(/[_.@]/)[0] ?? ""];
}

/** The best of the installed models: the one for all Latin letters, or English with the session's language. */
function modelAmong(installed: readonly string[], env: NodeJS.ProcessEnv): string | null {
  const latin = installed.find((name) => /^(script\/)?Latin$/.test(name));
  return latin ?? (["eng", languageOf(env)].filter((name) => name && installed.includes(name)).join("+") || null);
}

/** Null if Tesseract, or every model that would do, is missing. */
export async function findTesseract(env: NodeJS.ProcessEnv): Promise<Engine | null> {
  const options = { env, extendEnv: false, stdin: "ignore", timeout: timeoutMs, reject: false } as const;
  const { failed, stdout } = await execa("tesseract", ["--list-langs"], options);
  const model = failed ? null : modelAmong(stdout.split("\n"), env);
  return model === null ? null : { model, start: () => new Tesseract(model) };
}

function writeImage(file: number, { width, height, data }: Grey): number {
  const bytes = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]);
  ftruncateSync(file, writeSync(file, bytes, 0, bytes.length, 0));
  return file;
}

/**
 * One running `tesseract`, which reads a line at a time. It takes the names of pictures on its input, and ends with that,
 * so it cannot outlive the service. The pictures are files in memory.
 */
class Tesseract implements Worker {
  readonly #image = memoryFile();
  readonly #process: ChildProcess;
  readonly #rows: AsyncIterator<string>;
  #complaint = "";

  constructor(model: string) {
    const sentinel = writeImage(memoryFile(), blank);
    const settings = ["stream_filelist=1", "tessedit_create_tsv=1", "tessedit_do_invert=0"];
    const options = ["-l", model, "--psm", singleLine, "--dpi", "300", ...settings.flatMap((each) => ["-c", each])];
    this.#process = spawn("tesseract", ["stdin", "stdout", ...options], {
      // Its threads cost more than they save on a single line.
      env: { ...process.env, OMP_THREAD_LIMIT: "1" },
      stdio: ["pipe", "pipe", "pipe", this.#image, sentinel],
    });
    closeSync(sentinel);
    const { stdin, stdout, stderr } = this.#process;
    this.#process.on("error", ({ message }) => (this.#complaint = message));
    stdin?.on("error", () => {});
    stderr?.on("data", (text: Buffer) => (this.#complaint = `${this.#complaint}${text.toString()}`.slice(-300)));
    this.#rows = createInterface(stdout as Readable)[Symbol.asyncIterator]();
  }

  read(line: Grey): Promise<ReadWord[]> {
    writeImage(this.#image, line);
    // Nothing marks the end of a page but the start of the next.
    this.#process.stdin?.write("/dev/fd/3\n/dev/fd/4\n");
    return withDeadline(this.#words(), timeoutMs, () => failure(`it read no line in ${timeoutMs / 1000} s`));
  }

  close(): void {
    this.#process.kill();
    closeSync(this.#image);
  }

  async #words(): Promise<ReadWord[]> {
    const words: ReadWord[] = [];
    for (let pages = 0; pages < 2;) {
      const { done, value } = await this.#rows.next();
      if (done) throw failure(this.#complaint.trim().replaceAll("\n", " ") || "it has ended");
      const [level, , , , , , left, , width, , confidence, text = ""] = value.split("\t");
      if (level === levels.page) pages++;
      if (level !== levels.word || pages !== 1 || text.trim() === "") continue;
      words.push({ text: text.trim(), left: +left!, right: +left! + +width!, confidence: +confidence! });
    }
    return words;
  }
}

function failure(why: string): TruepointError {
  return new TruepointError("platform", `Tesseract failed: ${why}.`, {
    fix: "Run `truepoint doctor`, and check that `tesseract --list-langs` lists eng.",
  });
}
