import { createInterface } from "node:readline/promises";
import { shellWord } from "../../../base/shell.js";
import { messageOf, TruepointError } from "../../../contract/errors.js";
import { discoverDesktop } from "../../../desktops/discovery/discover.js";
import { Host } from "../../../installer/host.js";
import { serviceFiles } from "../../../service/protocol.js";
import { planInstall } from "../../../setup/install.js";
import { ocrOffer } from "../../../setup/ocr.js";
import type { Offer } from "../../../setup/offer.js";
import { ownDesktopOffer } from "../../../setup/own-desktop/offer.js";
import type { PlannedStep } from "../../../setup/plan.js";
import { planUninstall } from "../../../setup/uninstall.js";
import { ServiceConnection } from "../../client/connection.js";
import { skill } from "../../mcp/skill.js";
import { printable } from "../../text/lines.js";

interface Options {
  dryRun?: boolean;
  yes?: boolean;
  userOnly?: boolean;
  uninstall?: boolean;
  ownDesktop?: boolean;
  ocr?: boolean;
}

export async function runSetup(options: Options, json: boolean): Promise<void> {
  if (process.getuid?.() === 0 && process.env.SUDO_USER) {
    throw new TruepointError("invalid_arguments", "Under sudo, setup would prepare root's desktop and not yours.", {
      fix: "Run it as yourself. It calls sudo for the steps that need root.",
    });
  }
  // A desktop of the agent's own needs no setup, and must not be taken for the person's.
  delete process.env.TRUEPOINT_DESKTOP;
  try {
    await planAndCarryOut(new Host(process.env), options, json);
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new TruepointError("platform", `Setup stopped: ${messageOf(cause)}.`, {
      fix: "Mend that and run the same command again: it goes on where it stopped.",
      cause,
    });
  }
}

async function planAndCarryOut(host: Host, options: Options, json: boolean): Promise<void> {
  const { dryRun = false, yes = false, userOnly = false, uninstall = false } = options;
  const say = (heading: string, lines: string[]): void => {
    if (!json && lines.length > 0) console.log(`${printable([heading, ...lines.map((line) => `  ${line}`)])}\n`);
  };
  const bullets = (items: string[]): string[] => items.map((item) => `- ${host.short(item)}`);

  const plan = uninstall ? planUninstall(host, userOnly, stopService) : await planInstall(host, userOnly, skill);
  const { wanted, optional } = uninstall ? { wanted: [], optional: [] } : await offersFor(host, options);
  const steps = [...plan.steps, ...wanted.map(packagesStep)];
  const offered = optional.map(offerLine);
  say("The plan:", planLines(host, steps));
  if (!json && steps.length === 0)
    console.log(uninstall ? "There is nothing to undo.\n" : "Nothing needs to change.\n");
  if (dryRun) {
    say("Left to you:", bullets([...plan.left, ...offered]));
    if (json) console.log(JSON.stringify({ steps, changed: false, left: plan.left, afterwards: offered }));
    return;
  }
  if (steps.length > 0 && !yes && !(await confirmed(json))) return console.log("Nothing was changed.");

  const { left, afterwards } = await plan.carryOut();
  for (const { command } of wanted) await host.asRoot(command);
  for (const offer of optional)
    if (yes || userOnly || json || !(await installIfWanted(host, offer))) afterwards.push(offerLine(offer));
  if (json) console.log(JSON.stringify({ steps, changed: steps.length > 0, left, afterwards }));
  say("Done. What remains for you:", bullets([...left, ...afterwards]));
  if (uninstall) return;
  const command = `truepoint -- ${shellWord(host.launcher)} mcp`;
  say("`truepoint doctor` checks the result. To add truepoint to an agent:", [
    `Claude Code:  claude mcp add --scope user ${command}`,
    `Codex:        codex mcp add ${command}`,
    `Other hosts:  ${JSON.stringify({ mcpServers: { truepoint: { command: host.launcher, args: ["mcp"] } } })}`,
  ]);
}

type Wanted = Offer & { readonly command: string[] };

/** The missing packages that an option asks for, and the others. */
async function offersFor(host: Host, { ownDesktop, ocr }: Options): Promise<{ wanted: Wanted[]; optional: Offer[] }> {
  const offers = [ownDesktopOffer(host), await ocrOffer(host)];
  const wanted = offers.filter((offer, index): offer is Wanted => Boolean([ownDesktop, ocr][index] && offer?.command));
  return {
    wanted,
    optional: offers.filter((offer) => offer !== null).filter((offer) => !wanted.includes(offer as Wanted)),
  };
}

const offerLine = ({ summary, advice }: Offer): string => `${summary} ${advice}`;

function packagesStep({ what, command }: Wanted): PlannedStep {
  const root = "Only root can install packages. They stay when you uninstall.";
  return { summary: `Install ${what}`, root, changes: [`run sudo ${command.join(" ")}`] };
}

/** Asks on the terminal, if there is one. */
async function installIfWanted(host: Host, { summary, command }: Offer): Promise<boolean> {
  if (!command || !process.stdin.isTTY) return false;
  console.log(`${summary}\n  sudo ${command.join(" ")}`);
  if (!(await confirmed(false))) return false;
  await host.asRoot(command);
  return true;
}

function planLines(host: Host, steps: PlannedStep[]): string[] {
  return steps.flatMap(({ summary, root, changes }, index) => [
    `${index + 1}. ${summary}${root ? " (needs root)" : ""}`,
    ...[...(root ? [root] : []), ...changes].map((line) => `     ${host.short(line)}`),
  ]);
}

async function confirmed(json: boolean): Promise<boolean> {
  if (json || !process.stdin.isTTY) {
    throw new TruepointError("invalid_arguments", "Nothing was changed, because there is no terminal to ask on.", {
      fix: "Add --yes to carry out the plan, or --dry-run to only see it.",
    });
  }
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close it without an answer.
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question("Go ahead? [y/N] ").catch(() => ""), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Unlike every other command, this does not start the service in order to reach it. */
async function stopService(): Promise<void> {
  const address = await discoverDesktop(process.env).catch(() => null);
  const connection = address && (await ServiceConnection.open(serviceFiles(address).socket));
  const stopped = await connection?.call({ operation: "retire", arguments: {} }).catch(() => true);
  connection?.close();
  if (stopped !== false) return;
  throw new TruepointError("platform", "An agent is using truepoint at this moment.", {
    fix: "Stop the agent, and run the same command again.",
  });
}
