import { once } from "node:events";
import { rm } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { channelOver, type Channel, type Link } from "../channel.js";
import type { DesktopName } from "../protocol.js";
import { defaultPackages } from "../root/build.js";
import type { Suite } from "../root/packages.js";
import { statePath } from "./state.js";

function socketPath(name: DesktopName, suite: Suite): Promise<string> {
  return statePath(`${name}-${suite}-${defaultPackages()}.sock`);
}

/** A channel to the desktop that `lab up` keeps, if it keeps one. */
export async function attach(name: DesktopName, suite: Suite): Promise<Channel | undefined> {
  const socket = connect(await socketPath(name, suite));
  return once(socket, "connect").then(
    () => channelOver(socket),
    () => undefined,
  );
}

export async function serve(name: DesktopName, suite: Suite, link: Link): Promise<Server> {
  const path = await socketPath(name, suite);
  await rm(path, { force: true });
  const server = createServer((socket) => {
    const [client, agent] = [channelOver(socket), link.open()];
    client.on("line", agent.send).on("close", () => agent.close());
    agent.on("line", client.send).on("close", () => client.close());
  });
  await once(server.listen(path), "listening");
  return server;
}
