import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { execa } from "execa";
import { packageRoot as ownRoot } from "../base/package.js";
import { folderOr, stateHome } from "../base/xdg.js";
import { TruepointError } from "../contract/errors.js";

const timeoutMs = 60_000;

/** The machine as setup and doctor see it: the person's folders, and the programs on their PATH. */
export class Host {
  readonly home: string;
  readonly config: string;
  readonly data: string;
  readonly state: string;
  readonly launcher: string;

  constructor(
    readonly env: NodeJS.ProcessEnv,
    readonly packageRoot = ownRoot,
    readonly node = process.execPath,
    readonly etc = "/etc",
  ) {
    this.home = folderOr(env.HOME, homedir());
    this.config = folderOr(env.XDG_CONFIG_HOME, join(this.home, ".config"));
    this.data = folderOr(env.XDG_DATA_HOME, join(this.home, ".local/share"));
    this.state = stateHome(env);
    this.launcher = join(this.home, ".local/bin/truepoint");
  }

  get path(): string[] {
    return (this.env.PATH ?? "").split(":").filter(isAbsolute);
  }

  which(program: string): string | null {
    const candidates = isAbsolute(program) ? [program] : this.path.map((folder) => join(folder, program));
    return candidates.find(isProgram) ?? null;
  }

  /** For messages. */
  short(text: string): string {
    return text.replaceAll(`${this.home}/`, "~/");
  }

  /** What it printed, or null if it is missing or fails. */
  async ask(program: string, ...args: string[]): Promise<string | null> {
    if (!this.which(program)) return null;
    const options = { env: this.env, extendEnv: false, stdin: "ignore", timeout: timeoutMs, reject: false } as const;
    const result = await execa(program, args, options);
    return result.failed ? null : result.stdout;
  }

  /** There is no deadline, because sudo asks for a password on the terminal. */
  async asRoot(command: readonly string[], input = ""): Promise<void> {
    const options = { env: this.env, extendEnv: false, input: Buffer.from(input, "latin1"), reject: false };
    const { failed, code, stderr, exitCode } = await execa("sudo", command, options);
    if (!failed) return;
    const why = code === "ENOENT" ? "sudo is not installed" : stderr.replaceAll("\n", " ") || `status ${exitCode}`;
    throw new TruepointError("permission_denied", `\`sudo ${command.join(" ")}\` failed: ${why}`, {
      fix: "Mend that and run the same command again: it goes on where it stopped. --user-only leaves out what needs root.",
    });
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
