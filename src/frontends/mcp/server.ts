import { McpServer, type StandardSchemaWithJSON, type ToolAnnotations } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "../../contract/errors.js";
import { version } from "../../service/protocol.js";
import { Client, type ClientOptions } from "../client/client.js";
import { desktopHolder } from "../own-desktops.js";
import { asJson, asText, type Format } from "../tools/content.js";
import { type InputSchema, type ToolDefinition, toolDefinitions } from "../tools/definitions.js";
import { Toolbox, toolView } from "../tools/toolbox.js";
import { basics } from "../tools/wording.js";
import { guide } from "./guide.js";

type Listing = Omit<ToolDefinition, "acts"> & { annotations: ToolAnnotations };

/** A tool as `tools/list` has it. */
export function listingOf({ acts, ...tool }: ToolDefinition): Listing {
  return { ...tool, annotations: acts ? { readOnlyHint: false, destructiveHint: true } : { readOnlyHint: true } };
}

export const instructionsOf = (readOnly: boolean): string =>
  `${basics(readOnly)} The resource truepoint://guide says more.`;

/** It reaches the desktop at the first call, so that a missing one is an answer that the model can pass on. */
function mcpServer(env: NodeJS.ProcessEnv, options: ClientOptions, format: Format): McpServer {
  const readOnly = options.guard?.readOnly === true;
  const server = new McpServer({ name: "truepoint", version }, { instructions: instructionsOf(readOnly) });

  const view = toolView(options.view ?? {});
  const name = (): string => `mcp ${server.server.getClientVersion()?.name ?? ""}`.trim();
  const client = new Client(env, { ...options, view, name });
  const toolbox = new Toolbox(client, view, format);
  server.server.onclose = () => void client.close();
  for (const tool of toolDefinitions(readOnly)) {
    const { name, inputSchema, ...listed } = listingOf(tool);
    server.registerTool(name, { ...listed, inputSchema: unchecked(inputSchema) }, (given, { mcpReq }) =>
      toolbox.call(tool, given, mcpReq.signal),
    );
  }

  const description = "How to operate the desktop with truepoint";
  const mimeType = "text/markdown";
  server.registerResource("guide", "truepoint://guide", { description, mimeType }, ({ href }) => ({
    contents: [{ uri: href, mimeType, text: guide }],
  }));
  server.registerPrompt("guide", { description }, () => ({
    messages: [{ role: "user", content: { type: "text", text: guide } }],
  }));
  return server;
}

/** Serves until standard input ends. */
export function serveMcp(env: NodeJS.ProcessEnv, options: ClientOptions, json: boolean): void {
  const { desktop } = options;
  const beforeConnect = desktop === undefined ? undefined : desktopHolder(env, desktop);
  // The desktop starts at once, so that the person can watch it. A failure is told again as a call's answer.
  beforeConnect?.().catch((error: unknown) => console.error(`truepoint mcp: ${messageOf(error)}`));
  serveStdio(() => mcpServer(env, { ...options, beforeConnect }, json ? asJson : asText), {
    onerror: ({ message }) => console.error(`truepoint mcp: ${message}`),
  });
}

/** The operation checks its own arguments, so that a mistake gets the same failure as everywhere else. */
function unchecked(schema: InputSchema): StandardSchemaWithJSON<Record<string, unknown>> {
  return {
    "~standard": {
      version: 1,
      vendor: "truepoint",
      validate: (value) => ({ value: value as Record<string, unknown> }),
      jsonSchema: { input: () => schema, output: () => schema },
    },
  };
}
