import { asTruepointError } from "../contract/errors.js";
import type { DesktopAddress } from "../desktops/discovery/address.js";
import type { StartReport } from "./protocol.js";
import { serve } from "./serve.js";

// The process that a client starts. The client may have gone before the report is written.
process.stdout.on("error", () => {});
const report = (message: StartReport): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);

try {
  const service = await serve(JSON.parse(process.argv[2] ?? "") as DesktopAddress);
  report({});
  await service?.ended;
} catch (error) {
  report({ error: asTruepointError(error).toJSON() });
}
process.exit();
