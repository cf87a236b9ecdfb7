import type { Lab } from "../lab/index.js";

export interface Resources {
  readonly megabytes: number;
  /** The most since the process started, or since `forgetPeak`. */
  readonly peakMegabytes: number;
  readonly descriptors: number;
}

export async function resourcesOf(lab: Lab, pid: number): Promise<Resources> {
  const status = String(await lab.readFile(`/proc/${pid}/status`));
  const megabytes = (field: string): number =>
    Math.round((Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) * 1024) / 1e6);
  const { stdout } = await lab.run("ls", [`/proc/${pid}/fd`]);
  return {
    megabytes: megabytes("VmRSS"),
    peakMegabytes: megabytes("VmHWM"),
    descriptors: stdout.split("\n").length - 1,
  };
}

export const forgetPeak = (lab: Lab, pid: number): Promise<void> => lab.writeFile(`/proc/${pid}/clear_refs`, "5");
