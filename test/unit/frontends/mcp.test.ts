import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { operationNames, operations } from "../../../src/contract/operations.js";
import { guide } from "../../../src/frontends/mcp/guide.js";
import { listingOf } from "../../../src/frontends/mcp/server.js";
import { asText, resultCharacters } from "../../../src/frontends/tools/content.js";
import { toolDefinitions } from "../../../src/frontends/tools/definitions.js";

async function serve(...flags: string[]) {
  const client = new Client({ name: "test", version: "1" });
  const args = ["--import", "tsx", "src/frontends/cli/main.ts", "mcp", ...flags];
  // No test may find the desktop of the person who runs it.
  const env = { XDG_RUNTIME_DIR: "/nonexistent/runtime", WAYLAND_DISPLAY: "nonexistent" };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return client;
}

let full: Client;
let readOnly: Client;
let json: Client;
beforeAll(
  async () => void ([full, readOnly, json] = await Promise.all([serve(), serve("--read-only"), serve("--json")])),
  60_000,
);
afterAll(() => Promise.all([full?.close(), readOnly?.close(), json?.close()]));

test("every operation is a tool with a flat schema, no file and a mark, and the list is the one that is measured", async () => {
  const { tools } = await full.listTools();
  expect(tools.map(({ name }) => name)).toEqual(operationNames);
  expect(tools).toEqual(toolDefinitions(false).map(listingOf));
  for (const { name, inputSchema, outputSchema, annotations, description } of tools) {
    expect(JSON.stringify(inputSchema), name).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|thenPath)"/);
    expect("path" in inputSchema.properties!, name).toBe(name === "menu");
    expect(description, name).not.toMatch(/ --\w|\bSave a\b/);
    expect(outputSchema).toBeUndefined();
    expect(annotations).toMatchObject(operations[name].acts ? { destructiveHint: true } : { readOnlyHint: true });
  }
  expect(operationNames).not.toContain("resume");
});

test("the tool list stays under 4,500 tokens", async () => {
  // The o200k_base tokenizer takes 4.2 bytes for a token of this list, so 3.8 leaves a tenth for other tokenizers.
  const { tools } = await full.listTools();
  expect(Buffer.byteLength(JSON.stringify(tools)) / 3.8).toBeLessThan(4500);
});

test("a result that a host would cut is cut at a line, and keeps its warnings", () => {
  const texts = Array.from({ length: 5000 }, (_, index) => `paragraph number ${index}`);
  const warnings = [{ kind: "over_limit", message: "Some were left out." }];
  const text = asText.result("extract", { texts, total: 5000, truncated: false, unresponsive: [], warnings });
  expect(text.length).toBeLessThanOrEqual(resultCharacters);
  const lines = text.split("\n");
  expect(lines.slice(0, -2)).toEqual(texts.slice(0, lines.length - 2));
  expect(lines.slice(-2)).toEqual([expect.stringMatching(/^\.\.\. and \d+ more/), "warning: Some were left out."]);
});

test("with --read-only the acting tools do not exist", async () => {
  const { tools } = await readOnly.listTools();
  expect(tools.map(({ name }) => name)).toEqual(operationNames.filter((name) => !operations[name].acts));
  await expect(readOnly.callTool({ name: "click", arguments: { target: "1,2" } })).rejects.toThrow(/click not found/);
  expect(readOnly.getInstructions()).toContain("cannot act");
});

test.for([
  ["click", { left: 1, top: 2 }, "invalid_arguments", "Its arguments are click(target?, button?"],
  ["click", { target: "1;2" }, "invalid_arguments", "412,305"],
  ["screenshot", { path: "/tmp/screen.png" }, "invalid_arguments", "the picture comes with the result"],
  ["key", { chord: "a", then: "screenshot", thenPath: "a.png" }, "invalid_arguments", "comes with the result"],
  ["click", { target: "1,2", button: null }, "no_desktop", "WAYLAND_DISPLAY"],
  ["run", { steps: [{ action: "click", target: "1,2" }], then: "screenshot" }, "no_desktop", "WAYLAND_DISPLAY"],
  ["run", { version: 1, steps: [{ action: "windows" }] }, "no_desktop", "WAYLAND_DISPLAY"],
  ["run", { plan: { version: 1, steps: [{ action: "windows" }] } }, "no_desktop", "WAYLAND_DISPLAY"],
  ["run", { version: 2, steps: [{ action: "windows" }] }, "invalid_arguments", "A plan is"],
  ["run", { plan: {}, steps: [] }, "invalid_arguments", "Give steps alone"],
  ["screenshot", undefined, "no_desktop", "WAYLAND_DISPLAY"],
] as const)("%s %j fails with %s, as one text block that has the fix", async ([name, given, kind, fix]) => {
  const result = await full.callTool({ name, arguments: given });
  expect(result).toEqual({ isError: true, content: [{ type: "text", text: expect.any(String) }] });
  expect(result.content[0].text).toMatch(new RegExp(`^truepoint: ${kind}: `));
  expect(result.content[0].text.split("\nfix: ")[1]).toContain(fix);
  const forPrograms = await json.callTool({ name, arguments: given });
  expect(JSON.parse(forPrograms.content[0].text).error).toMatchObject({
    kind,
    sent: "no",
    fix: expect.stringContaining(fix),
  });
});

test("the guide is a resource and a prompt", async () => {
  expect((await full.listResources()).resources).toMatchObject([{ uri: "truepoint://guide" }]);
  expect((await full.readResource({ uri: "truepoint://guide" })).contents).toMatchObject([{ text: guide }]);
  expect((await full.getPrompt({ name: "guide" })).messages).toMatchObject([{ content: { text: guide } }]);
});

test("the guide names every operation, and nothing that is none", () => {
  const named = new Set([...guide.matchAll(/`(\w+)`/g)].map(([, name]) => name));
  expect([...named].toSorted()).toEqual(operationNames.toSorted());
});
