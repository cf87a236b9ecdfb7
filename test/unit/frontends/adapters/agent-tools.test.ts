import { expect, test } from "vitest";
import { operationNames, operations } from "../../../../src/contract/operations.js";
import { desktopTool, readOnlyDesktopTool } from "../../../../src/frontends/adapters/index.js";
import { toolDefinitions } from "../../../../src/frontends/tools/definitions.js";

test("the acting tool's one schema admits the arguments of every operation", () => {
  const { properties } = desktopTool().inputSchema;
  expect(properties.operation.enum).toEqual(operationNames);
  for (const { name, inputSchema } of toolDefinitions(false)) {
    for (const [key, { type, enum: words }] of Object.entries(inputSchema.properties)) {
      expect(properties[key].type, `${name} ${key}`).toBe(type);
      if (properties[key].enum) expect(properties[key].enum).toEqual(expect.arrayContaining(words));
    }
  }
});

test("the read-only tool has no acting operation, in its schema, its description or its function", async () => {
  const tool = readOnlyDesktopTool({ unattended: true, readOnly: false });
  expect(tool.inputSchema.properties.operation.enum).toEqual(operationNames.filter((name) => !operations[name].acts));
  expect(tool.inputSchema.properties).not.toHaveProperty("then");
  for (const operation of operationNames.filter((name) => operations[name].acts)) {
    expect(tool.description).not.toContain(`- ${operation}(`);
    const text = expect.stringContaining("This tool has no operation");
    expect(await tool.execute({ operation })).toEqual({ isError: true, content: [{ type: "text", text }] });
  }
});

test.for([null, "click", {}, { operation: "resume" }])("the input %j gets the list of operations", async (input) => {
  expect((await desktopTool().execute(input)).content).toMatchObject([{ text: expect.stringContaining("screenshot") }]);
});
