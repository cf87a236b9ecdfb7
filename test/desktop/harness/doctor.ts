import type { Environment, Lab } from "../../../scripts/lab/index.js";
import type { DoctorResult } from "../../../src/setup/doctor/doctor.js";

/** What a new login takes from setup's file in environment.d. */
export const loginVariables = {
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
  GNOME_ACCESSIBILITY: "1",
  ACCESSIBILITY_ENABLED: "1",
};

export async function runDoctor(lab: Lab, env: Environment = {}, command = "truepoint") {
  const { stdout, stderr, exitCode } = await lab.run(command, ["doctor", "--json"], { env });
  if (!stdout) throw new Error(`doctor printed nothing:\n${stderr}`);
  const { ok, checks }: DoctorResult = JSON.parse(stdout);
  const byId = Object.fromEntries(checks.map((check) => [check.id, check]));
  return { ok, exitCode, stdout, byId, findings: checks.filter(({ status }) => status !== "ok") };
}

/** The output of a script that has to succeed. */
export async function sh(lab: Lab, script: string, timeoutMs?: number) {
  const { stdout, stderr, exitCode } = await lab.run("bash", ["-ec", script], { timeoutMs });
  if (exitCode !== 0) throw new Error(`${script}\nended with status ${exitCode}:\n${stdout}${stderr}`);
  return stdout.trim();
}
