import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { type Operation, type OperationName, operations } from "../../../src/contract/operations.js";
import { flagOf } from "../../../src/contract/options.js";
import { inside } from "../../lab/protocol.js";
import { picturePath } from "../protocol.js";

export type Arguments = Record<string, unknown>;

/** Prepares a call, of which all is timed. An answer may be a function, which then puts it into words for the check. */
export type Driver = (name: string, args: Arguments) => Promise<() => Promise<unknown>>;

function split(name: string, args: Arguments): { values: unknown[]; options: Arguments } {
  const { positionals }: Operation = operations[name as OperationName];
  return {
    values: positionals.flatMap((key) => (key in args ? [args[key]] : [])),
    options: Object.fromEntries(Object.entries(args).filter(([key]) => !positionals.includes(key))),
  };
}

async function libraryIn(folder: string): Promise<Driver> {
  const { connect } = (await import(`${folder}/dist/index.js`)) as typeof import("../../../src/index.js");
  const desktop = (await connect()) as unknown as Record<string, (...given: unknown[]) => Promise<unknown>>;
  return async (name, args) => {
    const { values, options } = split(name, args);
    return async () => desktop[name]?.(...values, options);
  };
}

export const library = (): Promise<Driver> => libraryIn(inside.checkout);
export const released = (): Promise<Driver> => libraryIn(`${inside.checkout}/out/benchmark/released`);

export async function mcp(): Promise<Driver> {
  const client = new Client({ name: "benchmark", version: "1" });
  const env = process.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: "truepoint", args: ["mcp", "--allow-clipboard", "--fit", "1600x1000"], env }),
  );
  return async (name, args) => async () => {
    // A tool's picture comes with its result.
    const given = { ...args, path: name === "menu" ? args.path : undefined, thenPath: undefined };
    const { content, isError } = await client.callTool({ name, arguments: given });
    const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    if (isError) throw new Error(text);
    return () => {
      for (const part of content) if (part.type === "image") writeFileSync(picturePath, part.data, "base64");
      return text;
    };
  };
}

export async function cli(): Promise<Driver> {
  const plan = "/tmp/benchmark-plan.json";
  return async (name, args) => {
    if (args.plan) writeFileSync(plan, JSON.stringify(args.plan));
    const { values, options } = split(name, args.plan ? { ...args, plan } : args);
    const flags = Object.entries(options).map(([key, value]) =>
      value === true ? flagOf(key) : `${flagOf(key)}=${String(value)}${key.endsWith("Ms") ? "ms" : ""}`,
    );
    const words = [`${inside.checkout}/dist/frontends/cli/main.js`, name, ...values.map(String), ...flags];
    return async () => {
      const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: 2 ** 26 });
      if (status !== 0) throw new Error(stderr);
      return stdout;
    };
  };
}
