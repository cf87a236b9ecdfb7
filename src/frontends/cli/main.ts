#!/usr/bin/env node
import { runCli } from "./program.js";

// `runCli` reports a failed write. This is for `mcp`, which goes on after it has returned, and whose host may leave.
process.stdout.on("error", () => {});
process.exitCode = await runCli(process.argv.slice(2));
