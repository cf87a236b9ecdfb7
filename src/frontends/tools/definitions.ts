import { z } from "zod";
import {
  fileArgument,
  type Operation,
  type OperationName,
  operationNames,
  operations,
} from "../../contract/operations.js";
import { actOptions } from "../../contract/operations/operation.js";
import { viewOptions } from "../../contract/options.js";
import { briefDescriptions, toolSummaries } from "./wording.js";

/** The part of JSON Schema that every vendor takes. */
export type ArgumentSchema = {
  type: string;
  description?: string;
  enum?: string[];
  items?: { type: string };
};

export type InputSchema = {
  type: "object";
  properties: Record<string, ArgumentSchema>;
  required?: string[];
};

export interface ToolDefinition {
  readonly name: OperationName;
  readonly description: string;
  readonly acts: boolean;
  readonly inputSchema: InputSchema;
}

/** Every tool that has one of these takes it. Each listing is paid for in every request, and `window` does the same job. */
const listedOnlyFor: Record<string, OperationName[] | undefined> = {
  pid: ["close"],
  shell: ["snapshot", "find", "click"],
};

/** A plan's steps stand at the top, where a model writes them. */
const runShape = { steps: z.array(z.looseObject({})), then: actOptions.then };

export function toolDefinitions(readOnly: boolean): ToolDefinition[] {
  return operationNames.filter((name) => !(readOnly && operations[name].acts)).map(definitionOf);
}

export function signatureOf({ name, inputSchema: { properties, required = [] } }: ToolDefinition): string {
  const names = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  return `${name}(${names.join(", ")})`;
}

function definitionOf(name: OperationName): ToolDefinition {
  const { summary, acts, schema }: Operation = operations[name];
  // Other calls follow the latest screenshot, so only that lists the options that choose a view.
  const unlisted = [fileArgument(name), ...(name === "screenshot" ? ["scale", "view"] : Object.keys(viewOptions))];
  const fields = Object.entries<z.ZodType>(name === "run" ? runShape : schema.shape).filter(
    ([key]) => !unlisted.includes(key) && (listedOnlyFor[key]?.includes(name) ?? true),
  );
  const required = fields.filter(([, field]) => !field.safeParse(undefined).success).map(([key]) => key);
  const properties = Object.fromEntries(fields.map(([key, field]) => [key, argumentOf(field)]));
  return {
    name,
    description: toolSummaries[name] ?? summary,
    acts,
    inputSchema: { type: "object", properties, ...(required.length > 0 && { required }) },
  };
}

function argumentOf(field: z.ZodType): ArgumentSchema {
  const full = z.toJSONSchema(field, { io: "input" });
  // Of several spellings, a model needs one.
  const { type, enum: words, items } = (full.anyOf?.[0] ?? full) as ArgumentSchema;
  const description = briefDescriptions.get(field.description) ?? field.description;
  return {
    type: [type].flat()[0] ?? "string",
    ...(words && { enum: words }),
    ...(items && { items: { type: items.type ?? "string" } }),
    ...(description && { description }),
  };
}
