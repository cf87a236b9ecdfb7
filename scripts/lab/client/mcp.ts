import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import type { App } from "./app.js";

/** For the official client: the standard streams of an MCP server in the lab. */
export function mcpTransport(server: App): Transport {
  let read = 0;
  const transport: Transport = {
    async start() {
      server.on("stdout", () => {
        while (read < server.lines.length)
          transport.onmessage?.(JSON.parse(server.lines[read++] ?? "") as JSONRPCMessage);
      });
    },
    send: (message) => server.write(`${JSON.stringify(message)}\n`),
    close: () => server.endInput(),
  };
  return transport;
}
