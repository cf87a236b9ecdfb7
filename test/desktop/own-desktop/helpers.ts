import { Client } from "@modelcontextprotocol/client";
import { expect, onTestFinished } from "vitest";
import { Agent } from "../../../scripts/jobs/agent.js";
import { atHome, entry, type Job } from "../../../scripts/jobs/job.js";
import { jobs } from "../../../scripts/jobs/jobs/index.js";
import { mcpTransport } from "../../../scripts/lab/client/mcp.js";
import { type Environment, type Lab } from "../../../scripts/lab/index.js";

export const slow = process.env.TRUEPOINT_LAB_SLOW === "1";

/** The command line's JSON, which is `{ error }` after a failure. */
export function cliOf(lab: Lab, env: Environment = {}) {
  return async (...words: string[]) => JSON.parse((await lab.run("truepoint", ["--json", ...words], { env })).stdout);
}

/** The apps of several desktops share the machine, which may be emulated. */
const patient = ({ patienceMs }: Lab) => ({
  TRUEPOINT_TIMEOUT: `${patienceMs}ms`,
  TRUEPOINT_APP_TIMEOUT: `${patienceMs / 4}ms`,
});

/** Starts a desktop that is stopped when the test ends. */
export async function startOwn(lab: Lab, name: string, ...options: string[]) {
  onTestFinished(async () => void (await cliOf(lab)("desktop", "stop", name)));
  const result = await cliOf(lab, patient(lab))("desktop", "start", name, ...options);
  expect(result).toMatchObject({ started: true });
  return result;
}

export async function serveMcp(lab: Lab, name: string, env: Environment = {}) {
  const server = await lab.start("truepoint", ["mcp", "--desktop", name], { env });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(mcpTransport(server), { timeout: lab.patienceMs });
  onTestFinished(() => server.stop());
  return { server, client };
}

/**
 * The person's own entry for Chromium, whose sandbox cannot always nest in the lab's. It names their profile, and does
 * not turn accessibility on.
 */
export const personsChromium = entry(
  "chromium",
  "Chromium",
  `/usr/bin/chromium --no-sandbox --test-type --disable-gpu --no-first-run --ipc-connection-timeout=600 --password-store=basic --ozone-platform=wayland --user-data-dir=${atHome("personal")} %U`,
);

export async function writeHome(lab: Lab, files: NonNullable<Job["files"]>) {
  for (const [path, content] of Object.entries(files)) await lab.writeFile(atHome(path), content);
}

/** Gives the jobs their files and servers. */
export async function prepareJobs(lab: Lab, ...names: string[]) {
  const chosen = names.map((name) => jobs.find((job) => job.name === name)!);
  for (const job of chosen) {
    await writeHome(lab, { ...job.files, ...personsChromium });
    await job.prepare?.(lab);
    expect(await job.isDone(lab)).toBe(false);
  }
  return chosen;
}

/** Does the jobs one after the other, through an MCP server that starts its own desktop. */
export async function doJobs(lab: Lab, name: string, chosen: Job[]) {
  const { client } = await serveMcp(lab, name, patient(lab));
  for (const job of chosen) {
    const agent = new Agent(client, job.task);
    await job.work(agent).catch((cause) => Promise.reject(new Error(agent.transcript.join("\n"), { cause })));
    await expect.poll(() => job.isDone(lab), { timeout: lab.patienceMs }).toBe(true);
  }
}
