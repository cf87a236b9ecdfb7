import type { StatusResult } from "../../../contract/results/observe.js";
import { doctor } from "../../../setup/doctor/doctor.js";
import { Host } from "../../../installer/host.js";
import { connectToService } from "../../client/connect.js";
import { skill } from "../../mcp/skill.js";
import { printable } from "../../text/lines.js";

export async function runDoctor(json: boolean): Promise<void> {
  const result = await doctor(new Host(process.env), askService, skill);
  const lines = result.checks.flatMap(({ id, status, message, fix }) => [
    `${status.padEnd(5)}${id.padEnd(11)}${message}`,
    fix && `${" ".repeat(16)}fix: ${fix}`,
  ]);
  console.log(json ? JSON.stringify(result) : printable(lines));
  if (!result.ok) process.exitCode = 1;
}

async function askService(): Promise<StatusResult> {
  return (await (await connectToService(process.env)).call({ operation: "status", arguments: {} })) as StatusResult;
}
