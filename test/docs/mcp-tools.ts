import { guide } from "../../src/frontends/mcp/guide.js";
import { instructionsOf, listingOf } from "../../src/frontends/mcp/server.js";
import { signatureOf, toolDefinitions } from "../../src/frontends/tools/definitions.js";
import { code, generated, page, table } from "./markdown.js";

const bytesPerToken = 4;

function size(text: string): string[] {
  const bytes = Buffer.byteLength(text);
  return [String(bytes), String(Math.round(bytes / bytesPerToken / 50) * 50)];
}

function listRow(label: string, readOnly: boolean): string[] {
  const tools = toolDefinitions(readOnly).map(listingOf);
  return [`${label}: ${tools.length} tools`, ...size(JSON.stringify(tools))];
}

export function mcpToolsPage(): string {
  return page(
    "# MCP tools",
    generated,
    "What [`truepoint mcp`](mcp.md) shows a model. The [reference](reference.md) explains each argument.",
    "## Size",
    table(
      ["Text", "Bytes", "Tokens, about"],
      [
        listRow("The tool list", false),
        listRow("With `--read-only`", true),
        ["The server's instructions", ...size(instructionsOf(false))],
        ["The guide, which is read only on request", ...size(guide)],
      ],
    ),
    `A list's bytes are those of its JSON in \`tools/list\`. A test keeps the list under 4,500 tokens. Tokens are estimated at ${bytesPerToken} bytes each (the \`o200k_base\` tokenizer gave 3.9 to 4.2 on such texts); each model counts in its own way.`,
    "## Tools",
    table(
      ["Tool", "Marked", "Description"],
      toolDefinitions(false).map((tool) => [
        code(signatureOf(tool)),
        tool.acts ? "destructive" : "read-only",
        tool.description,
      ]),
    ),
  );
}
