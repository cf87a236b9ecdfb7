// Measures how well, and how fast, text is read from pixels. See docs/pixels.md.
import { parseArgs } from "node:util";
import { startLab } from "../lab/index.js";
import { clickEach, nearMisses, openButtons, openTerminal, share, sum, type Tally, typeAndRead } from "./measure.js";
import { accented, buttonLooks, commandsOf, labelsOf, monitorAt, type SampleSet, terminalLooks } from "./samples.js";

const parts = { terminal, buttons, times };
const { values, positionals } = parseArgs({ options: { tuning: { type: "boolean" } }, allowPositionals: true });
const set: SampleSet = values.tuning ? "tuning" : "held-out";
const percent = (tally: Tally): string => `${(100 * share(tally)).toFixed(1)} % of ${tally.characters}`;

const lab = await startLab("sway");
const desktop = await lab.connect();
try {
  for (const [name, part] of Object.entries(parts))
    if (positionals.length === 0 || positionals.includes(name)) await part();
} finally {
  await lab.stop();
}

async function terminal(): Promise<void> {
  await lab.writeFile("/tmp/accents", `${accented[set].join("\n")}\n`);
  for (const look of terminalLooks) {
    await lab.setMonitors([monitorAt(look.scale)]);
    const app = await openTerminal(lab, look);
    // Where it hides some letters, since the lab's desktop draws it into pictures.
    await desktop.move("250,80");
    const tallies: Tally[] = [];
    for (const command of commandsOf(set)) tallies.push(await typeAndRead(lab, desktop, command));
    const accents = await typeAndRead(lab, desktop, "cat /tmp/accents");
    const worst = tallies.reduce((a, b) => (share(b) < share(a) ? b : a));
    console.log(`foot, ${look.name}: ${percent(sum(tallies))}; worst ${percent(worst)}; accented ${percent(accents)}`);
    if (values.tuning) console.log([...tallies, accents].map((each) => (each as typeof accents).read).join("\n"));
    await app.stop();
  }
}

async function buttons(): Promise<void> {
  const labels = labelsOf(set);
  for (const { name, scale, dark } of buttonLooks) {
    await lab.setMonitors([monitorAt(scale)]);
    const witness = await openButtons(lab, labels, dark);
    await desktop.wait(`text "${labels[0]}"`, { timeoutMs: lab.patienceMs });
    const { right, refused, wrong } = await clickEach(desktop, witness, labels);
    console.log(`Chromium, ${name}: ${right.length} right, ${refused.length} refused, ${wrong.length} wrong`);
    const absent = await clickEach(desktop, witness, nearMisses(labels));
    console.log(`  of labels that are not there: ${absent.refused.length} refused, ${absent.wrong.length} clicked`);
    for (const line of [...refused, ...wrong, ...absent.wrong]) console.log(`    ${line}`);
    await witness.stop();
  }
}

/** The median of five runs of a command, each after `before`, from its start to its end. */
async function timed(before: string, command: string): Promise<number> {
  const run = `${before} >/dev/null; start=$(date +%s%N); truepoint ${command} >/dev/null; echo $((($(date +%s%N) - start) / 1000000))`;
  const { stdout, stderr, exitCode } = await lab.run("bash", ["-ec", Array<string>(5).fill(run).join("\n")], {
    timeoutMs: 300_000,
  });
  if (exitCode !== 0) throw new Error(stderr);
  return (
    stdout
      .trim()
      .split("\n")
      .map(Number)
      .sort((a, b) => a - b)[2] ?? NaN
  );
}

async function times(): Promise<void> {
  await lab.setMonitors([{ width: 1920, height: 1080, scale: 1 }]);
  const cold = `{ service=$(truepoint status | grep -oP "pid \\K\\d+"); kill $service; tail -s 0.05 --pid $service -f /dev/null; truepoint screenshot /tmp/warm.jpg; }`;
  const read = "read terminal --app foot";
  for (const place of [{ x: 100, y: 100, width: 660, height: 440 }, "tiled"] as const) {
    const app = await openTerminal(lab, { options: ["-f", "monospace:size=10"] });
    await lab.arrange("Shell", place);
    const { read: text } = await typeAndRead(lab, desktop, "head -300 /usr/share/common-licenses/GPL-3 | grep .");
    const oneMore = `truepoint type "echo line $RANDOM"$'\\n' --then screenshot --then-path /tmp/after.jpg`;
    const ms = [await timed(cold, read), await timed(":", read), await timed(oneMore, read)];
    const size = `${text.split("\n").length} lines, ${text.length} characters`;
    console.log(`read, ${size}: first ${ms[0]} ms, unchanged ${ms[1]} ms, after a command ${ms[2]} ms`);
    await app.stop();
  }
  const labels = labelsOf(set);
  const witness = await openButtons(lab, labels, false);
  const click = (label: string): string => `click 'text "${label}"'`;
  const [one = "", other = ""] = labels;
  const ms = [await timed(cold, click(one)), await timed(`truepoint ${click(other)}`, click(one))];
  console.log(`click, ${labels.length} buttons: first ${ms[0]} ms, later ${ms[1]} ms`);
  await witness.stop();
}
