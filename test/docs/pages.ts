import { planJsonSchema } from "../../src/contract/plan.js";
import { mcpToolsPage } from "./mcp-tools.js";
import { referencePage } from "./reference.js";
import { supportPage } from "./support.js";

/** The pages that `npm run docs` writes. A unit test fails when one is out of date. */
export function generatedPages(): Record<string, string> {
  return {
    "docs/reference.md": referencePage(),
    "docs/support.md": supportPage(),
    "docs/mcp-tools.md": mcpToolsPage(),
    "docs/plan.schema.json": `${JSON.stringify(planJsonSchema(), null, 2)}\n`,
  };
}
