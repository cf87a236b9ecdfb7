import { TruepointError } from "../../contract/errors.js";
import { asJson, asText, failed, type ToolResult } from "../tools/content.js";
import {
  type ArgumentSchema,
  type InputSchema,
  signatureOf,
  type ToolDefinition,
  toolDefinitions,
} from "../tools/definitions.js";
import { Toolbox, toolView } from "../tools/toolbox.js";
import { basics } from "../tools/wording.js";
import { type AgentOptions, type CallOptions, Supervised } from "./supervised.js";

/** A function tool for any agent framework. */
export interface AgentTool {
  readonly name: string;
  readonly description: string;
  /** JSON Schema: one flat object, whose `operation` says what to do. */
  readonly inputSchema: InputSchema;
  /** The result has the shape of an MCP tool's. A failure is a result with `isError`. */
  execute(input: unknown, options?: CallOptions): Promise<ToolResult>;
  /** Cancels the work under way, and lets go of what is down. */
  close(): Promise<void>;
}

export type ToolOptions = AgentOptions & {
  /** Results are JSON, for a program, and not compact text. */
  json?: boolean;
};

/** Every operation as one tool. */
export function desktopTool({ json, ...options }: ToolOptions = {}): AgentTool {
  const format = json ? asJson : asText;
  const supervised = new Supervised(options, toolView);
  const { client, view, readOnly } = supervised;
  const definitions = toolDefinitions(readOnly);
  const toolbox = new Toolbox(client, view, format);
  const usages = definitions.map((definition) => `- ${signatureOf(definition)}: ${definition.description}`);
  return {
    name: readOnly ? "desktop_read" : "desktop",
    description: [basics(readOnly), "Operations, with their arguments:", ...usages].join("\n"),
    inputSchema: mergedSchema(definitions),
    async execute(input, manner) {
      const { operation, ...given } = (input ?? {}) as Record<string, unknown>;
      const definition = definitions.find(({ name }) => name === operation);
      if (definition) return supervised.run(manner, (signal) => toolbox.call(definition, given, signal));
      return failed(
        new TruepointError("invalid_arguments", `This tool has no operation ${JSON.stringify(operation ?? null)}.`, {
          fix: `Give an object whose operation is one of: ${definitions.map(({ name }) => name).join(", ")}.`,
        }),
        format,
      );
    },
    close: () => supervised.close(),
  };
}

/** The operations that only look, as one tool. The service would refuse it an act too. */
export function readOnlyDesktopTool(options: Omit<ToolOptions, "readOnly"> = {}): AgentTool {
  return desktopTool({ ...options, readOnly: true });
}

function mergedSchema(definitions: ToolDefinition[]): InputSchema {
  const properties: InputSchema["properties"] = {
    operation: { type: "string", enum: definitions.map(({ name }) => name) },
  };
  for (const key of new Set(definitions.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)))) {
    const uses = definitions.flatMap(({ name, inputSchema }) => {
      const argument = inputSchema.properties[key];
      return argument ? { name, argument } : [];
    });
    properties[key] = mergedArgument(uses);
  }
  return { type: "object", properties, required: ["operation"] };
}

/** One name may mean a different thing to each operation. */
function mergedArgument(uses: { name: string; argument: ArgumentSchema }[]): ArgumentSchema {
  const { type, items, description } = uses[0]?.argument as ArgumentSchema;
  const alike = uses.every(({ argument }) => argument.description === description);
  const meanings = uses.flatMap(({ name, argument }) =>
    argument.description ? `${name}: ${argument.description}` : [],
  );
  return {
    type,
    ...(items && { items }),
    ...(uses.every(({ argument }) => argument.enum) && {
      enum: [...new Set(uses.flatMap(({ argument }) => argument.enum ?? []))],
    }),
    ...(meanings.length > 0 && { description: alike ? description : meanings.join(". ") }),
  };
}
