import type { z } from "zod";
import { type Operation, operations } from "../../src/contract/operations.js";
import { viewOptions } from "../../src/contract/options.js";
import { reasons } from "../../src/contract/reasons.js";
import { roles } from "../../src/contract/roles.js";
import { optionFor } from "../../src/frontends/cli/flags.js";
import * as profiles from "../../src/toolkits/registry.js";
import { code, generated, page, table } from "./markdown.js";

function argumentTable(fields: [string, z.ZodType][], positionals: readonly string[]): string {
  const rows = fields.map(([name, field]) => [
    code(positionals.includes(name) ? name.toUpperCase() : optionFor(name, field).flags),
    code(name),
    field.description ?? "",
  ]);
  return rows.length > 0 ? table(["Command line", "Library", "Meaning"], rows) : "";
}

function section([name, { summary, schema, positionals, example }]: [string, Operation]): string[] {
  const own = Object.entries<z.ZodType>(schema.shape).filter(([key]) => !(key in viewOptions));
  return [`### ${name}`, `${summary}: ${code(`truepoint ${name} ${example}`.trim())}`, argumentTable(own, positionals)];
}

export function referencePage(): string {
  return page(
    "# Reference",
    generated,
    "[Usage](usage.md) explains targets, views, results and errors.",
    "## Operations",
    ...Object.entries(operations).flatMap(section),
    "## View options",
    "Every operation takes these.",
    argumentTable(Object.entries(viewOptions), []),
    "## Reasons",
    table(
      ["Reason", "Meaning"],
      Object.entries(reasons).map(([reason, meaning]) => [code(reason), meaning]),
    ),
    "## Allow-listed actions",
    table(
      ["Toolkit", "Role", "Actions", "`auto` goes raw because"],
      Object.values(profiles).flatMap(({ name, actions }) =>
        actions.map(({ role, names, unless }) => [name, role, names.map(code).join(", "), unless ? code(unless) : ""]),
      ),
    ),
    "## Roles",
    roles.map(code).join(", "),
  );
}
