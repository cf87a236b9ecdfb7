// GEMINI_API_KEY=... npx tsx examples/gemini.ts "Work out 12 times 34 in the calculator"
import { Environment, GoogleGenAI, type Part } from "@google/genai";
import { geminiComputer } from "truepoint/adapters";
import { commandLine, maxTurns } from "./command-line.js";

const { task, model, unattended } = commandLine("gemini-3.5-flash");
const computer = geminiComputer({ unattended });
const tools = [{ computerUse: { environment: Environment.ENVIRONMENT_DESKTOP } }];
const chat = new GoogleGenAI({}).chats.create({ model, config: { tools } });
let message: Part[] = [{ text: task }];

for (let turn = 0; turn < maxTurns; turn++) {
  const { candidates, functionCalls } = await chat.sendMessage({ message });
  for (const { text } of candidates?.[0]?.content?.parts ?? []) if (text) console.log(text);
  message = await computer.respond(functionCalls);
  if (message.length === 0) process.exit(0);
}
throw new Error(`The task was not done after ${maxTurns} turns.`);
