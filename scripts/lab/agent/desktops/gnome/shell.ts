import type { Supervisor } from "../../supervisor.js";

/** Calls a method on the session bus. In the reply, a variant is `{ type, data }`. */
export async function call<T>(supervisor: Supervisor, ...args: string[]): Promise<T> {
  const reply = await supervisor.run("busctl", "--user", "--json=short", "--", "call", ...args);
  return (reply ? (JSON.parse(reply) as { data: T }).data : undefined) as T;
}

/** Runs the body of an async function in the shell. The lab's shell is in unsafe mode for this. */
export async function evaluate<T>(supervisor: Supervisor, body: string): Promise<T> {
  const method = ["org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell", "Eval"];
  const [succeeded, result] = await call<[boolean, string]>(supervisor, ...method, "s", `(async () => { ${body} })()`);
  if (!succeeded) throw new Error(`GNOME Shell could not run the lab's code: ${result}`);
  return (result ? JSON.parse(result) : undefined) as T;
}
