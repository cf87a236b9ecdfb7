import { Duplex } from "node:stream";
import { Channel, channelOver, rpcOver } from "../channel.js";
import { inside, type Environment } from "../protocol.js";
import { tail } from "../wait.js";
import { Program } from "./processes.js";
import { createInterface } from "node:readline";

interface ProductFunctions {
  connect(options: unknown): Promise<void>;
  invoke(method: string, args: unknown[]): Promise<unknown>;
}

type Methods = Record<string, ((...args: unknown[]) => unknown) | undefined>;

export interface ProductClient extends ProductFunctions {
  close(): Promise<void>;
}

/** The product's client gets a process of its own: a module cannot be loaded anew after a rebuild. */
export function startProductClient(env: Environment): ProductClient {
  const program = new Program(process.execPath, [inside.agent, "product"], env);
  const channel = new Channel((line) => program.child.stdin.write(`${line}\n`));
  createInterface({ input: program.child.stdout }).on(
    "line",
    (line) => line.startsWith("{") && channel.emit("line", line),
  );
  void program.exited.then((code) =>
    channel.close(`the product's client ended with status ${code}\n${tail(program.log)}`),
  );
  const rpc = rpcOver<ProductFunctions, object>(channel, {});
  return {
    connect: (options) => rpc.connect(options),
    invoke: (method, args) => rpc.invoke(method, args),
    async close() {
      const lastResort = setTimeout(() => program.child.kill("SIGKILL"), 10_000);
      await rpc.invoke("disconnect", []).catch(() => {});
      program.child.stdin.end();
      await program.exited;
      clearTimeout(lastResort);
    },
  };
}

export function serveProduct(): void {
  let desktop: Methods = {};
  process.stdin.on("end", () => process.exit(0));
  rpcOver<object, ProductFunctions>(channelOver(Duplex.from({ readable: process.stdin, writable: process.stdout })), {
    async connect(options) {
      const entry = `${inside.checkout}/dist/index.js`;
      const product = (await import(entry)) as { connect(options: unknown): Promise<Methods> };
      desktop = await product.connect(options ?? undefined);
    },
    async invoke(method, args) {
      if (typeof desktop[method] !== "function") throw new Error(`The product's connection has no method "${method}".`);
      return await desktop[method](...args);
    },
  });
}
