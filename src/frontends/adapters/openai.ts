import { z } from "zod";
import type { InlinePicture } from "../../contract/results/observe.js";
import { anyModel } from "../tools/pictures.js";
import { type ComputerOptions, Driver } from "./driver.js";
import { trustedFailureLine } from "./failure.js";
import { openaiSteps } from "./openai-actions.js";
import { parsed } from "./steps.js";
import type { CallOptions } from "./supervised.js";

export type OpenAITool =
  | { type: "computer" }
  | { type: "computer_use_preview"; display_width: number; display_height: number; environment: "linux" };

interface SafetyCheck {
  id: string;
  code?: string | null;
  message?: string | null;
}

export interface OpenAICall {
  type: "computer_call";
  call_id: string;
  action?: { type: string } | null;
  actions?: readonly { type: string }[] | null;
  pending_safety_checks?: readonly SafetyCheck[] | null;
}

export interface OpenAIResult {
  type: "computer_call_output";
  call_id: string;
  output: { type: "computer_screenshot"; image_url: string; detail?: "original" };
  acknowledged_safety_checks?: SafetyCheck[];
}

/** A result has no field for a failure, so that is told in a message. */
export interface OpenAINotice {
  type: "message";
  role: "user";
  content: string;
}

export interface OpenAIComputer {
  /** The entry for a request's `tools`. */
  tool(): Promise<OpenAITool>;
  /** A failure is thrown. */
  execute(call: OpenAICall, options?: CallOptions): Promise<OpenAIResult>;
  /**
   * Answers the computer calls among a response's `output` with the next request's `input`. After a failure nothing
   * more is run, and a notice follows the results. It throws if a safety check is refused or there can be no picture.
   */
  respond(output: readonly { type: string }[], options?: CallOptions): Promise<(OpenAIResult | OpenAINotice)[]>;
  /** Cancels the work under way, and lets go of what is down. */
  close(): Promise<void>;
}

/** Drives the desktop for the computer tool of OpenAI's Responses API. `version` is the tool's `type`. */
export function openaiComputer({
  version = "computer",
  ...options
}: ComputerOptions & { version?: OpenAITool["type"] } = {}): OpenAIComputer {
  parsed("version", z.enum(["computer", "computer_use_preview"]), version);
  const driver = new Driver(options, anyModel);

  async function confirm(call: OpenAICall, signal: AbortSignal): Promise<void> {
    for (const { id, code, message } of call.pending_safety_checks ?? []) {
      const safetyCheck = message || code || id;
      await driver.confirm({ operation: call.type, arguments: { actions: actionsOf(call) }, safetyCheck }, signal);
    }
  }

  async function perform(call: OpenAICall, signal: AbortSignal): Promise<InlinePicture | null> {
    return (await driver.perform(actionsOf(call).flatMap(openaiSteps), true, signal)).picture;
  }

  function resultOf(call: OpenAICall, { mimeType, base64 }: InlinePicture): OpenAIResult {
    const checks = [...(call.pending_safety_checks ?? [])];
    return {
      type: "computer_call_output",
      call_id: call.call_id,
      output: {
        type: "computer_screenshot",
        image_url: `data:${mimeType};base64,${base64}`,
        ...(version === "computer" && { detail: "original" }),
      },
      ...(checks.length > 0 && { acknowledged_safety_checks: checks }),
    };
  }

  async function execute(call: OpenAICall, signal: AbortSignal): Promise<OpenAIResult> {
    await confirm(call, signal);
    return resultOf(call, (await perform(call, signal)) ?? (await driver.screenshot(signal)));
  }

  async function respond(calls: OpenAICall[], signal: AbortSignal): Promise<(OpenAIResult | OpenAINotice)[]> {
    const results: OpenAIResult[] = [];
    const notices: OpenAINotice[] = [];
    for (const call of calls) {
      await confirm(call, signal);
      const failed = (error: unknown): null => {
        const what = `The computer tool reports that ${call.call_id} failed, and that no later action was run.`;
        notices.push({ type: "message", role: "user", content: `${what} ${trustedFailureLine(error, signal)}` });
        return null;
      };
      const picture = notices.length > 0 ? null : await perform(call, signal).catch(failed);
      results.push(resultOf(call, picture ?? (await driver.screenshot(signal))));
    }
    return [...results, ...notices];
  }

  return {
    async tool() {
      if (version === "computer") return { type: version };
      const { width, height } = await driver.size();
      return { type: version, display_width: width, display_height: height, environment: "linux" };
    },
    execute: (call, manner) => driver.run(manner, (signal) => execute(call, signal)),
    respond: (output, manner) => driver.run(manner, (signal) => respond(output.filter(isComputerCall), signal)),
    close: () => driver.close(),
  };
}

const isComputerCall = (item: { type: string }): item is OpenAICall => item.type === "computer_call";

function actionsOf({ action, actions }: OpenAICall): readonly unknown[] {
  return actions?.length ? actions : action ? [action] : [];
}
