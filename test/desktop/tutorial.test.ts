import { readFileSync, writeFileSync } from "node:fs";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { inside, type Lab, startLab } from "../../scripts/lab/index.js";
import { mcpClient, readResult } from "./scenarios/agents/mcp-client.js";

const page = readFileSync("docs/tutorial.md", "utf8");

/** The page's code blocks and pictures, in order. An `sh` block installs truepoint, which test/install covers. */
const parts = [...page.matchAll(/^```(console|json|text)\n(.*?)^```$|^!\[[^\]]*\]\((\S+)\)$/gms)].map(
  ([, language, text, picture]) => ({ language, text, picture }),
);

/** Takes out what differs between runs: refs and window ids. */
const stable = (output: string) => output.replaceAll(/@e\d+/g, "@e").replaceAll(/(window:?) \d+/g, "$1");

/** On the page, `...` stands for any lines when it is alone, and otherwise for any part of its line. */
function patternOf(shown: string) {
  const lines = stable(shown).split("\n").slice(0, -1);
  const literal = (text: string) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const patterns = lines.map((line) => (line === "..." ? "(.*\n)*" : `${line.split("...").map(literal).join(".*")}\n`));
  return new RegExp(`^${patterns.join("")}$`);
}

async function runCommand(lab: Lab, command: string, shown: string) {
  const env = { TRUEPOINT_TIMEOUT: `${lab.patienceMs}ms` };
  const output = async () => {
    const { stdout, stderr, exitCode } = await lab.run("bash", ["-c", command], { env });
    expect(exitCode, `${command}\n${stdout}${stderr}`).toBe(0);
    return stable(stdout);
  };
  // A reader is slower than the app. Commands that only look are repeated until it has caught up; acts run once.
  if (/^(cat|truepoint (at|snapshot|wait)) /.test(command))
    await expect.poll(output, { timeout: lab.patienceMs, message: command }).toMatch(patternOf(shown));
  else expect(await output(), command).toMatch(patternOf(shown));
}

test("the tutorial's commands and tool calls do what its page shows", async () => {
  const lab = await startLab("sway");
  onTestFinished(() => lab.stop());
  // On a monitor narrower than the Save dialog would like, a raw click on its Save button is sometimes lost.
  await lab.setMonitors([{ width: 1000, height: 620, scale: 1 }]);
  // The page's points are those of a window with a Close button alone, which is not every release's default.
  await lab.writeFile(`${inside.home}/.config/gtk-4.0/settings.ini`, "[Settings]\ngtk-decoration-layout=:close\n");
  let agent: Awaited<ReturnType<typeof mcpClient>> | undefined;
  let result = "";
  let latestPicture: Buffer | undefined;

  for (const { language, text, picture } of parts) {
    if (language === "console") {
      for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        await runCommand(lab, command, shown);
        const file = /\S+\.png/.exec(command)?.[0];
        if (file) latestPicture = await lab.readFile(file);
      }
    } else if (language === "json") {
      const json = JSON.parse(text);
      if (json.mcpServers) agent = await mcpClient(lab, json.mcpServers.truepoint.args.slice(1));
      else if (json.arguments) {
        const answer = await agent!.client.callTool(json, { timeout: lab.patienceMs });
        result = (await readResult(answer)).text;
        const image = answer.content.find(({ type }) => type === "image");
        if (image) latestPicture = Buffer.from(image.data, "base64");
      }
    } else if (language === "text") {
      expect(stable(`${result}\n`)).toMatch(patternOf(text));
    } else {
      const small = await sharp(latestPicture).png({ palette: true, colours: 32, dither: 0 }).toBuffer();
      if (process.env.TRUEPOINT_TUTORIAL_PICTURES) writeFileSync(`docs/${picture}`, small);
      latestPicture = undefined;
    }
  }
  expect(String(await lab.readFile(`${inside.home}/shopping.txt`))).toBe("Buy milk\nBuy bread\n");
});
