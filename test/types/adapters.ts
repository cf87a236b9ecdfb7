/** Checked by `npm run types`, and never run: the adapters take and give what the vendors' own SDKs do. */
import type Anthropic from "@anthropic-ai/sdk";
import type { FunctionCall, FunctionDeclaration, FunctionResponse, GenerateContentResponse, Part } from "@google/genai";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type OpenAI from "openai";
import type { AgentTool, AnthropicComputer, GeminiComputer, OpenAIComputer } from "truepoint/adapters";

export async function anthropic(
  computer: AnthropicComputer,
  message: Anthropic.Beta.BetaMessage,
  call: Anthropic.Beta.BetaToolUseBlock | Anthropic.Beta.BetaComputerToolUseBlock,
): Promise<Anthropic.Beta.MessageCreateParams> {
  const result: Anthropic.Beta.BetaToolResultBlockParam = await computer.execute(call);
  const content = [result, ...(await computer.respond(message.content))];
  const tools = [await computer.tool()];
  return { model: "", max_tokens: 1, betas: computer.betas, tools, messages: [{ role: "user", content }] };
}

export async function openai(
  computer: OpenAIComputer,
  response: OpenAI.Responses.Response,
  call: OpenAI.Responses.ResponseComputerToolCall,
): Promise<OpenAI.Responses.ResponseCreateParams> {
  const result: OpenAI.Responses.ResponseInputItem.ComputerCallOutput = await computer.execute(call);
  return { tools: [await computer.tool()], input: [result, ...(await computer.respond(response.output))] };
}

export async function gemini(
  computer: GeminiComputer,
  response: GenerateContentResponse,
  call: FunctionCall,
): Promise<Part[]> {
  const functionResponse: FunctionResponse = await computer.execute(call);
  return [{ functionResponse }, ...(await computer.respond(response.functionCalls))];
}

export function declarations({
  name,
  description,
  inputSchema,
}: AgentTool): [Anthropic.Tool, OpenAI.Responses.FunctionTool, FunctionDeclaration] {
  return [
    { name, description, input_schema: inputSchema },
    { type: "function", name, description, parameters: inputSchema, strict: false },
    { name, description, parametersJsonSchema: inputSchema },
  ];
}

export const mcp = (tool: AgentTool): Promise<CallToolResult> => tool.execute({ operation: "windows" });
