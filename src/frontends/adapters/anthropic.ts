import { z } from "zod";
import type { InlinePicture } from "../../contract/results/observe.js";
import type { PictureLimit } from "../tools/pictures.js";
import { anthropicSteps, zoomRegion } from "./anthropic-actions.js";
import { type ComputerOptions, Driver } from "./driver.js";
import { failureLine } from "./failure.js";
import { parsed } from "./steps.js";
import type { CallOptions } from "./supervised.js";

type Display = { name: "computer"; display_width_px: number; display_height_px: number };

export type AnthropicTool =
  | { type: "computer_toolset_20260801" }
  | (Display & { type: "computer_20251124"; enable_zoom: true })
  | (Display & { type: "computer_20250124" })
  | (Display & { type: "computer_20241022" });

export interface AnthropicCall {
  type: "tool_use";
  id: string;
  name: string;
  input: unknown;
  toolset_name?: string | null;
}

type Block =
  | { type: "text"; text: string }
  | { type: "image"; source: { type: "base64"; media_type: "image/png" | "image/jpeg"; data: string } };

export interface AnthropicResult {
  type: "tool_result";
  tool_use_id: string;
  toolset_name?: string;
  content: Block[];
  is_error?: true;
}

export interface AnthropicComputer {
  /** The entry for a request's `tools`. */
  tool(): Promise<AnthropicTool>;
  /** The request's `betas`. */
  readonly betas: string[];
  /** A failure is a result with `is_error`. */
  execute(call: AnthropicCall, options?: CallOptions): Promise<AnthropicResult>;
  /** Answers the computer calls among a message's `content`, in order. Those after a failure are not run. */
  respond(content: readonly { type: string }[], options?: CallOptions): Promise<AnthropicResult[]>;
  /** Cancels the work under way, and lets go of what is down. */
  close(): Promise<void>;
}

const older: PictureLimit = { edge: 1568, patches: 1568 };
const versions = {
  // A run soon has over 20 pictures in a request, and then no side may pass 2000 pixels.
  computer_toolset_20260801: { betas: [], limit: { edge: 2000, patches: 4784 } },
  computer_20251124: { betas: ["computer-use-2025-11-24"], limit: older },
  computer_20250124: { betas: ["computer-use-2025-01-24"], limit: older },
  computer_20241022: { betas: ["computer-use-2024-10-22"], limit: older },
} satisfies Record<AnthropicTool["type"], { betas: string[]; limit: PictureLimit }>;

/** The protocol fixes these words. */
const notExecuted = "Not executed: an earlier computer action in this turn failed.";

/** Drives the desktop for Claude's computer tool. `version` is the tool's `type`; by default, the toolset. */
export function anthropicComputer({
  version = "computer_toolset_20260801",
  ...options
}: ComputerOptions & { version?: AnthropicTool["type"] } = {}): AnthropicComputer {
  parsed("version", z.enum(Object.keys(versions)), version);
  const driver = new Driver(options, versions[version].limit);

  async function respond(calls: AnthropicCall[], signal: AbortSignal): Promise<AnthropicResult[]> {
    const results: AnthropicResult[] = [];
    let settled: InlinePicture | null = null;

    async function answer(call: AnthropicCall, next?: AnthropicCall): Promise<Block> {
      const action = actionOf(call);
      const picture = settled;
      settled = null;
      if (action === "screenshot") return image(picture ?? (await driver.screenshot(signal)));
      if (action === "zoom") return image(await driver.zoom(zoomRegion(call.input), signal));
      if (action === "cursor_position") return driver.position().then(({ x, y }) => text(`X=${x},Y=${y}`));
      const steps = await anthropicSteps(action, call.input, () => driver.position());
      // A screenshot straight after an act is to show its effect, so the act takes it.
      const outcome = await driver.perform(steps, next !== undefined && actionOf(next) === "screenshot", signal);
      settled = outcome.picture;
      return text(["Done.", ...outcome.warnings.map(({ message }) => message)].join(" "));
    }

    for (const [index, call] of calls.entries()) {
      const outcome = results.at(-1)?.is_error
        ? failure(notExecuted)
        : await answer(call, calls[index + 1]).then(
            (block) => ({ content: [block] }),
            (error: unknown) => failure(failureLine(error, signal)),
          );
      const toolset = call.toolset_name ? { toolset_name: call.toolset_name } : {};
      results.push({ type: "tool_result", tool_use_id: call.id, ...toolset, ...outcome });
    }
    return results;
  }

  return {
    betas: [...versions[version].betas],
    async tool() {
      if (version === "computer_toolset_20260801") return { type: version };
      const { width, height } = await driver.size();
      const display = { name: "computer", display_width_px: width, display_height_px: height } as const;
      return version === "computer_20251124"
        ? { type: version, ...display, enable_zoom: true }
        : { type: version, ...display };
    },
    execute: (call, manner) =>
      driver.run(manner, async (signal) => (await respond([call], signal))[0] as AnthropicResult),
    respond: (content, manner) => driver.run(manner, (signal) => respond(content.filter(isComputerCall), signal)),
    close: () => driver.close(),
  };
}

function isComputerCall(block: { type: string }): block is AnthropicCall {
  const { type, name, toolset_name } = block as AnthropicCall;
  return type === "tool_use" && (toolset_name ?? name) === "computer";
}

function actionOf({ name, input }: AnthropicCall): string {
  return name === "computer" ? String((input as { action?: unknown } | null)?.action) : name;
}

const text = (line: string): Block => ({ type: "text", text: line });
const failure = (line: string): { content: Block[]; is_error: true } => ({ content: [text(line)], is_error: true });

function image({ mimeType, base64 }: InlinePicture): Block {
  return { type: "image", source: { type: "base64", media_type: mimeType as "image/png", data: base64 } };
}
