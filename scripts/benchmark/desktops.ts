// Starts and stops a desktop of the agent's own fifty times, and looks for what is left.
import { startLab } from "../lab/index.js";
import { watchLeftovers } from "../lab/leftovers.js";

const rounds = 50;
const lab = await startLab("sway");

async function timed(...words: string[]): Promise<number> {
  const start = performance.now();
  const { exitCode, stderr } = await lab.run("truepoint", words);
  if (exitCode !== 0) throw new Error(`truepoint ${words.join(" ")} failed:\n${stderr}`);
  return performance.now() - start;
}

try {
  const leftovers = await watchLeftovers(lab);
  const times = { start: [] as number[], "first screenshot": [] as number[], stop: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    // Each has a new name, and so a new profile.
    const name = `round-${round}`;
    times.start.push(await timed("desktop", "start", name));
    times["first screenshot"].push(await timed("screenshot", "/tmp/round.png", "--desktop", name));
    times.stop.push(await timed("desktop", "stop", name));
  }
  for (const [what, all] of Object.entries(times)) {
    const sorted = all.map(Math.round).sort((a, b) => a - b);
    console.log(`${what}: median ${sorted[rounds / 2]} ms, slowest ${sorted.at(-1)} ms`);
  }
  const left = await leftovers();
  console.log(`Left behind after ${rounds} rounds: ${left.join("\n") || "nothing"}`);
  if (left.length > 0) process.exitCode = 1;
} finally {
  await lab.stop();
}
