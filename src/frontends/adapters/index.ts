export type { Approval, Approve } from "../client/client.js";
export type { ToolResult } from "../tools/content.js";
export { type AgentTool, type ToolOptions, desktopTool, readOnlyDesktopTool } from "./agent-tools.js";
export {
  type AnthropicCall,
  anthropicComputer,
  type AnthropicComputer,
  type AnthropicResult,
  type AnthropicTool,
} from "./anthropic.js";
export type { ComputerOptions } from "./driver.js";
export { type GeminiCall, geminiComputer, type GeminiComputer, type GeminiResult } from "./gemini.js";
export {
  type OpenAICall,
  openaiComputer,
  type OpenAIComputer,
  type OpenAINotice,
  type OpenAIResult,
  type OpenAITool,
} from "./openai.js";
export type { AgentOptions, CallOptions } from "./supervised.js";
