import { anyModel } from "../tools/pictures.js";
import { type ComputerOptions, Driver } from "./driver.js";
import { failureLine } from "./failure.js";
import { geminiFunctions, geminiSteps } from "./gemini-actions.js";
import type { CallOptions } from "./supervised.js";

export interface GeminiCall {
  id?: string;
  name?: string;
  args?: Record<string, unknown>;
}

export interface GeminiResult {
  id?: string;
  name: string;
  response: { url: string; error?: string; safety_acknowledgement?: "true" };
  /** The screen afterwards. It is missing only beside an `error` that says why. */
  parts?: { inlineData: { mimeType: string; data: string } }[];
}

export interface GeminiComputer {
  /** A failure is a result with `response.error`. It throws if a safety check is refused. */
  execute(call: GeminiCall, options?: CallOptions): Promise<GeminiResult>;
  /**
   * Answers the computer calls among a response's `functionCalls` with the `parts` of the next content. Those after a
   * failure are not run.
   */
  respond(
    calls: readonly GeminiCall[] | undefined,
    options?: CallOptions,
  ): Promise<{ functionResponse: GeminiResult }[]>;
  /** Cancels the work under way, and lets go of what is down. */
  close(): Promise<void>;
}

/** Every response is to hold a page's address, and a desktop has none. */
const url = "desktop://screen";
const notExecuted = "Not executed: an earlier action in this turn failed.";

/** Drives the desktop for Gemini's `computerUse` tool, whose declaration needs nothing from the desktop. */
export function geminiComputer(options: ComputerOptions = {}): GeminiComputer {
  const driver = new Driver(options, anyModel);

  async function execute(call: GeminiCall, skipped: boolean, signal: AbortSignal): Promise<GeminiResult> {
    const { id, name = "" } = call;
    const { safety_decision: safety, ...args } = call.args ?? {};
    const result: GeminiResult = { ...(id !== undefined && { id }), name, response: { url } };
    if (safety) {
      const { explanation } = safety as { explanation?: unknown };
      const safetyCheck = typeof explanation === "string" ? explanation : JSON.stringify(safety);
      await driver.confirm({ operation: name, arguments: args, safetyCheck }, signal);
      result.response.safety_acknowledgement = "true";
    }

    const failed = (error: unknown): null => {
      const line = failureLine(error, signal);
      result.response.error ??= line;
      return null;
    };
    const perform = async (): ReturnType<Driver["perform"]> =>
      driver.perform(await geminiSteps(name, args, driver), true, signal);
    if (skipped) result.response.error = notExecuted;
    const outcome = skipped ? null : await perform().catch(failed);
    const picture = outcome?.picture ?? (await driver.screenshot(signal).catch(failed));
    return picture
      ? { ...result, parts: [{ inlineData: { mimeType: picture.mimeType, data: picture.base64 } }] }
      : result;
  }

  async function respond(calls: readonly GeminiCall[], signal: AbortSignal): Promise<GeminiResult[]> {
    const results: GeminiResult[] = [];
    for (const call of calls.filter(({ name = "" }) => geminiFunctions.has(name))) {
      results.push(await execute(call, results.at(-1)?.response.error !== undefined, signal));
    }
    return results;
  }

  return {
    execute: (call, manner) => driver.run(manner, (signal) => execute(call, false, signal)),
    async respond(calls = [], manner) {
      const results = await driver.run(manner, (signal) => respond(calls, signal));
      return results.map((functionResponse) => ({ functionResponse }));
    },
    close: () => driver.close(),
  };
}
