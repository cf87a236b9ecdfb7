import { Client } from "@modelcontextprotocol/client";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../src/contract/errors.js";
import { mcpTransport } from "../lab/client/mcp.js";
import { type DesktopName, startLab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import { Agent, type Cost } from "./agent.js";
import { atHome, type Job } from "./job.js";

export interface Outcome extends Cost {
  readonly job: Job;
  readonly seconds: number;
  readonly failure: string | null;
}

/** An app may write its settings a moment after it shows them. */
const writingMs = 15_000;

/** Does a job on a new desktop, with a new home folder. `out` gets its transcript, and after a failure a picture. */
export async function perform(job: Job, desktop: DesktopName, out: string): Promise<Outcome> {
  const lab = await startLab(desktop, { packages: "apps" });
  try {
    for (const [path, content] of Object.entries(job.files ?? {})) await lab.writeFile(atHome(path), content);
    await job.prepare?.(lab);
    if (await job.isDone(lab)) throw new Error(`${job.name} counts as done before it has begun.`);
    const client = new Client({ name: "jobs", version: "1" });
    await client.connect(mcpTransport(await lab.start("truepoint", ["mcp"])), { timeout: lab.patienceMs });

    const agent = new Agent(client, job.task);
    const start = performance.now();
    let failure = await job.work(agent).then(() => null, messageOf);
    const seconds = (performance.now() - start) / 1000;
    failure ??= await waitFor("the result", () => job.isDone(lab), { timeoutMs: writingMs }).then(
      () => null,
      messageOf,
    );

    const path = join(out, `${desktop}-${job.name}`);
    await mkdir(out, { recursive: true });
    await writeFile(`${path}.txt`, `${[job.task, ...agent.transcript].join("\n")}\n`);
    if (failure) await writeFile(`${path}.png`, await lab.look());
    return { job, ...agent.cost, seconds, failure };
  } finally {
    await lab.stop();
  }
}
