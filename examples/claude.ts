// ANTHROPIC_API_KEY=... npx tsx examples/claude.ts "Work out 12 times 34 in the calculator"
import Anthropic from "@anthropic-ai/sdk";
import { anthropicComputer } from "truepoint/adapters";
import { commandLine, maxTurns } from "./command-line.js";

const { task, model, unattended } = commandLine("claude-sonnet-5-5");
const api = new Anthropic();
const computer = anthropicComputer({ unattended });
const tools = [await computer.tool()];
const messages: Anthropic.Beta.BetaMessageParam[] = [{ role: "user", content: task }];

for (let turn = 0; turn < maxTurns; turn++) {
  const { content } = await api.beta.messages.create({ model, max_tokens: 4096, tools, messages });
  for (const block of content) if (block.type === "text") console.log(block.text);
  const results = await computer.respond(content);
  if (results.length === 0) process.exit(0);
  messages.push({ role: "assistant", content }, { role: "user", content: results });
}
throw new Error(`The task was not done after ${maxTurns} turns.`);
