import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import type { Program } from "../../processes.js";
import type { Supervisor } from "../../supervisor.js";

/** Runs the body of a function as a KWin script, and gives what it returns. */
export type Evaluate = <T = void>(body: string) => Promise<T>;

/** The script prints its answer into KWin's log, and then unloads itself. */
export function evaluator(supervisor: Supervisor, kwin: Program): Evaluate {
  const scripting = ["org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting"];
  return async <T>(body: string): Promise<T> => {
    const name = randomUUID();
    const path = `/tmp/lab-${name}.js`;
    await writeFile(
      path,
      `let outcome;
       try { outcome = { value: (() => { ${body} })() }; } catch (error) { outcome = { error: String(error) }; }
       console.warn("${name}" + JSON.stringify(outcome));
       callDBus(...${JSON.stringify([...scripting, "unloadScript", name])});`,
    );
    await supervisor.run("busctl", "--user", "call", ...scripting, "loadScript", "ss", path, name);
    await supervisor.run("busctl", "--user", "call", ...scripting, "start");
    const line = await supervisor.until(
      "KWin's script",
      () => new RegExp(`${name}(\\{.*)\n`).exec(kwin.log)?.[1],
      kwin,
    );
    await rm(path);
    const { value, error } = JSON.parse(line) as { value: T; error?: string };
    if (error) throw new Error(`KWin's script failed: ${error}`);
    return value;
  };
}
