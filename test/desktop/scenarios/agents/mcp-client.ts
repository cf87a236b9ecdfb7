import { type CallToolResult, Client } from "@modelcontextprotocol/client";
import { expect, onTestFinished } from "vitest";
import { mcpTransport } from "../../../../scripts/lab/client/mcp.js";
import type { Environment, Lab } from "../../../../scripts/lab/index.js";
import { Picture } from "../../harness/picture.js";
import type { Hands } from "./journey.js";

/** The official client, on the standard streams of a `truepoint mcp` in the lab. */
export async function mcpClient(lab: Lab, flags: string[] = [], env: Environment = {}) {
  const server = await lab.start("truepoint", ["mcp", ...flags], { env });
  onTestFinished(() => server.stop());
  const client = new Client({ name: "test", version: "1" });
  const timeout = lab.patienceMs;
  await client.connect(mcpTransport(server), { timeout });

  async function call(name: string, given: object = {}, signal?: AbortSignal) {
    return readResult(await client.callTool({ name, arguments: { ...given } }, { timeout, signal }));
  }
  return { server, client, call };
}

/** Holds every result to its shape: one text block with no picture in it, then at most an image. */
export async function readResult({ content, isError, ...others }: CallToolResult) {
  expect(others).not.toHaveProperty("structuredContent");
  expect(content.map(({ type }) => type).join()).toMatch(/^text(,image)?$/);
  const [{ text }, image] = content;
  expect(text).not.toMatch(/[\w+/]{300}/);
  const json = text.startsWith("{") ? JSON.parse(text) : undefined;
  expect(isError ?? false, text).toBe(json ? "error" in json : text.startsWith("truepoint: "));
  return { text, json, picture: image && (await Picture.of(Buffer.from(image.data, "base64"))) };
}

export async function mcpHands(lab: Lab): Promise<Hands> {
  const { call } = await mcpClient(lab);
  async function succeed(name: string, given?: object) {
    const { text, picture } = await call(name, given);
    expect(text).not.toMatch(/^truepoint: /);
    return picture;
  }
  return {
    look: () => succeed("screenshot"),
    click: (at) => succeed("click", { target: at.join() }),
    type: (text) => succeed("type", { text }),
    drag: (from, to) => succeed("drag", { from: from.join(), to: to.join() }),
    scrollDown: (at, dy) => succeed("scroll", { target: at.join(), dy }),
  };
}
