// OPENAI_API_KEY=... npx tsx examples/openai.ts "Work out 12 times 34 in the calculator"
import OpenAI from "openai";
import { openaiComputer } from "truepoint/adapters";
import { commandLine, maxTurns } from "./command-line.js";

const { task, model, unattended } = commandLine("gpt-5.6-sol");
const api = new OpenAI();
const computer = openaiComputer({ unattended });
const tools = [await computer.tool()];
let next: Pick<OpenAI.Responses.ResponseCreateParams, "input" | "previous_response_id"> = { input: task };

for (let turn = 0; turn < maxTurns; turn++) {
  const { id, output, output_text: text } = await api.responses.create({ model, tools, ...next });
  if (text) console.log(text);
  const input = await computer.respond(output);
  if (input.length === 0) process.exit(0);
  next = { input, previous_response_id: id };
}
throw new Error(`The task was not done after ${maxTurns} turns.`);
