import { randomUUID } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { rpcOver, type Channel } from "../channel.js";
import { defaultMonitor, type AgentFunctions, type HostFunctions } from "../protocol.js";
import { Program } from "./processes.js";
import { startProductClient, type ProductClient } from "./product.js";
import type { Session } from "./session.js";
import { writeFileDeep } from "./supervisor.js";

/** Serves one client, and remembers what it did so that the next finds the desktop as it was. */
export function serveClient(channel: Channel, session: Session): void {
  const programs = new Map<number, Program>();
  const connections = new Map<number, ProductClient>();
  const changed = { monitors: false, lock: false };

  const functions: AgentFunctions = {
    boot: (name, options) => session.boot(name, options),
    revision: () => session.revision,
    adopt: (revision, archive) => session.adopt(revision, archive ? Buffer.from(archive, "base64") : undefined),

    start(id, command, args, { env }) {
      const program = new Program(command, args, env);
      programs.set(id, program);
      program.on("output", (stream, text) => void (host.$closed || host.output(id, stream, text)));
      void program.exited.then(async (code) => {
        // Its number may go to another group.
        if (!program.groupLives) programs.delete(id);
        if (!host.$closed) await host.exited(id, code);
      });
      return program.started;
    },
    write(id, text) {
      const stdin = programs.get(id)?.child.stdin;
      if (text === null) stdin?.end();
      else stdin?.write(text);
    },
    signal: (id, name) => void programs.get(id)?.child.kill(name),
    async stop(id) {
      await programs.get(id)?.stop();
      programs.delete(id);
    },

    async connect(id, options, env) {
      const connection = startProductClient(env);
      connections.set(id, connection);
      try {
        await connection.connect(options);
      } catch (error) {
        await functions.disconnect(id);
        throw error;
      }
    },
    async invoke(id, method, args) {
      const connection = connections.get(id);
      if (!connection) throw new Error(`Cannot call "${method}": this connection to the product is closed.`);
      return connection.invoke(method, args);
    },
    async disconnect(id) {
      await connections.get(id)?.close();
      connections.delete(id);
    },

    readFile: (path) => readFile(path, "base64"),
    writeFile: (path, base64) => writeFileDeep(path, Buffer.from(base64, "base64")),
    async look() {
      const path = `/tmp/lab-${randomUUID()}.png`;
      await session.desktop.screenshot(path);
      return readFile(path, "base64").finally(() => rm(path));
    },

    setMonitors(monitors) {
      changed.monitors = monitors.length > 0;
      return session.desktop.setMonitors(
        changed.monitors ? monitors : [session.desktop.firstMonitor ?? defaultMonitor],
      );
    },
    arrange: (title, arrangement) => session.desktop.arrange(title, arrangement),
    lock() {
      changed.lock = true;
      return session.desktop.lock();
    },
    unlock() {
      changed.lock = false;
      return session.desktop.unlock();
    },

    async release() {
      await Promise.all([...connections.keys()].map(functions.disconnect));
      await Promise.all([...programs.keys()].map(functions.stop));
      if (changed.lock) await functions.unlock();
      if (changed.monitors) await functions.setMonitors([]);
    },
  };

  const host = rpcOver<HostFunctions, AgentFunctions>(channel, functions, ["output", "exited"]);
  channel.on("close", () => void functions.release().catch(console.error));
}
