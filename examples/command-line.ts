import { parseArgs } from "node:util";

/** What each example takes: TASK [--model NAME] [--unattended]. */
export function commandLine(defaultModel: string): { task: string; model: string; unattended: boolean } {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { model: { type: "string", default: defaultModel }, unattended: { type: "boolean", default: false } },
  });
  const task = positionals.join(" ");
  if (task && (values.unattended || process.stdin.isTTY)) return { task, ...values };
  console.error(
    task
      ? "There is no terminal on which to ask you before each act. --unattended acts without asking."
      : 'Say what to do, as in: "Work out 12 times 34 in the calculator" [--model NAME] [--unattended]',
  );
  process.exit(2);
}

/** A model that goes round in circles is stopped after this many replies. */
export const maxTurns = 50;
