import { asTruepointError, messageOf, TruepointError } from "../contract/errors.js";
import { keep } from "./keeper.js";
import type { KeeperOrder, KeeperReport } from "./protocol.js";

// The process that `startDesktop` starts. Its caller may have gone before the report is written.
process.stdout.on("error", () => {});
const report = (message: KeeperReport): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);

try {
  await keep(JSON.parse(process.argv[2] ?? "") as KeeperOrder, (started) => report({ started }));
} catch (cause) {
  const fix = "Mend that, and start it again.";
  const error = (cause as NodeJS.ErrnoException).syscall
    ? new TruepointError("platform", `The desktop did not start: ${messageOf(cause)}.`, { fix })
    : asTruepointError(cause);
  report({ error: error.toJSON() });
}
process.exit();
