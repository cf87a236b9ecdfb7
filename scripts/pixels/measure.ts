import distance from "damerau-levenshtein";
import type { TruepointError } from "../../src/contract/errors.js";
import { launchWitness, type Witness } from "../../test/witness/launch.js";
import type { App, Lab, RemoteDesktop } from "../lab/index.js";
import { buttonsPage, outputOf, type TerminalLook } from "./samples.js";

export interface Tally {
  readonly characters: number;
  /** Those that would have to be added, removed or replaced. */
  readonly wrong: number;
}

export const share = ({ characters, wrong }: Tally): number => 1 - wrong / characters;
export const sum = (tallies: readonly Tally[]): Tally =>
  tallies.reduce((a, b) => ({ characters: a.characters + b.characters, wrong: a.wrong + b.wrong }));

const textOf = (words: string): string => `text ${JSON.stringify(words)}`;
/** A run of spaces counts as one, and so does one of line ends. */
const squeezed = (text: string): string =>
  text
    .replace(/\s*\n\s*/g, "\n")
    .replace(/ +/g, " ")
    .trim();

/** A shell in foot, which fills the screen. */
export async function openTerminal(lab: Lab, { options }: Pick<TerminalLook, "options">): Promise<App> {
  const app = await lab.start("foot", [...options, "-T", "Shell", "bash", "--norc"], { env: { PS1: "$ " } });
  await lab.arrange("Shell", "tiled");
  return app;
}

let commandsRun = 0;

/** Types a command, waits for its end, and compares what is read with what the command prints to a pipe. */
export async function typeAndRead(
  lab: Lab,
  desktop: RemoteDesktop,
  command: string,
): Promise<Tally & { read: string }> {
  // The command's own echo must not hold the words that are waited for.
  const turn = ++commandsRun;
  await desktop.type(`clear; ${command}; echo "finished"" turn ${turn}."\n`);
  await desktop.wait(textOf(`finished turn ${turn}.`), { app: "foot", timeoutMs: lab.patienceMs });
  const { text } = await desktop.read("terminal", { app: "foot" });
  const [printed, read] = [squeezed(await outputOf(lab, command)), squeezed(text.split(/^finished/m)[0] ?? "")];
  return { characters: printed.length, wrong: distance(printed, read).steps, read };
}

/** A page of buttons in Chromium without its flag, which then has no tree. */
export async function openButtons(lab: Lab, labels: readonly string[], dark: boolean): Promise<Witness> {
  const root = { type: "html", html: buttonsPage(labels, dark) } as const;
  const spec = { title: "Buttons", width: 1200, height: 800, root };
  const witness = await launchWitness(lab, "chromium", spec, { forceAccessibility: false });
  await lab.arrange("Buttons", "tiled");
  return witness;
}

export interface Clicks {
  readonly right: string[];
  /** Each with the error. */
  readonly refused: string[];
  /** Each with what the page heard instead. */
  readonly wrong: string[];
}

/** Clicks each by its words, at the first look. The page's own log is the judge. */
export async function clickEach(desktop: RemoteDesktop, witness: Witness, labels: readonly string[]): Promise<Clicks> {
  const clicks: Clicks = { right: [], refused: [], wrong: [] };
  for (const label of labels) {
    const before = witness.events.length;
    const failure = await desktop.click(textOf(label), { timeoutMs: 0 }).then(
      () => null,
      (error: TruepointError) => error,
    );
    if (!failure) await witness.waitFor(() => witness.events.length > before, 5000).catch(() => {});
    const heard = (await witness.sync()).slice(before).map(({ id }) => id);
    if (failure && heard.length === 0) clicks.refused.push(`${label}: ${failure.message}`);
    else if (heard.join() === label) clicks.right.push(label);
    else clicks.wrong.push(`${label}: ${heard.join(", ") || "nothing"}`);
  }
  return clicks;
}

/** Labels that are not among these, but are one digit, one letter or one word away. */
export function nearMisses(labels: readonly string[]): string[] {
  const swaps = Object.entries({ e: "c", a: "o", n: "m", t: "f", h: "b", u: "v" });
  const all = labels.flatMap((label) => [
    ...(/\d/.test(label) ? [..."0123456789"].map((digit) => label.replace(/\d(?!.*\d)/, digit)) : []),
    ...(label.includes(" ") ? label.split(" ").slice(0, 1) : []),
    ...swaps
      .filter(([from]) => label.includes(from))
      .slice(0, 1)
      .map(([from, to]) => label.replace(from, to)),
  ]);
  const real = new Set(labels.map((label) => label.toLowerCase()));
  return [...new Set(all)].filter((label) => !real.has(label.toLowerCase()));
}
