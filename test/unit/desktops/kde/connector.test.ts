import { closeSync, writeSync } from "node:fs";
import { expect, test } from "vitest";
import { connectorProgram } from "../../../../src/desktops/kde/connector-program.js";
import { withGrant } from "../../../../src/desktops/kde/connector.js";
import { processesNamed } from "../../../../src/base/processes.js";
import { Machine } from "../../setup/home.js";
import { listen } from "../sockets.js";

function installed() {
  const machine = new Machine();
  const name = `grant-${process.pid}`;
  machine.write(`/bin/${name}`, connectorProgram(), 0o700);
  return { machine, program: machine.at(`/bin/${name}`), running: () => processesNamed([name]).length };
}

test("the connector connects the socket, and lives only as long as the work", async () => {
  const { machine, program, running } = installed();
  let heard = "";
  await listen(machine.at("/run/socket"), (socket) => socket.on("data", (text) => (heard += text)));
  const work = async (socket: number) => {
    writeSync(socket, "hello");
    closeSync(socket);
    return running();
  };
  expect(await withGrant("work", machine.at("/run/socket"), work, program)).toBe(1);
  await expect.poll(() => [heard, running()]).toEqual(["hello", 0]);
});

test("a socket that is gone, and a connector that is missing or damaged, are told apart", async () => {
  const { machine, program } = installed();
  const attempt = (path: string) => withGrant("work", machine.at("/run/none"), async () => {}, path);
  const needsSetup = { kind: "permission_denied", fix: expect.stringContaining("truepoint setup") };
  await expect(attempt(program)).rejects.toMatchObject({
    kind: "no_desktop",
    message: expect.stringContaining("ENOENT"),
  });
  await expect(attempt(machine.at("/bin/missing"))).rejects.toMatchObject(needsSetup);
  machine.program("damaged");
  await expect(attempt(machine.at("/bin/damaged"))).rejects.toMatchObject(needsSetup);
});
