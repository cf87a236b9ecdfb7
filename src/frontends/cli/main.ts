#!/usr/bin/env node
import { runCli } from "./program.js";

// A reader such as `head` may leave early.
process.stdout.on("error", () => {});
process.exitCode = await runCli(process.argv.slice(2));
